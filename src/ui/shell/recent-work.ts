import { InputError } from '#shared/input-error.ts';
import type { AttachmentSaver } from '#ui/autosave/attachment-saver.ts';
import type { AutosaveStore } from '#ui/autosave/autosave-store.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import { claimedIds } from '#ui/autosave/claims.ts';
import { describeWork } from '#ui/autosave/describe-work.ts';
import { holdsUserInput, type Entry, type Work } from '#ui/autosave/entry.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import { showRecent } from '#ui/chrome/recent-dialog.ts';
import type { RecentItem } from '#ui/chrome/recent-row.ts';
import { titleOf, type ListedWorld } from './view.ts';

export interface RecentWorkParts {
  worlds: readonly ListedWorld[];
  store: AutosaveStore;
  autosave: Autosave;
  attachments: AttachmentSaver;
  messages: Messages;
  openWork(): Work | undefined;
  restore(work: Work): void;
}

/** The ways back to work that is no longer open, and what can be done to it. */
export class RecentWork {
  readonly #parts: RecentWorkParts;

  constructor(parts: RecentWorkParts) {
    this.#parts = parts;
  }

  async show(): Promise<void> {
    const { store } = this.#parts;
    showRecent(await this.#items(), {
      isFull: () => store.isFull,
      isStored: ({ id }) => !store.isRefused(id),
      restore: (entry) => this.#parts.restore(entry),
      rename: async (entry, title) => {
        await requireClosed(entry);
        await store.rename(entry.id, title);
      },
      remove: (entry) => this.#remove(entry),
      useFreedRoom: () => this.#parts.autosave.catchUp(),
    });
  }

  /** Says what became of replaced work, once the store has answered. */
  async offerBack(work: Work, isWorthMention: boolean, hasEdits: boolean): Promise<void> {
    const { store, messages } = this.#parts;
    const offer = { label: 'Get them back', onClick: () => this.#parts.restore(work) };
    const isStored = await store.whenWritten(work.id);
    if (this.#parts.openWork()?.id === work.id) return;
    if (!isStored) {
      const loss = `This browser could not store “${work.title}” as you left it.`;
      const orMakeRoom = store.isFull ? ', or make room in Recent work,' : '';
      const advice = `Get your edits back and Save them${orMakeRoom} before you close this tab.`;
      messages.notify(`${loss} ${advice}`, offer);
    } else if (isWorthMention) {
      const kept = hasEdits ? `Your edits to “${work.title}” are` : `“${work.title}” is`;
      messages.notify(`${kept} kept in Recent work.`, offer);
    }
  }

  async #items(): Promise<RecentItem[]> {
    const { store, worlds } = this.#parts;
    const [entries, claimed] = await Promise.all([store.listWithPreviews(), claimedIds()]);
    return entries
      .filter((entry) => holdsUserInput(entry) && entry.id !== this.#parts.openWork()?.id)
      .map((entry) => ({
        entry,
        worldTitle: titleOf(worlds, entry.world),
        isOpenElsewhere: claimed.includes(entry.id),
      }));
  }

  /** Resolves to the way to put it back, unless it could not be read. */
  async #remove(entry: Entry): Promise<(() => Promise<void>) | undefined> {
    const { store, attachments } = this.#parts;
    await requireClosed(entry);
    const journal = await store.read(entry).catch(() => undefined);
    const attachment = await store.readAttachment(entry.id).catch(() => undefined);
    await store.remove(entry.id);
    if (!journal) return undefined;
    return async () => {
      const { version, changeCount } = describeWork(entry, journal);
      await store
        .write({ ...entry, version, changeCount }, journal)
        .catch(() => 'It is held in memory, and its row says so.');
      if (attachment) await attachments.save(entry.id, attachment);
    };
  }
}

/** The tab that has it open would write over any change. */
async function requireClosed({ id, title }: Entry): Promise<void> {
  if ((await claimedIds()).includes(id)) throw new InputError(`“${title}” is open in another tab.`);
}
