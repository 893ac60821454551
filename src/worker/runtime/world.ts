/** What a world must implement to run in the runtime, and what the runtime does with any world. */
import type { GenericSchema } from 'valibot';
import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import type { ByteWriter } from '#shared/bytes.ts';
import type { WorldTypes } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { describeIssue } from '#shared/schemas.ts';
import { compareMoments, type Edit, type Moment } from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { Pool } from '#worker/threads/pool.ts';

/**
 * A deterministic simulation. The same snapshot, commands and steps give the same saved state, byte
 * for byte, which is all that history, undo, save and replay need.
 *
 * A `Snapshot` is the whole state as plain data, whatever the lens or the thread count. Nothing ever
 * writes to one, so snapshots may share their arrays.
 */
export interface World<T extends WorldTypes, Snapshot = unknown> {
  /**
   * Makes an edit, between ticks. One that is declined or `UNCHANGED` changes nothing and is not
   * logged. But older logs may hold such `UNCHANGED` edits, so with `'replay'` they must be made as
   * they were.
   */
  apply(command: T['command'], occasion?: 'replay'): Applied<T['receipt']>;
  step(): void;
  status(): WorldStatus;

  snapshot(): Snapshot;
  /** Goes to a snapshot of this world, keeping the lens. It checks nothing. */
  restore(snapshot: Snapshot): void;

  /** Writes a frame's body into the bytes that `reserve` hands out (8-aligned, maybe shared). */
  draw(reserve: (byteLength: number) => Uint8Array): T['readouts'];

  /** If a held edit is declined after a tick: other edits that do the same, by making room for it. */
  insistOn?(command: T['command']): T['command'][];
  look?(lens: T['lens']): void;
  /** Whether the lens asks about the tick that has just ended, and the world cannot say. */
  needsRetrace?(): boolean;
  /** Replays that tick on a copy, to explain it. The runtime drops it if the world moves on. */
  retrace?(route: Route<Snapshot>): Steps<void>;
  readonly questions?: Answerers<T>;
  /** Only a job's first step may read the world's own state, since ticks and edits go on after it. */
  readonly jobs?: Jobs<T>;
  /** A few numbers to chart over time. It may be called after every tick, so it must be cheap. */
  measure?(): readonly number[];
  dispose?(): void;
}

export type Applied<Receipt = undefined> = Result<Receipt> & { isUnchanged?: true };

/** For a valid command that changes nothing. It is not logged, so later ticks and edits are kept. */
export const UNCHANGED: Applied = { ok: true, value: undefined, isUnchanged: true };

/** How to replay the tick that has just ended, from an earlier state. */
export interface Route<Snapshot> {
  from: Snapshot;
  /** Takes a world in that state to the end of the tick, before any edit that followed it. */
  follow(copy: World<WorldTypes>): Steps<void>;
  isEditedSince: boolean;
}

export interface WorldStatus {
  /** The pace of real time, which a world may vary. */
  ticksPerSecond: number;
  /**
   * `frozen`: steps change nothing until the next command, so ticks may be skipped.
   * `over`: the game has ended, and time stops.
   */
  activity: 'live' | 'frozen' | 'over';
  /** A person steers, so a replay pauses where its record ends and does not run on without them. */
  isPlayedByHand?: boolean;
  /** If the world knows that its state repeats every so many ticks, until the next command. */
  period?: number;
  /** The least time between the frames of a running world. An edit or a pause does not wait. */
  frameGapMs?: number;
  /** How many threads a tick runs on, if the world uses the pool. */
  threads?: number;
  /** Names any extra cost in the next tick, such as a rebuild, so that the tick can be started early. */
  upkeep?: string;
}

/** After how many ticks the world is known to be in the same state again: Infinity if it is not. */
export function periodOf({ activity, period = Infinity }: WorldStatus): number {
  return activity === 'frozen' ? 1 : period;
}

/** The most of the next `ticks` ticks that can be left out, because together they change nothing. */
export function skippableTicks(status: WorldStatus, ticks: number): number {
  return ticks - (ticks % periodOf(status));
}

/** Where a world is in its history, which its state does not say. */
export interface When {
  tick: number;
  /** Every edit of its history, later ones too. Absent unless they lead here from tick 0. */
  log?: readonly Edit[];
}

/** Each is declared as a method, which lets any world stand in a list of `World<WorldTypes>`. */
export type Answerers<T extends WorldTypes> = {
  [Name in keyof T['questions']]: {
    answer(request: T['questions'][Name]['request'], when: When): T['questions'][Name]['answer'];
  }['answer'];
};

export type Jobs<T extends WorldTypes> = {
  [Name in keyof T['jobs']]: {
    start(request: T['jobs'][Name]['request'], when: When): Steps<T['jobs'][Name]['answer']>;
  }['start'];
};

/** What the runtime gives to a world. */
export interface Host {
  pool: Pool;
  /** Reports a long step of opening, such as reading a large file. */
  progress(label: Message, fraction: number): void;
  /** Tells the user of something that did not stop the world from opening. */
  warn(message: Message): void;
  /** Only for measuring, and for choices that change no bit. Absent outside the page. */
  nowMs?(): number;
}

/** One entry in the worker's list of worlds. */
export interface WorldKind<T extends WorldTypes, Snapshot = unknown> {
  readonly name: string;
  /** Raised whenever a log would replay differently. */
  readonly rulesVersion: number;
  /** Checks the form of every command, from the page or from a saved file. */
  readonly commandSchema: GenericSchema<T['command']>;
  /** Throws `InputError` for a bad setup. */
  create(setup: T['setup'], host: Host): World<T, Snapshot>;
  /** Makes a world in the state of `snapshot`, whose history began at `start`. */
  open(snapshot: Snapshot, host: Host, start: Snapshot): World<T, Snapshot>;

  /**
   * The saved form of a snapshot, with equal bytes for equal states. A replay asks for the form that
   * it had in its file's version, to compare with that file's hashes.
   */
  writeState(snapshot: Snapshot, formatVersion?: number): ByteWriter;
  /** The one place where a state is checked. Throws `InputError` if it is damaged. */
  readState(bytes: Uint8Array): Snapshot;
  /** A snapshot's arrays, which count against the memory for keyframes. */
  arraysOf(snapshot: Snapshot): ArrayBufferView[];
  /** For a world whose snapshots are large. `later` is one tick on, and may have been edited. */
  difference?(later: Snapshot, earlier: Snapshot): Difference<Snapshot>;
}

/** What it takes to make a snapshot from that of the next tick. It holds on to neither. */
export interface Difference<Snapshot> {
  byteLength: number;
  applyTo(later: Snapshot): Snapshot;
}

/** A world's state as a session would store it. */
export function savedState(
  kind: WorldKind<WorldTypes>,
  world: World<WorldTypes>,
  formatVersion?: number,
): Uint8Array {
  return kind.writeState(world.snapshot(), formatVersion).finish();
}

/**
 * Takes a world through a log, and `now` along with it, pausing after each tick that is really run.
 * It stops short of `end` if the game is over before that.
 */
export function* runLog(
  world: World<WorldTypes>,
  log: readonly Edit[],
  now: Moment,
  end: Moment,
): Generator<Moment, void, undefined> {
  while (compareMoments(now, end) < 0) {
    const nextEditTick = now.edits < end.edits ? log[now.edits].tick : Infinity;
    const status = world.status();
    if (nextEditTick === now.tick) {
      world.apply(log[now.edits++].command, 'replay');
    } else if (status.activity === 'over') {
      return;
    } else {
      now.tick += skippableTicks(status, Math.min(nextEditTick, end.tick) - 1 - now.tick) + 1;
      world.step();
      yield now;
    }
  }
}

/**
 * Reads a command as it would be read back from a file, so that what is applied now is exactly
 * what a replay applies: JSON has no NaN, no -0 and no undefined.
 */
export function parseCommand(kind: WorldKind<WorldTypes>, input: unknown): Result<unknown> {
  const stored: unknown = JSON.parse(JSON.stringify(input ?? null));
  const command = checkCommand(kind, stored);
  return command.ok ? command : { ok: false, reason: message('edit.malformed', command.reason) };
}

export function checkCommand(kind: WorldKind<WorldTypes>, stored: unknown): Result<unknown> {
  const result = v.safeParse(kind.commandSchema, stored, { abortEarly: true });
  if (result.success) return { ok: true, value: result.output };
  return { ok: false, reason: describeIssue(result.issues[0]) };
}
