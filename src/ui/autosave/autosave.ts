/**
 * Keeps the user's work in the browser, so that no reload, crash or second tab loses an edit. A piece of
 * work is one opened world with its journal, and perhaps an attachment. Start here: this file follows
 * whichever world is open, `world-saver.ts` decides when to write it, `autosave-store.ts` holds what the
 * browser refuses and removes what can be made again, and `stored-work.ts` has the stored formats.
 */
import { message, type Message } from '#messages/message.ts';
import type { LogChange, RunStatus } from '#shared/protocol.ts';
import type { Journal } from '#ui/connection/journal.ts';
import { ifAllowed } from '#ui/kit/browser.ts';
import type { MessageTray } from '#ui/shell/message-tray.ts';
import type { Attachment } from '#ui/shell/view.ts';
import { AutosaveStore, isStorageFull } from './autosave-store.ts';
import { entryFor, holdsUserInput, type Work } from './entry.ts';
import { lockWork } from './tab-locks.ts';
import { WorldSaver, type SavedWorld, type SaverEvents } from './world-saver.ts';

/** A store that is slower than this does not keep a world from opening. */
const PATIENCE_MS = 2000;
const SLOWEST_BYTES_PER_MS = 10_000;
/** How often to look for room for refused work, since room may be made outside this tab. */
const RETRY_MS = 20_000;
/** An attachment is stored in one piece, and a larger one would hold up the page. */
const MAX_ATTACHMENT_BYTES = 32_000_000;

export class Autosave {
  readonly store = new AutosaveStore();
  readonly lock = lockWork;
  readonly #tray: MessageTray;
  readonly #events: SaverEvents;
  #saver?: WorldSaver;
  /** The ids of work whose first write is still under way. */
  readonly #beginning = new Set<string>();
  #hasAskedToPersist = false;
  /** Resolves to why the last attachment could not be saved, if it could not. */
  #attaching = Promise.resolve<Message | undefined>(undefined);

  constructor(tray: MessageTray, events: SaverEvents) {
    this.#tray = tray;
    this.#events = events;
    // The browser opens the database while the worker starts.
    void this.store.list();

    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.#saver?.saveEarly();
      else void this.#saver?.restoreIfRemoved();
    });
    // Only a last resort for when the store has failed: not every browser fires it.
    addEventListener('beforeunload', (event) => {
      if (this.#wouldLoseEdits()) event.preventDefault();
      this.#saver?.saveEarly();
    });
    setInterval(() => void this.store.writeRefused(), RETRY_MS);
  }

  /**
   * Stores what a world is about to open from, since its edits are of no use without that. If this
   * fails, the world's first save tries again, and reports why. `sourceId` is the entry that it
   * carries on from: its own, or one whose place it takes.
   */
  async begin(work: Work, journal: Journal, sourceId: string | undefined): Promise<void> {
    const entry = entryFor(work, journal);
    // An untouched sample must not count as the latest work until it has been edited or saved.
    if (!holdsUserInput(work)) entry.savedAtMs = 0;
    const writing = this.store.begin(entry, journal, sourceId);
    this.#beginning.add(work.id);
    const patienceMs = PATIENCE_MS + entry.byteLength / SLOWEST_BYTES_PER_MS;
    await Promise.race([
      writing.catch(() => undefined).then(() => this.#beginning.delete(work.id)),
      new Promise((resolve) => setTimeout(resolve, patienceMs)),
    ]);
  }

  /** Starts saving a world that has just opened. `world.save` must reach that world and no other. */
  follow(world: SavedWorld, sourceId: string | undefined, attachment?: Attachment): void {
    const { id, edited } = world.work;
    const needsSave = sourceId !== id || this.store.isRefused(id);
    this.#saver?.stop();
    this.store.noteOpened(id, attachment);
    this.#saver = new WorldSaver(this.store, world, this.#events, needsSave);
    this.#events.onFailure(undefined);
    // A picture's world or a tuned battle counts as edited from the start.
    if (edited && sourceId === undefined) this.#askToPersist();
  }

  /** Saves a world that is about to be replaced. Resolves to false if the worker could not write it. */
  async saveLast(): Promise<boolean> {
    const saver = this.#saver;
    if (!saver) return true;
    // The user's own work is saved even if it seems up to date: its last frame may not have come yet.
    return holdsUserInput(saver.work) ? saver.save() : saver.saveIfBehind();
  }

  /** Stores what has been waiting for room. */
  async catchUp(): Promise<void> {
    const saver = this.#saver;
    if (saver && this.store.isFull) await saver.save();
    await this.store.writeRefused();
    if (saver) await this.store.whenWritten(saver.work.id);
  }

  noteChange(change: LogChange): void {
    this.#saver?.noteChange(change);
    this.#askToPersist();
  }

  noteFrame(status: RunStatus): void {
    this.#saver?.noteFrame(status);
  }

  /** Replaces the open world's attachment, or with none removes it. */
  attach(attachment: Attachment | undefined): void {
    const saver = this.#saver;
    if (!saver) return;
    void this.saveAttachment(saver.work.id, attachment);
    if (saver.work.isCopy) {
      // It no longer matches its original.
      saver.work.isCopy = false;
      void saver.save();
    } else {
      void saver.restoreIfRemoved();
    }
  }

  /** Stores any work's attachment, after earlier ones. A failure is an alert until the next is stored. */
  async saveAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
    this.#attaching = this.#attaching.then(async (earlierFailure) => {
      const failure = await this.#writeAttachment(id, attachment);
      if (earlierFailure) this.#tray.withdraw(earlierFailure);
      if (failure) this.#tray.alert(failure);
      return failure;
    });
    await this.#attaching;
  }

  /** Resolves to what went wrong, if anything did. */
  async #writeAttachment(
    id: string,
    attachment: Attachment | undefined,
  ): Promise<Message | undefined> {
    if (attachment && attachment.bytes.length > MAX_ATTACHMENT_BYTES) {
      // Otherwise a reload would bring back the file before this one, perhaps under the same name.
      await this.#writeAttachment(id, undefined);
      return message('autosave.attachmentTooLarge', attachment.name, MAX_ATTACHMENT_BYTES / 1e6);
    }
    try {
      await this.store.writeAttachment(id, attachment);
      return undefined;
    } catch (error) {
      return attachment
        ? message('autosave.attachmentRefused', attachment.name, isStorageFull(error))
        : message('autosave.attachmentNotRemoved', isStorageFull(error));
    }
  }

  /** Asks the browser not to clear the store when it is short of space. It may refuse, or be unable. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    ifAllowed(() => navigator.storage.persist())?.catch(() => undefined);
  }

  #wouldLoseEdits(): boolean {
    const saver = this.#saver;
    const open = saver?.work;
    const isOpenUnsafe =
      open?.edited && (this.#beginning.has(open.id) || this.store.isRefused(open.id));
    const isOtherUnsafe = this.store.unstoredEdited().some((id) => id !== open?.id);
    return Boolean(isOpenUnsafe) || isOtherUnsafe || (saver?.hasUnsafeChanges ?? false);
  }
}
