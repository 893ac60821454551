import type { RunStatus, Simulation } from '../../../shared/protocol.ts';
import { isPrecious, type Entry, type Work } from './entry.ts';
import { saveIntervalMs } from './save-interval.ts';
import type { Shelf } from './shelf.ts';

/** A save that takes less than this is done before anyone can close the page. */
const QUICK_SAVE_MS = 100;

/** What the shelf's copy lacks. Ticks can be run again; edits cannot. */
type Unsaved = 'nothing' | 'ticks' | 'edits';

/** Keeps the open world on the shelf: promptly after an edit, and now and then as it runs. */
export class Autosave {
  readonly #simulation: Simulation;
  readonly #shelf: Shelf;
  readonly #alert: (message: string) => void;

  #work?: Work;
  #status?: RunStatus;
  #unsaved: Unsaved = 'nothing';
  #timer?: ReturnType<typeof setTimeout>;
  #savesUnderWay = 0;
  #isSuspended = false;
  #isFailing = false;
  #lastEndMs = -Infinity;
  #lastCostMs = 0;
  #lastChangeMs = -Infinity;

  constructor(simulation: Simulation, shelf: Shelf, alert: (message: string) => void) {
    this.#simulation = simulation;
    this.#shelf = shelf;
    this.#alert = alert;

    document.addEventListener('visibilitychange', () => {
      if (document.hidden) void this.#save();
    });
    addEventListener('beforeunload', (event) => {
      if (this.#wouldLoseEdits()) event.preventDefault();
      void this.#save();
    });
  }

  /** Begins to keep a world that has just opened. */
  follow(work: Work, isOnShelf: boolean): void {
    this.#work = work;
    this.#status = undefined;
    this.#unsaved = isOnShelf ? 'nothing' : 'ticks';
    this.#lastEndMs = -Infinity;
    this.#lastCostMs = 0;
  }

  /**
   * Saves the open world, ahead of a call that may replace it, and then no more until `resume`.
   * The worker finishes a save before it opens a world, so there is no need to wait.
   */
  suspend(): void {
    // An edit that is still on its way will be in this save, though it has not been noted yet.
    if (this.#work && isPrecious(this.#work)) this.#unsaved = 'edits';
    void this.#save();
    this.#isSuspended = true;
  }

  resume(): void {
    this.#isSuspended = false;
    this.#schedule();
  }

  noteEdit(): void {
    if (!this.#work) return;
    this.#work.edited = true;
    this.#lastChangeMs = performance.now();
    this.#unsaved = 'edits';
    this.#schedule();
  }

  noteFrame(status: RunStatus): void {
    const hasChanged = this.#status !== undefined && this.#status.revision !== status.revision;
    if (hasChanged) this.#lastChangeMs = performance.now();
    if (hasChanged && this.#unsaved === 'nothing') this.#unsaved = 'ticks';
    this.#status = status;
    this.#schedule();
  }

  #wouldLoseEdits(): boolean {
    const isSlow = this.#lastCostMs > QUICK_SAVE_MS;
    const isBehind =
      this.#unsaved === 'edits' || (this.#savesUnderWay > 0 && this.#work?.edited === true);
    return (isSlow && isBehind) || (this.#isFailing && this.#shelf.holdsUnstoredEdits);
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    // A save would wait for a seek to end, and count that time as its own cost.
    if (this.#savesUnderWay > 0 || this.#unsaved === 'nothing' || this.#status?.seeking) return;
    const playing = this.#status?.playing ?? false;
    const intervalMs = saveIntervalMs({
      costMs: this.#lastCostMs,
      playing,
      edited: this.#unsaved === 'edits',
    });
    // A paused world waits for a lull, so that a save does not come in the middle of a stroke.
    const fromMs = playing ? this.#lastEndMs : Math.max(this.#lastEndMs, this.#lastChangeMs);
    const waitMs = Math.max(0, fromMs + intervalMs - performance.now());
    this.#timer = setTimeout(() => void this.#save(), waitMs);
  }

  async #save(): Promise<void> {
    const work = this.#work;
    const unsaved = this.#unsaved;
    if (!work || unsaved === 'nothing' || this.#isSuspended) return;
    clearTimeout(this.#timer);
    const status = this.#status;
    this.#unsaved = 'nothing';
    this.#savesUnderWay++;
    const startMs = performance.now();

    // This fails only when the worker dies, which is reported by itself.
    const session = await this.#simulation.save().catch(() => undefined);
    if (session) await this.#store(work, status, session);
    else if (this.#work === work) this.#unsaved = unsaved;

    this.#savesUnderWay--;
    if (this.#work === work) {
      this.#lastEndMs = performance.now();
      this.#lastCostMs = this.#lastEndMs - startMs;
    }
    // Without a worker there is no use in trying again: a new one's first frame does that.
    if (session) this.#schedule();
  }

  async #store(work: Work, status: RunStatus | undefined, session: Uint8Array): Promise<void> {
    const entry: Entry = {
      ...work,
      version: 1,
      over: status?.activity === 'over',
      tick: status?.tick ?? 0,
      savedAtMs: Date.now(),
      byteLength: session.byteLength,
    };
    try {
      await this.#shelf.write(entry, session);
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing) this.#alert(describeFailure(error));
      this.#isFailing = true;
    }
  }
}

function describeFailure(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull ? 'storage is full' : 'storage cannot be written';
  return `Autosave failed: this browser's ${cause}. The last good autosave is untouched. Use Save to keep newer work.`;
}
