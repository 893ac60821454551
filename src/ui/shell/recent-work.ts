import { InputError } from '#shared/input-error.ts';
import type { AttachmentSaver } from '#ui/autosave/attachment-saver.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import type { AutosaveStore } from '#ui/autosave/autosave-store.ts';
import { claimedIds } from '#ui/autosave/claims.ts';
import { describeWork } from '#ui/autosave/describe-work.ts';
import { holdsUserInput, type Entry, type Work } from '#ui/autosave/entry.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import { showRecent, type RecentRow } from '#ui/chrome/recent-dialog.ts';
import type { Journal } from '#ui/connection/journal.ts';
import type { ListedWorld } from './view.ts';

export interface RecentWorkParts {
  worlds: readonly ListedWorld[];
  store: AutosaveStore;
  attachments: AttachmentSaver;
  messages: Messages;
  openWork(): Work | undefined;
  restore(work: Work): void;
}

interface Deleted {
  entry: Entry;
  journal: Journal;
  attachment: Attachment | undefined;
}

/** The ways back to work that is no longer open, and what can be done to it. */
export class RecentWork {
  readonly #parts: RecentWorkParts;

  constructor(parts: RecentWorkParts) {
    this.#parts = parts;
  }

  show(): Promise<void> {
    const deleted: Deleted[] = [];
    return showRecent({
      list: () => this.#rows(),
      restore: (entry) => this.#parts.restore(entry),
      rename: async (entry, title) => {
        await requireClosed(entry);
        await this.#parts.store.rename(entry.id, title);
      },
      remove: async (entry, onReturn) => {
        await requireClosed(entry);
        const journal = await this.#parts.store.read(entry).catch(() => undefined);
        const attachment = await this.#parts.store.readAttachment(entry.id).catch(() => undefined);
        await this.#parts.store.remove(entry.id);
        if (journal) deleted.push({ entry, journal, attachment });
        this.#offerDeleted(deleted, onReturn);
      },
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
      messages.notify(
        `${loss} Get your edits back and Save them before you close this tab.`,
        offer,
      );
    } else if (isWorthMention) {
      const kept = hasEdits ? `Your edits to “${work.title}” are` : `“${work.title}” is`;
      messages.notify(`${kept} kept in Recent work.`, offer);
    }
  }

  async #rows(): Promise<RecentRow[]> {
    const { store, worlds } = this.#parts;
    const [entries, claimed] = await Promise.all([store.list(), claimedIds()]);
    return entries
      .filter((entry) => holdsUserInput(entry) && entry.id !== this.#parts.openWork()?.id)
      .map((entry) => ({
        entry,
        worldTitle: worlds.find(({ name }) => name === entry.world)?.title ?? entry.world,
        isOpenElsewhere: claimed.includes(entry.id),
        isStored: !store.isRefused(entry.id),
      }));
  }

  /** Offers to put back the last of them, and after that the one before. */
  #offerDeleted(deleted: Deleted[], onReturn: () => void): void {
    const { store, attachments, messages } = this.#parts;
    const last = deleted.at(-1);
    if (!last) return;
    const putBack = async ({ entry, journal, attachment }: Deleted): Promise<void> => {
      deleted.pop();
      const { version, changeCount } = describeWork(entry, journal);
      await store.write({ ...entry, version, changeCount }, journal).finally(onReturn);
      if (attachment) await attachments.save(entry.id, attachment);
      this.#offerDeleted(deleted, onReturn);
    };
    const offer = { label: 'Put it back', onClick: () => void putBack(last) };
    messages.notify('Deleted from this browser.', offer);
  }
}

/** The tab that has it open would write over any change. */
async function requireClosed({ id, title }: Entry): Promise<void> {
  if ((await claimedIds()).includes(id)) throw new InputError(`“${title}” is open in another tab.`);
}
