import type { RunStatus } from '#shared/protocol.ts';
import { WorkerDiedError } from '#ui/connection/worker-link.ts';
import { describeError } from '#ui/shell/errors.ts';
import type { AutosaveStore } from './autosave-store.ts';
import { holdsUserInput, type Entry, type Work } from './entry.ts';
import { lullAtMs, saveIntervalMs } from './save-interval.ts';

/** A save that takes less than this is done before anyone can close the page. */
const QUICK_SAVE_MS = 100;
/** A save that the worker could not write counts as this slow, which puts off the next. */
const FAILED_SAVE_MS = 1000;

/** One world, and how far the store is behind it. */
interface Followed {
  readonly work: Work;
  readonly save: () => Promise<Uint8Array>;
  status?: RunStatus;
  /** What has changed since the last save began. Lost ticks can be run again; lost edits cannot. */
  unsaved: 'nothing' | 'ticks' | 'edits';
  /** How long its last save took. Unknown before the first. */
  costMs?: number;
  savedMs: number;
}

/** Keeps the open world in the store: promptly after an edit, and now and then as it runs. */
export class Autosave {
  readonly #store: AutosaveStore;
  readonly #alert: (message: string) => void;

  #open?: Followed;
  /** An item for each save under way. Some may be of worlds that have since been replaced. */
  readonly #saving: Followed[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #isFailing = false;
  #lastChangeMs = -Infinity;
  /** When the first and the last of the unsaved edits came. */
  #edits = { firstMs: 0, lastMs: 0 };

  constructor(store: AutosaveStore, alert: (message: string) => void) {
    this.#store = store;
    this.#alert = alert;

    document.addEventListener('visibilitychange', () => {
      if (document.hidden) void this.#save();
    });
    addEventListener('beforeunload', (event) => {
      if (this.#wouldLoseEdits()) event.preventDefault();
      void this.#save();
    });
  }

  /** Begins to autosave a world that has just opened. `save` must reach that world and no other. */
  follow(work: Work, save: Followed['save'], isStored: boolean): void {
    this.#open = { work, save, unsaved: isStored ? 'nothing' : 'ticks', savedMs: -Infinity };
    this.#schedule();
  }

  /**
   * Saves a world that is about to be replaced. Resolves to false if the worker could not write it.
   */
  saveLast(): Promise<boolean> {
    // The frame of its last tick may not have been noted yet.
    const open = this.#open;
    if (open?.unsaved === 'nothing' && holdsUserInput(open.work)) open.unsaved = 'ticks';
    return this.#save();
  }

  noteEdit(): void {
    if (!this.#open) return;
    const nowMs = performance.now();
    const firstMs = this.#open.unsaved === 'edits' ? this.#edits.firstMs : nowMs;
    this.#edits = { firstMs, lastMs: nowMs };
    this.#open.work.edited = true;
    this.#open.unsaved = 'edits';
    this.#lastChangeMs = nowMs;
    this.#schedule();
  }

  noteFrame(status: RunStatus): void {
    const open = this.#open;
    if (!open) return;
    const hasChanged = open.status !== undefined && open.status.revision !== status.revision;
    if (hasChanged) this.#lastChangeMs = performance.now();
    if (hasChanged && open.unsaved === 'nothing') open.unsaved = 'ticks';
    open.status = status;
    this.#schedule();
  }

  #wouldLoseEdits(): boolean {
    const behind = this.#open?.unsaved === 'edits' ? [this.#open, ...this.#saving] : this.#saving;
    const isSlow = ({ costMs = Infinity }: Followed): boolean => costMs > QUICK_SAVE_MS;
    return behind.some((one) => one.work.edited && isSlow(one)) || this.#store.holdsRefusedEdits;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (!this.#open || this.#saving.length > 0) return;
    const { unsaved, status, costMs = 0, savedMs } = this.#open;
    // A save would wait for a seek to end, and count that time as its own cost.
    if (unsaved === 'nothing' || status?.seeking) return;
    const playing = status?.playing ?? false;
    const intervalMs = saveIntervalMs({ costMs, playing, edited: unsaved === 'edits' });
    // A paused world waits for a lull, so that a save does not come in the middle of a stroke.
    const fromMs = playing ? savedMs : Math.max(savedMs, this.#lastChangeMs);
    const isInStroke = playing && unsaved === 'edits' && costMs > QUICK_SAVE_MS;
    const lullMs = isInStroke ? lullAtMs(this.#edits) : 0;
    const waitMs = Math.max(0, Math.max(fromMs + intervalMs, lullMs) - performance.now());
    this.#timer = setTimeout(() => void this.#save(), waitMs);
  }

  /** Resolves when the worker has written the file, without waiting for the store. */
  async #save(): Promise<boolean> {
    const open = this.#open;
    if (!open || open.unsaved === 'nothing') return true;
    clearTimeout(this.#timer);
    const { unsaved, status } = open;
    const startMs = performance.now();
    const end = (costMs: number): void => {
      this.#saving.splice(this.#saving.indexOf(open), 1);
      open.savedMs = performance.now();
      open.costMs = costMs;
    };
    open.unsaved = 'nothing';
    this.#saving.push(open);

    try {
      const session = await open.save();
      void this.#write(open.work, status, session).then(() => {
        end(performance.now() - startMs);
        this.#schedule();
      });
      return true;
    } catch (error) {
      // The next frame or edit schedules another try.
      end(FAILED_SAVE_MS);
      open.unsaved = [unsaved, open.unsaved].includes('edits') ? 'edits' : 'ticks';
      // A worker's death is reported by itself, and the next worker has every edit.
      if (error instanceof WorkerDiedError) return true;
      // A world that was replaced meanwhile had its last save before that.
      if (open !== this.#open) return true;
      this.#reportOnce(
        `Autosave failed. ${describeError(error)} The last good autosave is untouched.`,
      );
      return false;
    }
  }

  async #write(work: Work, status: RunStatus | undefined, session: Uint8Array): Promise<void> {
    const entry: Entry = {
      ...work,
      version: 1,
      over: status?.activity === 'over',
      tick: status?.tick ?? 0,
      savedAtMs: Date.now(),
      byteLength: session.byteLength,
    };
    try {
      await this.#store.write(entry, session);
      this.#isFailing = false;
    } catch (error) {
      this.#reportOnce(describeStoreFailure(error));
    }
  }

  #reportOnce(failure: string): void {
    if (!this.#isFailing) this.#alert(failure);
    this.#isFailing = true;
  }
}

function describeStoreFailure(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull ? 'storage is full' : 'storage cannot be written';
  return `Autosave failed: this browser's ${cause}. The last good autosave is untouched. Use Save to keep newer work.`;
}
