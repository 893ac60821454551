import type { LogChange, RunStatus } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import type { AutosaveStore } from './autosave-store.ts';
import { describeWork } from './describe-work.ts';
import { holdsUserInput, type Work } from './entry.ts';
import { WorkSaver, type ReportFailure, type SavedWorld } from './work-saver.ts';

/** A store that is slower than this does not keep a world from opening. */
const PATIENCE_MS = 2000;
const SLOWEST_BYTES_PER_MS = 10_000;

/** Keeps whichever world is open in the store, from before its first edit until it is replaced. */
export class Autosave {
  readonly #store: AutosaveStore;
  readonly #report: ReportFailure;
  #saver?: WorkSaver;
  /** The work whose origin the store has yet to take. */
  readonly #beginning = new Set<string>();

  constructor(store: AutosaveStore, report: ReportFailure) {
    this.#store = store;
    this.#report = report;

    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.#saver?.saveEarly();
    });
    // Only a last resort for when the store has failed: not every browser fires it.
    addEventListener('beforeunload', (event) => {
      if (this.#wouldLoseEdits()) event.preventDefault();
      this.#saver?.saveEarly();
    });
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
    const writing =
      sourceId === work.id
        ? this.#store.removeChangesFrom(work.id, countChanges(journal))
        : this.#store.write(entry, journal).then(async () => {
            if (sourceId !== undefined) await this.#store.remove(sourceId);
          });
    this.#beginning.add(work.id);
    const patienceMs = PATIENCE_MS + entry.byteLength / SLOWEST_BYTES_PER_MS;
    await Promise.race([
      writing.catch(() => undefined).then(() => this.#beginning.delete(work.id)),
      new Promise((resolve) => setTimeout(resolve, patienceMs)),
    ]);
  }

  /** Turns to a world that has just opened. `world.save` must reach that world and no other. */
  follow(world: SavedWorld, sourceId: string | undefined): void {
    const { id } = world.work;
    const needsSave = sourceId !== id || this.#store.isRefused(id);
    this.#saver?.stop();
    this.#saver = new WorkSaver(this.#store, world, this.#report, needsSave);
    this.#report(undefined);
  }

  /** Saves a world that is about to be replaced. Resolves to false if the worker could not write it. */
  async saveLast(): Promise<boolean> {
    const saver = this.#saver;
    if (!saver) return true;
    // The frame of its last tick may not have been noted yet.
    return holdsUserInput(saver.work) ? saver.save() : saver.saveIfBehind();
  }

  noteChange(change: LogChange): void {
    this.#saver?.noteChange(change);
  }

  noteFrame(status: RunStatus): void {
    this.#saver?.noteFrame(status);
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
