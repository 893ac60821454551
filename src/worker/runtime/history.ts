import type { LogChange } from '#shared/protocol.ts';
import type { Edit, Measurement, Moment, Session } from '#shared/session/session.ts';
import { Measurements } from './measurements.ts';

type SavedHistory = Pick<Session, 'firstTick' | 'lastTick' | 'log' | 'measurements'>;

/** What a history holds after some moment. */
interface Future {
  edits: Edit[];
  lastTick: number;
  measurements: Measurement[];
}

/** The moment at which a gesture began, and the future that is not in force: with it or without. */
interface Fork extends Moment {
  other: Future;
}

/**
 * The log of edits, and the futures that edits and undoing have set aside. A gesture forks the
 * history, and both undo and redo swap the two futures of a fork.
 */
export class History {
  readonly firstTick: number;
  readonly measurements: Measurements;
  lastTick: number;

  readonly #log: Edit[] = [];
  readonly #onChange: (change: LogChange) => void;
  #done: Fork[] = [];
  #undone: Fork[] = [];

  constructor(past: SavedHistory, onChange: (change: LogChange) => void) {
    this.firstTick = past.firstTick;
    this.lastTick = past.lastTick;
    this.measurements = new Measurements(past.firstTick, past.measurements);
    this.#onChange = onChange;
    this.#adopt(past.log);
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
    return { firstTick, lastTick, log: [...this.#log], measurements: [...this.measurements.rows] };
  }

  /** Adds an edit after the first `edits`, setting aside whatever came later. */
  record(edits: number, edit: Edit): void {
    const { tick } = edit;
    const other = this.#swapFuture(
      { tick, edits },
      { edits: [edit], lastTick: tick, measurements: [] },
    );
    if (!edit.joined) this.#done.push({ tick, edits, other });
    this.#undone = [];
  }

  /** Returns the tick at which the gesture began, or null if there is none. */
  undo(): number | null {
    return this.#moveFork(this.#done, this.#undone)?.tick ?? null;
  }

  /** Returns the tick at which the gesture ended, or null if there is none. */
  redo(): number | null {
    return this.#moveFork(this.#undone, this.#done) ? this.#log[this.#log.length - 1].tick : null;
  }

  /** Takes over the changes that another worker made to the same log. */
  amend(change: LogChange | null, lastTick: number): void {
    const { kept, added } = change ?? { kept: this.#log.length, added: [] };
    const differing = [...this.#log.splice(kept).slice(0, 1), ...added.slice(0, 1)];
    const firstChangedTick = Math.min(lastTick + 1, ...differing.map((edit) => edit.tick));
    this.measurements.replaceFrom(firstChangedTick, []);
    this.#done = this.#done.filter((fork) => fork.edits < kept);
    this.#adopt(added);
    this.lastTick = Math.max(lastTick, this.#log.at(-1)?.tick ?? 0);
    this.#onChange({ kept, added });
  }

  /** Appends edits that were made elsewhere, so that they too can be undone. */
  #adopt(edits: readonly Edit[]): void {
    for (const edit of edits) {
      if (!edit.joined || this.#log.length === 0) {
        const other = { edits: [], lastTick: edit.tick, measurements: [] };
        this.#done.push({ tick: edit.tick, edits: this.#log.length, other });
      }
      this.#log.push(edit);
    }
  }

  #moveFork(from: Fork[], to: Fork[]): Fork | undefined {
    const fork = from.pop();
    if (fork) to.push({ ...fork, other: this.#swapFuture(fork, fork.other) });
    return fork;
  }

  #swapFuture(moment: Moment, future: Future): Future {
    const old = {
      edits: this.#log.splice(moment.edits),
      lastTick: this.lastTick,
      measurements: this.measurements.replaceFrom(moment.tick, future.measurements),
    };
    for (const edit of future.edits) this.#log.push(edit);
    this.lastTick = future.lastTick;
    this.#onChange({ kept: moment.edits, added: future.edits });
    return old;
  }
}
