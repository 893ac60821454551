import type { GenericSchema } from 'valibot';
import type { Result, WorldTypes } from '#shared/world-types.ts';
import type { Pool } from '#worker/threads/pool.ts';

/**
 * A deterministic simulation. The same saved state, commands and steps give the same saved state,
 * byte for byte, which is all that history, undo, save and replay need.
 */
export interface World<T extends WorldTypes> {
  /** Runs between ticks. A declined command changes nothing and is not logged. */
  apply(command: T['command']): Result;
  step(): void;
  status(): WorldStatus;

  /** The whole state, in a form that does not depend on the lens or the thread count. */
  save(): Uint8Array;
  /** Goes back to a state that `save` gave, keeping the lens. */
  restore(state: Uint8Array): void;

  /** Writes a frame's body into the bytes that `reserve` hands out (8-aligned, maybe shared). */
  draw(reserve: (byteLength: number) => Uint8Array): T['readouts'];

  look?(lens: T['lens']): void;
  readonly questions?: Answerers<T>;
  /** A few numbers to chart over time. It may be called after every tick, so it must be cheap. */
  measure?(): readonly number[];
  dispose?(): void;
}

export interface WorldStatus {
  /** The pace of real time, which a world may vary. */
  ticksPerSecond: number;
  /**
   * `frozen`: steps change nothing until the next command, so ticks may be skipped.
   * `over`: the game has ended, and time stops.
   */
  activity: 'live' | 'frozen' | 'over';
  /** If the world knows that its state repeats every so many ticks, until the next command. */
  period?: number;
  /** The least time between frames while ticks are waiting, if showing one takes a core from them. */
  frameGapMs?: number;
  /** How many threads a tick runs on, if the world uses the pool. */
  threads?: number;
}

/** The most of the next `ticks` ticks that can be left out, because together they change nothing. */
export function skippableTicks(
  { activity, period = Infinity }: WorldStatus,
  ticks: number,
): number {
  return activity === 'frozen' ? ticks : ticks - (ticks % period);
}

/** Each is declared as a method, which lets any world stand in a list of `World<WorldTypes>`. */
export type Answerers<T extends WorldTypes> = {
  [Name in keyof T['questions']]: {
    answer(request: T['questions'][Name]['request']): T['questions'][Name]['answer'];
  }['answer'];
};

/** What the runtime lends to a world. */
export interface Host {
  pool: Pool;
  /** Reports long work, such as reading a large file. */
  progress(label: string, fraction: number): void;
  /** Tells the user of something that did not stop the world from opening. */
  warn(message: string): void;
}

/** One entry in the worker's list of worlds. Both ways to make a world may throw `InputError`. */
export interface WorldKind<T extends WorldTypes> {
  readonly name: string;
  /** Raised whenever a log would replay differently. */
  readonly rulesVersion: number;
  /** Checks commands that come from a saved file. */
  readonly commandSchema: GenericSchema<T['command']>;
  create(setup: T['setup'], host: Host): World<T>;
  /**
   * Makes a world from what `save` gave, checking it as it would any file. A session is opened by
   * loading its start state, and then restoring its current one.
   */
  load(state: Uint8Array, host: Host): World<T>;
}
