import type { LogChange, RunStatus } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import type { Attachment } from './attachment.ts';
import type { AutosaveStore } from './autosave-store.ts';
import { describeWork } from './describe-work.ts';
import { holdsUserInput, type Entry, type Work } from './entry.ts';
import { WorkSaver, type ReportFailure, type SavedWorld } from './work-saver.ts';

/** A store that is slower than this does not keep a world from opening. */
const PATIENCE_MS = 2000;
const SLOWEST_BYTES_PER_MS = 10_000;
/** How often to look for room for refused work, since room may be made outside this tab. */
const RETRY_MS = 20_000;

/** Keeps whichever world is open in the store, from before its first edit until it is replaced. */
export class Autosave {
  readonly #store: AutosaveStore;
  readonly #report: ReportFailure;
  #saver?: WorkSaver;
  /** The work whose origin the store has yet to take. */
  readonly #beginning = new Set<string>();
  #hasAskedToPersist = false;

  constructor(store: AutosaveStore, report: ReportFailure) {
    this.#store = store;
    this.#report = report;

    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.#saver?.saveEarly();
      else void this.#saver?.restoreIfRemoved();
    });
    // Only a last resort for when the store has failed: not every browser fires it.
    addEventListener('beforeunload', (event) => {
      if (this.#wouldLoseEdits()) event.preventDefault();
      this.#saver?.saveEarly();
    });
    setInterval(() => void this.#writeRefused(), RETRY_MS);
  }

  /**
   * Stores what a world is about to open from, since its edits are of no use without that. If this
   * fails, the world's first save tries again, and reports why. `sourceId` is the entry that it
   * carries on from: its own, or one whose place it takes.
   */
  async begin(work: Work, journal: Journal, sourceId: string | undefined): Promise<void> {
    const entry = describeWork(work, journal);
    // Until a sample has been edited or saved, it is no later than the work that came before it.
    if (!holdsUserInput(work)) entry.savedAtMs = 0;
    const writing = this.#storeOrigin(entry, journal, sourceId);
    this.#beginning.add(work.id);
    const patienceMs = PATIENCE_MS + entry.byteLength / SLOWEST_BYTES_PER_MS;
    await Promise.race([
      writing.catch(() => undefined).then(() => this.#beginning.delete(work.id)),
      new Promise((resolve) => setTimeout(resolve, patienceMs)),
    ]);
  }

  /** Turns to a world that has just opened. `world.save` must reach that world and no other. */
  follow(world: SavedWorld, sourceId: string | undefined, attachment?: Attachment): void {
    const { id, edited } = world.work;
    const needsSave = sourceId !== id || this.#store.isRefused(id);
    this.#saver?.stop();
    this.#store.noteOpened(id, attachment);
    this.#saver = new WorkSaver(this.#store, world, this.#report, needsSave);
    this.#report(undefined);
    // A picture's world or a tuned battle is born edited.
    if (edited && sourceId === undefined) this.#askToPersist();
  }

  /** Saves a world that is about to be replaced. Resolves to false if the worker could not write it. */
  async saveLast(): Promise<boolean> {
    const saver = this.#saver;
    if (!saver) return true;
    // The frame of its last tick may not have been noted yet.
    return holdsUserInput(saver.work) ? saver.save() : saver.saveIfBehind();
  }

  /** Stores what has been waiting for room. */
  async catchUp(): Promise<void> {
    const saver = this.#saver;
    if (saver && this.#store.isFull) await saver.save();
    await this.#writeRefused();
    if (saver) await this.#store.whenWritten(saver.work.id);
  }

  noteChange(change: LogChange): void {
    this.#saver?.noteChange(change);
    this.#askToPersist();
  }

  /** Call when the open world's attachment changes. A copy then no longer matches its original. */
  noteAttachment(): void {
    const saver = this.#saver;
    if (saver?.work.isCopy) {
      saver.work.isCopy = false;
      void saver.save();
    } else {
      void saver?.restoreIfRemoved();
    }
  }

  noteFrame(status: RunStatus): void {
    this.#saver?.noteFrame(status);
  }

  #storeOrigin(entry: Entry, journal: Journal, sourceId: string | undefined): Promise<void> {
    if (sourceId === undefined) return this.#store.write(entry, journal);
    if (sourceId !== entry.id) return this.#store.move(sourceId, entry, journal);
    return this.#store.removeChangesFrom(entry.id, countChanges(journal));
  }

  /** Otherwise a browser that is short of space may clear the store. Only HTTPS pages can ask. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    Promise.resolve()
      .then(() => navigator.storage.persist())
      .catch(() => 'The store works without it.');
  }

  async #writeRefused(): Promise<void> {
    await this.#store.writeRefused().catch(() => 'The work stays in memory until the next try.');
  }

  #wouldLoseEdits(): boolean {
    const saver = this.#saver;
    const open = saver?.work;
    const isOpenUnsafe =
      open?.edited && (this.#beginning.has(open.id) || this.#store.isRefused(open.id));
    const isOtherUnsafe = this.#store.unstoredEdited().some((id) => id !== open?.id);
    return Boolean(isOpenUnsafe) || isOtherUnsafe || (saver?.hasUnsafeChanges ?? false);
  }
}
