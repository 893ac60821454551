/** Everything that passes between the page and the simulation worker: calls, events and frames. */
import type { Message } from '#messages/message.ts';
import type { Result } from './result.ts';
import type { Edit } from './session/session.ts';

/**
 * The plain data that passes between one world and its view. Each world declares its own in
 * `src/shared/NAME/types.ts`; the runtime and the shell carry them without looking inside.
 */
export interface WorldTypes {
  /** What a new world is made from: a file, a seed, a board size. */
  setup: unknown;
  /** A change to the world. Logged, so it is JSON and holds no unresolved randomness. */
  command: unknown;
  /** What an accepted command gives back, if anything, such as the cells that it cut out. */
  receipt?: unknown;
  /** How the world is being watched, such as the inspected cell. Never affects its state. */
  lens: unknown;
  /** Read-only requests that are answered at once, by name. */
  questions: Record<string, Question>;
  /** Read-only requests that take long, and so have progress and can be cancelled. */
  jobs: Record<string, Question>;
  /** The small JSON part of a frame. */
  readouts: unknown;
}

export interface Question<Request = unknown, Answer = unknown> {
  request: Request;
  answer: Answer;
}

/** A multiple of real time, or as fast as the machine goes. */
export type Speed = number | 'full';

/** The worker numbers the worlds that it opens, from 1. Every call and every frame names its world. */
export type WorldId = number;

/** No world has this id, so a call that names it is dropped like any stale one. */
export const NO_WORLD: WorldId = 0;

/** The runtime's part of every frame. */
export interface RunStatus {
  worldId: WorldId;
  /** The name of the open world's kind. */
  world: string;
  tick: number;
  /**
   * Changes when the ids of cells or units may mean something else: after opening, seeking, undo
   * and redo.
   */
  epoch: number;
  /** Changes whenever there is something new to save. */
  revision: number;
  playing: boolean;
  speed: Speed;
  activity: 'live' | 'frozen' | 'over';
  /** How many ticks the world takes to repeat itself, once it is known to be in a cycle. */
  period: number | null;
  /** Where this history starts: 0, unless a session saved under other rules was opened. */
  firstTick: number;
  /** The furthest tick that this history has reached: the scrubber's end. */
  lastTick: number;
  /** Measured over the last second or so. */
  ticksPerSecond: number;
  threads: number;
  /** Other programs are taking the cores, so frames may be few. */
  isMachineBusy: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** A seek that is under way. */
  seeking: { toTick: number; fraction: number } | null;
}

/** Whether ticks are coming. A frozen world plays through the history that it already has. */
export function isRunning(
  status: Pick<RunStatus, 'playing' | 'activity' | 'tick' | 'lastTick'>,
): boolean {
  const { playing, activity, tick, lastTick } = status;
  return playing && (activity === 'live' || (activity === 'frozen' && tick < lastTick));
}

/**
 * Whether the page polls for frames on every animation frame. Otherwise the worker sends `published`,
 * because on a busy machine even an idle animation frame takes time from the ticks.
 */
export function isPolled(status: RunStatus): boolean {
  return isRunning(status) && !status.isMachineBusy;
}

/** One published picture of a world. `body` is valid until the next frame is read. */
export interface Frame<T extends WorldTypes = WorldTypes> {
  status: RunStatus;
  readouts: T['readouts'];
  body: Uint8Array;
}

/** The world's own part of a frame. */
export type DrawnWorld<T extends WorldTypes = WorldTypes> = Pick<Frame<T>, 'readouts' | 'body'>;

export interface SendOptions {
  /** The epoch of the frame on screen. A command aimed at an earlier epoch is declined. */
  epoch?: number;
  /** Commands in a row with the same gesture are undone together. */
  gesture?: number;
}

export interface GuardedSendOptions extends SendOptions {
  /** Declines the command, with `edit.futureAhead`, if it would discard recorded later ticks. */
  keepsFuture?: boolean;
}

/** Whether a command was declined because of `keepsFuture`. */
export function isFutureAhead(result: Result<unknown>): boolean {
  return !result.ok && result.reason.code === 'edit.futureAhead';
}

/** What a world measured over time, thinned to a bounded number of rows. */
export interface Series {
  ticks: Float64Array;
  columns: Float64Array[];
}

/** A stretch of a world's history, to be cut into the evenly spaced frames of a video. */
export interface RecordingRequest<T extends WorldTypes = WorldTypes> {
  fromTick: number;
  /** It may lie past the furthest tick reached. A game that ends sooner ends the recording. */
  toTick: number;
  framesPerSecond: number;
  /** A multiple of real time. */
  pace: number;
  lens?: T['lens'];
}

export interface RecordedFrame<T extends WorldTypes = WorldTypes> {
  tick: number;
  /** How much of this tick's move to show: up to 1, or more once a game is over. */
  glide: number;
  /** Null if the tick is that of the frame before. */
  drawn: DrawnWorld<T> | null;
  isLast: boolean;
}

/**
 * What can be asked of one open world. Calls join one queue, which is drained between ticks, and
 * waits while a seek is under way. Once the world has been replaced, a call does nothing or is
 * declined; `save` and `series` reject.
 */
export interface WorldCalls<T extends WorldTypes = WorldTypes> {
  /** The session as it is when the call leaves the queue. Later calls do not wait for the writing. */
  save(): Promise<Uint8Array<ArrayBuffer>>;

  play(): Promise<void>;
  pause(): Promise<void>;
  setSpeed(speed: Speed): Promise<void>;
  /** Pauses, and runs one tick. */
  step(): Promise<void>;
  stepBack(): Promise<void>;
  /** Pauses, and goes to any tick. Resolves on arrival, or when another seek or a pause ends it. */
  seek(tick: number): Promise<void>;

  send(command: T['command'], options?: GuardedSendOptions): Promise<Result<T['receipt']>>;
  /**
   * Repeats this edit after every tick, until `letGo` or a seek, as for a cell that is being dragged.
   * A later command of the same gesture replaces it. Ticks are slowed, so that the log stays small.
   */
  hold(command: T['command'], options: Required<SendOptions>): Promise<void>;
  letGo(): Promise<void>;
  /** Goes back to where the last gesture began, and brings back the future that it replaced. */
  undo(): Promise<void>;
  redo(): Promise<void>;

  /** It changes no state, so it does not wait for a seek. */
  look(lens: T['lens']): Promise<void>;
  ask<Name extends keyof T['questions'] & string>(
    name: Name,
    request: T['questions'][Name]['request'],
  ): Promise<Result<T['questions'][Name]['answer']>>;
  series(): Promise<Series>;
}

/** An edit, an undo or a redo. Made again in order, they give the same history, forks and all. */
export type LogChange = ({ type: 'undo' | 'redo' } | ({ type: 'edit' } & Edit)) & {
  /** The tick that it leaves the world at. */
  tick: number;
  /** How many edits at the start of the log it leaves as they are. */
  kept: number;
  /** The furthest tick that the history had reached before it. */
  lastTick: number;
};

/** What a world was opened from. */
export type Origin = { world: string; setup: unknown } | { fileName: string; bytes: Uint8Array };

/** A world that has been built beside the open one, and may take its place. */
export interface Prepared {
  worldId: WorldId;
  world: string;
  warnings: Message[];
}

/** What a new worker needs, to carry on from one that died. */
export interface RecoveryPoint {
  origin: Origin;
  /** All that happened to the log after the origin. */
  changes: readonly LogChange[];
  lens: unknown;
  status: RunStatus;
}

type WithWorldId<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...input: infer Input) => infer Output
    ? (worldId: WorldId, ...input: Input) => Output
    : never;
};

/** The simulation worker, as the page calls it. */
export interface WorkerCalls extends WithWorldId<WorldCalls> {
  /** Ends any seek, and replies once every earlier call has been applied. */
  flush(): Promise<void>;
  /**
   * Builds a world, paused, and leaves the open one as it is. It replaces any that was prepared.
   * `changes` are what has happened to its log since the origin.
   */
  prepare(origin: Origin, changes?: readonly LogChange[]): Promise<Result<Prepared>>;
  /** Puts the prepared world in the open one's place. It seeks to the tick of its last change. */
  activate(worldId: WorldId): Promise<Result>;
  discardPrepared(): Promise<void>;
  /** Opens the world under its old id, paused, and seeks to the tick that it had reached. */
  recover(point: RecoveryPoint): Promise<Result>;

  /** Runs one of a world's jobs between ticks, until it ends, is cancelled or loses its world. */
  runJob(worldId: WorldId, jobId: number, name: string, request: unknown): Promise<Result<unknown>>;
  /** Starts a job that follows the history on a copy of the world, until `cancelJob` frees that. */
  startRecording(worldId: WorldId, jobId: number, request: RecordingRequest): Result;
  /** Makes a recording's next frame, one call at a time. Seeking to the first reports progress. */
  recordFrame(jobId: number): Promise<Result<RecordedFrame>>;
  cancelJob(jobId: number): void;
}

/** Without shared memory, frames travel in buffers that the page gives back. */
export interface FrameCalls {
  /** The page has taken a frame, and returns the buffer of the one before. */
  acknowledgeFrame(spare: ArrayBuffer): void;
}

/** What the worker tells the page unasked, on the same port as its replies and in order with them. */
export type WorkerEvent =
  /** The worker holds the Web Lock of this name, if any, for as long as it lives. */
  | { event: 'ready'; sharesMemory: boolean; lifeLock: string | null }
  | { event: 'ring'; ring: SharedArrayBuffer }
  | { event: 'frame'; buffer: ArrayBuffer }
  /** There is a new frame, and the page may not be polling: see `isPolled`. */
  | { event: 'published' }
  | { event: 'progress'; label: Message; fraction: number }
  | { event: 'jobProgress'; jobId: number; fraction: number }
  | { event: 'notice'; message: Message }
  /** One for each call of `save`: log changes after this are not in that save. */
  | { event: 'saving' }
  /** An edit, an undo or a redo has changed the open world's log. */
  | { event: 'log'; change: LogChange };
