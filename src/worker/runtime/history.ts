import type { LogChange, Series } from '#shared/protocol.ts';
import {
  liesOn,
  type Edit,
  type Fork,
  type Future,
  type Measurement,
  type Moment,
  type Session,
} from '#shared/session/session.ts';

type SavedHistory = Pick<Session, 'firstTick' | 'lastTick' | 'log' | 'forks' | 'measurements'>;

/** A future's rows of the chart are not saved, since they come back as it is run again. */
type MeasuredFuture = Future & { measurements?: Measurement[] };
type MeasuredFork = Fork & { other: MeasuredFuture };

/**
 * The log of edits, and the futures that edits and undoing have set aside. A gesture forks the
 * history, and both undo and redo swap the two futures of a fork.
 */
export class History {
  readonly firstTick: number;
  readonly measurements: Measurements;
  lastTick: number;

  readonly #log: Edit[];
  readonly #onChange: (change: LogChange) => void;
  readonly #done: MeasuredFork[];
  #undone: MeasuredFork[];

  constructor(past: SavedHistory, onChange: (change: LogChange) => void) {
    this.firstTick = past.firstTick;
    this.lastTick = past.lastTick;
    this.measurements = new Measurements(past.firstTick, past.measurements);
    this.#onChange = onChange;
    this.#log = [...past.log];
    this.#done = past.forks ? [...past.forks.done] : forksOf(past.log);
    this.#undone = [...(past.forks?.undone ?? [])];
  }

  get log(): readonly Edit[] {
    return this.#log;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  toSaved(): SavedHistory {
    const { firstTick, lastTick } = this;
    const hasSetAside = this.canRedo || this.#done.some(holdsAnything);
    return {
      firstTick,
      lastTick,
      log: [...this.#log],
      forks: hasSetAside ? { done: [...this.#done], undone: [...this.#undone] } : undefined,
      measurements: [...this.measurements.rows],
    };
  }

  /** Adds an edit after the first `edits`, setting aside whatever came later. */
  record(edits: number, edit: Edit): void {
    const { tick } = edit;
    const other = this.#swapFuture({ tick, edits }, { edits: [edit], lastTick: tick });
    if (!edit.joined) this.#done.push({ tick, edits, other });
    this.#undone = [];
    this.#onChange({ type: 'edit', ...edit, kept: edits, lastTick: other.lastTick });
  }

  /** Returns the tick at which the gesture began, or null if there is none. */
  undo(): number | null {
    return this.#moveFork('undo', this.#done, this.#undone);
  }

  /** Returns the tick at which the gesture ended, or null if there is none. */
  redo(): number | null {
    return this.#moveFork('redo', this.#undone, this.#done);
  }

  /** Makes a change again that was once made to this very history. Returns whether it fits. */
  repeat(change: LogChange): boolean {
    const { tick, kept, lastTick } = change;
    const fits =
      change.type === 'edit'
        ? this.firstTick <= tick && liesOn(this.#log, { tick, edits: kept })
        : (change.type === 'undo' ? this.#done : this.#undone).at(-1)?.edits === kept;
    if (!fits) return false;

    this.lastTick = Math.max(this.lastTick, lastTick);
    if (change.type !== 'edit') this[change.type]();
    else this.record(kept, { tick, command: change.command, joined: change.joined });
    return true;
  }

  #moveFork(type: 'undo' | 'redo', from: MeasuredFork[], to: MeasuredFork[]): number | null {
    const fork = from.pop();
    if (!fork) return null;
    const other = this.#swapFuture(fork, fork.other);
    to.push({ ...fork, other });
    const { tick } = type === 'undo' ? fork : this.#log[this.#log.length - 1];
    this.#onChange({ type, tick, kept: fork.edits, lastTick: other.lastTick });
    return tick;
  }

  #swapFuture(moment: Moment, future: MeasuredFuture): MeasuredFuture {
    const old = {
      edits: this.#log.splice(moment.edits),
      lastTick: this.lastTick,
      measurements: this.measurements.replaceFrom(moment.tick, future.measurements ?? []),
    };
    for (const edit of future.edits) this.#log.push(edit);
    this.lastTick = future.lastTick;
    return old;
  }
}

/** The forks of a log whose gestures set nothing aside. */
function forksOf(log: readonly Edit[]): Fork[] {
  return log.flatMap(({ tick, joined }, edits) =>
    joined && edits > 0 ? [] : [{ tick, edits, other: { edits: [], lastTick: tick } }],
  );
}

function holdsAnything({ tick, other }: Fork): boolean {
  return other.edits.length > 0 || other.lastTick > tick;
}

/** Every tick has a row in a history up to this long. Longer ones keep every 2nd, 4th, 8th... */
const MAX_ROWS = 2048;

/** What a world measured over its history, thinned evenly as the history grows. */
export class Measurements {
  rows: Measurement[];
  readonly #firstTick: number;

  constructor(firstTick: number, rows: readonly Measurement[]) {
    this.#firstTick = firstTick;
    this.rows = [...rows];
  }

  /** False for a tick that has been measured before, or that thinning would drop. */
  isDue(tick: number): boolean {
    const last = this.rows.at(-1);
    if (!last) return true;
    const stride = this.#strideAt(tick);
    return Math.floor(tick / stride) > Math.floor(last.tick / stride);
  }

  add(row: Measurement): void {
    this.rows.push(row);
    this.#thinFor(row.tick);
  }

  /** Adds the rows that are due after `fromTick` and up to `toTick`, for ticks that were not run. */
  fill(fromTick: number, toTick: number, valuesAt: (tick: number) => readonly number[]): void {
    const stride = this.#strideAt(toTick);
    const after = Math.max(fromTick, this.rows.at(-1)?.tick ?? 0);
    for (let tick = (Math.floor(after / stride) + 1) * stride; tick <= toTick; tick += stride) {
      this.rows.push({ tick, values: valuesAt(tick) });
    }
    this.#thinFor(toTick);
  }

  /** Puts `rows` in place of those from `tick` on, and returns the ones that were there. */
  replaceFrom(tick: number, rows: readonly Measurement[]): Measurement[] {
    const kept = this.rows.findLastIndex((row) => row.tick < tick) + 1;
    return this.rows.splice(kept, Infinity, ...rows);
  }

  #thinFor(lastTick: number): void {
    if (this.rows.length <= MAX_ROWS + 1) return;
    const stride = this.#strideAt(lastTick);
    this.rows = this.rows.filter(
      ({ tick }, at, rows) =>
        at === 0 || Math.floor(tick / stride) > Math.floor(rows[at - 1].tick / stride),
    );
  }

  #strideAt(tick: number): number {
    let stride = 1;
    while (stride * MAX_ROWS < tick - this.#firstTick) stride *= 2;
    return stride;
  }
}

export function toSeries(rows: readonly Measurement[]): Series {
  return {
    ticks: Float64Array.from(rows, (row) => row.tick),
    columns: (rows.at(-1)?.values ?? []).map((_, column) =>
      Float64Array.from(rows, (row) => row.values[column]),
    ),
  };
}
