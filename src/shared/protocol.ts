import type { Edit } from './session/session.ts';
import type { Result, WorldTypes } from './world-types.ts';

/** A multiple of real time, or as fast as the machine goes. */
export type Speed = number | 'full';

/** The runtime's part of every frame. */
export interface RunStatus {
  /** The name of the open world's kind. */
  world: string;
  tick: number;
  /** Changes when ids may mean something else: after opening, seeking, undo and redo. */
  epoch: number;
  /** Changes whenever there is something new to save. */
  revision: number;
  playing: boolean;
  speed: Speed;
  activity: 'live' | 'frozen' | 'over';
  /** Where this history starts: 0, unless a session saved under other rules was opened. */
  firstTick: number;
  /** The furthest tick that this history has reached: the scrubber's end. */
  lastTick: number;
  /** Measured over the last second or so. */
  ticksPerSecond: number;
  threads: number;
  canUndo: boolean;
  canRedo: boolean;
  /** A seek that is under way. */
  seeking: { toTick: number; fraction: number } | null;
}

/** One published picture of a world. `body` is valid until the next frame is read. */
export interface Frame<T extends WorldTypes = WorldTypes> {
  status: RunStatus;
  readouts: T['readouts'];
  body: Uint8Array;
}

export interface SendOptions {
  /** The epoch of the frame on screen. A command aimed at an earlier epoch is declined. */
  epoch?: number;
  /** Commands in a row with the same gesture are undone together. */
  gesture?: number;
}

/** What a world measured over time, thinned to a bounded number of rows. */
export interface Series {
  ticks: Float64Array;
  columns: Float64Array[];
}

export interface Opened {
  world: string;
  warnings: string[];
}

/**
 * The simulation worker, as the page calls it. Calls join one queue, which is drained between
 * ticks, and waits while a seek is under way. A world opens paused, and one that fails to open
 * leaves the current one untouched.
 */
export interface Simulation<T extends WorldTypes = WorldTypes> {
  create(world: string, setup: T['setup']): Promise<Result<Opened>>;
  /** Opens a `.rgby` session at its saved tick. */
  load(fileName: string, bytes: Uint8Array): Promise<Result<Opened>>;
  /** The session as it is when the call's turn comes. Later calls do not wait for the writing. */
  save(): Promise<Uint8Array<ArrayBuffer>>;

  play(): Promise<void>;
  pause(): Promise<void>;
  setSpeed(speed: Speed): Promise<void>;
  /** Pauses, and runs one tick. */
  step(): Promise<void>;
  stepBack(): Promise<void>;
  /** Pauses, and goes to any tick. Resolves on arrival, or when another seek or a pause ends it. */
  seek(tick: number): Promise<void>;

  send(command: T['command'], options?: SendOptions): Promise<Result>;
  /** Goes back to where the last gesture began, and brings back the future that it replaced. */
  undo(): Promise<void>;
  redo(): Promise<void>;

  look(lens: T['lens']): Promise<void>;
  ask<Name extends keyof T['questions'] & string>(
    name: Name,
    request: T['questions'][Name]['request'],
  ): Promise<Result<T['questions'][Name]['answer']>>;
  series(): Promise<Series>;
}

/** The log is now its first `kept` edits, followed by `added`. */
export interface LogChange {
  kept: number;
  added: readonly Edit[];
}

/** What a world was opened from. */
export type Origin = { world: string; setup: unknown } | { fileName: string; bytes: Uint8Array };

/** What it takes to carry on from a worker that died. */
export interface Remains {
  origin: Origin;
  /** All that happened to the log after the origin. */
  change: LogChange | null;
  lens: unknown;
  status: RunStatus;
}

/** The worker's calls for the connection alone. */
export interface WorkerControl {
  /** Opens the world, paused, and sets off for the tick that it had reached. */
  resume(remains: Remains): Promise<Result<Opened>>;
  /** Without shared memory: the page has taken a frame, and gives back the buffer of the last. */
  acknowledgeFrame(spare: ArrayBuffer): void;
}

/** What the worker tells the page unasked, on the same port as its replies and in order with them. */
export type WorkerEvent =
  /** The worker holds the Web Lock of this name, if any, for as long as it lives. */
  | { event: 'ready'; sharesMemory: boolean; lifeLock: string | null }
  | { event: 'ring'; ring: SharedArrayBuffer }
  | { event: 'frame'; buffer: ArrayBuffer }
  | { event: 'progress'; label: string; fraction: number }
  | { event: 'notice'; message: string }
  /** One for each call of `save`: log changes after this are not in that save. */
  | { event: 'saving' }
  | { event: 'log'; change: LogChange };
