import type { LogChange, RunStatus } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import { WorkerDiedError } from '#ui/connection/worker-link.ts';
import { describeError } from '#ui/shell/errors.ts';
import { describeStoreFailure, type AutosaveStore } from './autosave-store.ts';
import { describeWork } from './describe-work.ts';
import type { Preview, Work } from './entry.ts';
import { lullAtMs, saveIntervalMs, type Lag } from './save-interval.ts';

/** An open world, as the autosave reaches it. */
export interface SavedWorld {
  readonly work: Work;
  /** Kept up to date with every change and every save. */
  readonly journal: Journal;
  /** Has the worker write a session, which becomes the journal's origin. */
  save(): Promise<unknown>;
  preview(): Preview;
}

/** Takes the reason that saving fails, or nothing once it works again. */
export type ReportFailure = (failure: string | undefined) => void;

/** Keeps one open world in the store: each edit at once, and its whole state now and then. */
export class WorkSaver {
  readonly #store: AutosaveStore;
  readonly #world: SavedWorld;
  readonly #report: ReportFailure;

  #status?: RunStatus;
  /** Whether anything has happened since the last save began. */
  #isBehind: boolean;
  /** The tick at which a reload would find the world. */
  #storedTick?: number;
  #storedChanges: number;
  #changesUnderWay = 0;
  /** The number of the latest change that the store refused. */
  #refusedChange = -1;

  #last = { endMs: performance.now(), costMs: 0, hasFailed: false };
  /** A world that is new to the store, or had changes to run through, is saved at once. */
  #isFirstSaveDue: boolean;
  #lastEditMs = -Infinity;
  #lastMoveMs = -Infinity;
  #savesUnderWay = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #isStopped = false;

  constructor(store: AutosaveStore, world: SavedWorld, report: ReportFailure, needsSave: boolean) {
    this.#store = store;
    this.#world = world;
    this.#report = report;
    this.#storedChanges = countChanges(world.journal);
    this.#isBehind = this.#isFirstSaveDue = needsSave || world.journal.changes.length > 0;
  }

  get work(): Work {
    return this.#world.work;
  }

  /** Whether some change is still on its way to the store, or was refused and not saved since. */
  get hasUnsafeChanges(): boolean {
    return this.#changesUnderWay > 0 || this.#refusedChange >= this.#storedChanges;
  }

  /** Call once the journal has it. */
  noteChange(change: LogChange): void {
    const { work, journal } = this.#world;
    const number = countChanges(journal) - 1;
    Object.assign(work, { edited: true, isCopy: false });
    this.#isBehind = true;
    this.#storedTick = change.tick;
    this.#lastEditMs = performance.now();
    this.#changesUnderWay++;
    void this.#store
      .addChange(work.id, number, change)
      .catch(() => {
        this.#refusedChange = Math.max(this.#refusedChange, number);
        this.#isBehind = true;
        this.#schedule();
      })
      .finally(() => this.#changesUnderWay--);
    this.#schedule();
  }

  noteFrame(status: RunStatus): void {
    if (this.#status && this.#status.revision !== status.revision) {
      this.#isBehind = true;
      this.#lastMoveMs = performance.now();
    }
    this.#status = status;
    this.#schedule();
  }

  /** For when the page may be about to close. A seek would hold the save up. */
  saveEarly(): void {
    if (!this.#status?.seeking) void this.saveIfBehind();
  }

  saveIfBehind(): Promise<boolean> {
    return this.#isBehind ? this.save() : Promise.resolve(true);
  }

  /** Resolves, without waiting for the store, to whether the worker could write the session. */
  async save(): Promise<boolean> {
    clearTimeout(this.#timer);
    const startMs = performance.now();
    const [status, preview] = [this.#status, this.#world.preview()];
    this.#isBehind = this.#isFirstSaveDue = false;
    this.#storedTick = status?.tick;
    this.#savesUnderWay++;
    try {
      await this.#world.save();
    } catch (error) {
      // A worker's death is reported by itself, and the next worker has every edit.
      const isExcused = error instanceof WorkerDiedError;
      this.#endSave(startMs, false);
      if (!isExcused) this.#fail(`Autosave failed. ${describeError(error)}`);
      return isExcused;
    }
    void this.#write(status, preview).then((isStored) => this.#endSave(startMs, isStored));
    return true;
  }

  /** For a world that has been replaced. A write under way goes on. */
  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  async #write(status: RunStatus | undefined, preview: Preview): Promise<boolean> {
    const { origin, changesBefore, changes } = this.#world.journal;
    const journal = { origin, changesBefore, changes: [...changes] };
    try {
      await this.#store.write({ ...describeWork(this.work, journal, status), ...preview }, journal);
    } catch (error) {
      this.#fail(`Autosave failed: ${describeStoreFailure(error)}.`);
      return false;
    }
    this.#storedChanges = countChanges(journal);
    if (!this.#isStopped) this.#report(undefined);
    return true;
  }

  #fail(failure: string): void {
    const advice = 'What it stored before is untouched. Use Save to keep newer work.';
    if (!this.#isStopped) this.#report(`${failure} ${advice}`);
  }

  #endSave(startMs: number, isStored: boolean): void {
    const endMs = performance.now();
    this.#savesUnderWay--;
    this.#last = { endMs, costMs: endMs - startMs, hasFailed: !isStored };
    this.#isBehind ||= !isStored;
    this.#schedule();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#isStopped || !this.#isBehind || this.#savesUnderWay > 0) return;
    // A save would wait for a seek to end, and count that time as its own cost.
    if (!this.#status || this.#status.seeking) return;
    this.#timer = setTimeout(() => void this.save(), this.#dueMs(this.#status) - performance.now());
  }

  #dueMs(status: RunStatus): number {
    if (this.#isFirstSaveDue) return 0;
    const lag = this.#lag(status);
    const intervalMs = saveIntervalMs(lag, this.#last);
    const dueMs = this.#last.endMs + intervalMs;
    if (lag !== 'place') return lullAtMs(dueMs, this.#lastEditMs);
    // Someone who steps through a paused world is left to finish.
    const isStepping = !status.playing && !this.#last.hasFailed;
    return isStepping ? Math.max(dueMs, this.#lastMoveMs + intervalMs) : dueMs;
  }

  #lag({ playing, tick }: RunStatus): Lag {
    const hasMovedToRest = !playing && tick !== this.#storedTick;
    if (hasMovedToRest || this.#refusedChange >= this.#storedChanges) return 'place';
    return countChanges(this.#world.journal) > this.#storedChanges ? 'edits' : 'ticks';
  }
}
