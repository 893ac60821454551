import { message, type Message } from '#messages/message.ts';
import type { LogChange, RunStatus } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import { WorkerDiedError } from '#ui/connection/simulation.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import { isStorageFull, type AutosaveStore } from './autosave-store.ts';
import { entryFor, type Preview, type Work } from './entry.ts';
import { saveIntervalMs, type Lag } from './save-interval.ts';
import { writeChange, writePreview } from './stored-work.ts';

/** An open world, as the autosave reaches it. */
export interface SavedWorld {
  readonly work: Work;
  /** Kept up to date with every change and every save. */
  readonly journal: Journal;
  /** Has the worker write a session, which becomes the journal's origin. */
  save(): Promise<unknown>;
}

export interface SaverEvents {
  /** The size and picture of this work, if it is on screen. */
  preview(work: Work): Preview;
  /** Takes the reason that saving fails, or nothing once it works again. */
  onFailure(failure: Message | undefined, isFull?: boolean): void;
}

/** A picture takes too long to make for every dab of a stroke, so it waits for a gap this long. */
const PREVIEW_GAP_MS = 150;
/** A save that is due waits for a lull in the edits, so as not to spoil a stroke, but not for ever. */
const LULL_MS = 500;
const LONGEST_STROKE_MS = 5000;

/** Keeps one open world in the store: each edit at once, and its whole state now and then. */
export class WorldSaver {
  readonly #store: AutosaveStore;
  readonly #world: SavedWorld;
  readonly #events: SaverEvents;

  #status?: RunStatus;
  /** Whether anything has happened since the last save began. */
  #isBehind: boolean;
  /** The tick at which a reload would find the world. */
  #storedTick?: number;
  #storedChanges: number;
  #changesUnderWay = 0;
  /** The number of the latest change that the store refused. */
  #refusedChange = -1;
  #previewTimer?: ReturnType<typeof setTimeout>;

  #last = { endMs: performance.now(), costMs: 0, hasFailed: false };
  /** A world that is new to the store, or that had changes to replay as it opened, is saved at once. */
  #isFirstSaveDue: boolean;
  #hasSwept = false;
  #lastEditMs = -Infinity;
  #lastMoveMs = -Infinity;
  #savesUnderWay = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #isStopped = false;

  constructor(store: AutosaveStore, world: SavedWorld, events: SaverEvents, needsSave: boolean) {
    this.#store = store;
    this.#world = world;
    this.#events = events;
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
    this.#schedulePreview();
    this.#changesUnderWay++;
    void Promise.all([writeChange(work.id, number, change), this.restoreIfRemoved()])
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
      if (this.#lastMoveMs < this.#lastEditMs) this.#schedulePreview();
      this.#lastMoveMs = performance.now();
    }
    this.#status = status;
    this.#schedule();
  }

  /**
   * Stores the work again if its entry has gone, as when the site's storage is cleared. The journal has
   * all of the world, so this need not wait for the worker.
   */
  async restoreIfRemoved(): Promise<void> {
    if (!(await this.#store.lacks(this.work.id)) || this.#isStopped) return;
    if (await this.#write(this.#status)) return;
    this.#isBehind = true;
    this.#schedule();
  }

  /** For when the page may be about to close. A seek would hold the save up. */
  saveEarly(): void {
    if (this.#previewTimer !== undefined) this.#storePreview();
    if (!this.#status?.seeking) void this.saveIfBehind();
  }

  saveIfBehind(): Promise<boolean> {
    return this.#isBehind ? this.save() : Promise.resolve(true);
  }

  /** Resolves, without waiting for the store, to whether the worker could write the session. */
  async save(): Promise<boolean> {
    clearTimeout(this.#timer);
    const startMs = performance.now();
    const status = this.#status;
    this.#isBehind = this.#isFirstSaveDue = false;
    this.#storedTick = status?.tick;
    this.#savesUnderWay++;
    try {
      await this.#world.save();
    } catch (error) {
      // A worker's death is reported by itself, and the next worker has every edit.
      const isExcused = error instanceof WorkerDiedError;
      this.#endSave(startMs, false);
      if (!isExcused) this.#report(message('autosave.failed', reasonOf(error)));
      return isExcused;
    }
    void this.#write(status).then((isStored) => this.#endSave(startMs, isStored));
    return true;
  }

  /** For a world that has been replaced. A write under way goes on. */
  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    clearTimeout(this.#previewTimer);
  }

  /** Empty if the latest change has yet to be drawn. A change's frame may arrive just before the change. */
  #preview(): Preview {
    const isDrawn = this.#lastMoveMs >= this.#lastEditMs - PREVIEW_GAP_MS;
    return isDrawn ? this.#events.preview(this.work) : {};
  }

  #schedulePreview(): void {
    clearTimeout(this.#previewTimer);
    this.#previewTimer = setTimeout(() => this.#storePreview(), PREVIEW_GAP_MS);
  }

  /** So that Recent work shows the world as it is, should there be no whole save after this. */
  #storePreview(): void {
    this.#previewTimer = undefined;
    const changeCount = countChanges(this.#world.journal);
    // If this fails, the row goes without a size and a picture.
    writePreview({ id: this.work.id, changeCount, ...this.#preview() }).catch(() => undefined);
  }

  async #write(status: RunStatus | undefined): Promise<boolean> {
    const { origin, changesBefore, changes } = this.#world.journal;
    const journal = { origin, changesBefore, changes: [...changes] };
    const entry = { ...entryFor(this.work, journal, status), ...this.#preview() };
    try {
      await this.#store.write(entry, journal);
    } catch (error) {
      const isFull = isStorageFull(error);
      this.#report(message('autosave.refused', isFull), isFull);
      return false;
    }
    this.#storedChanges = countChanges(journal);
    this.#report(undefined);
    // Only an opening leaves anything to sweep, and a sweep reads every entry.
    if (!this.#hasSwept) this.#store.sweep().catch(() => undefined);
    this.#hasSwept = true;
    return true;
  }

  #report(failure: Message | undefined, isFull = false): void {
    if (!this.#isStopped) this.#events.onFailure(failure, isFull);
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
    const lullMs = Math.max(dueMs, this.#lastEditMs + LULL_MS);
    if (lag !== 'place') return Math.min(lullMs, dueMs + LONGEST_STROKE_MS);
    // While the user steps through a paused world, wait until they stop.
    const isStepping = !status.playing && !this.#last.hasFailed;
    return isStepping ? Math.max(dueMs, this.#lastMoveMs + intervalMs) : dueMs;
  }

  #lag({ playing, tick }: RunStatus): Lag {
    const hasMovedToRest = !playing && tick !== this.#storedTick;
    if (hasMovedToRest || this.#refusedChange >= this.#storedChanges) return 'place';
    return countChanges(this.#world.journal) > this.#storedChanges ? 'edits' : 'ticks';
  }
}
