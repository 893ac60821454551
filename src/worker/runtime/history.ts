import type { LogChange } from '#shared/protocol.ts';
import {
  liesOn,
  type Edit,
  type Fork,
  type Future,
  type Measurement,
  type Moment,
  type Session,
} from '#shared/session/session.ts';
import { Measurements } from './measurements.ts';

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
