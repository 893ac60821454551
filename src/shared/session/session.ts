/** A command that a world accepted after `tick` steps. */
export interface Edit {
  tick: number;
  command: unknown;
  /** Whether it is undone together with the edit before it. */
  joined: boolean;
}

/** A point in a history: after `tick` steps and the first `edits` edits of the log. */
export interface Moment {
  tick: number;
  edits: number;
}

/** What a history holds after some moment. */
export interface Future {
  edits: readonly Edit[];
  lastTick: number;
}

/** The moment at which a gesture began, and the future that undoing or redoing it would bring back. */
export interface Fork extends Moment {
  other: Future;
}

/** What the state's hash was at a moment. */
export interface Checkpoint extends Moment {
  hash: number;
}

/** What a world measured at one tick. */
export interface Measurement {
  tick: number;
  values: readonly number[];
}

/** A world and its history, as a `.rgby` file holds them. In a file, a state is bytes. */
export interface Session<State = Uint8Array> {
  /** The version of the file that its states and hashes came from. Without one, they are the latest. */
  formatVersion?: number;
  world: string;
  rulesVersion: number;
  firstTick: number;
  tick: number;
  lastTick: number;
  /** The state at `firstTick`, before any edit. */
  start: State;
  /** The state at `tick`, after every edit up to and including that tick. */
  current: State;
  /** Whether `current` is known to be what the log gives, which older files do not say. */
  isVerified?: boolean;
  /** In the order of their ticks. Some may lie after `tick`. */
  log: readonly Edit[];
  /**
   * The gestures that can be undone and redone, the next one last. Without it, those are the
   * gestures in the log, and none of them set anything aside.
   */
  forks?: Record<'done' | 'undone', readonly Fork[]>;
  /** In the order of their moments. */
  checkpoints: readonly Checkpoint[];
  measurements: readonly Measurement[];
}

/** A session that begins, and stands, at this state. */
export function sessionWithoutPast<State>(
  { name, rulesVersion }: { name: string; rulesVersion: number },
  state: State,
  tick: number,
): Session<State> {
  return {
    world: name,
    rulesVersion,
    firstTick: tick,
    tick,
    lastTick: tick,
    start: state,
    current: state,
    log: [],
    checkpoints: [],
    measurements: [],
  };
}

/** The forks of a session, if it has any, with each one changed. */
export function mapForks<From, To>(
  forks: Record<'done' | 'undone', readonly From[]> | undefined,
  change: (fork: From) => To,
): Record<'done' | 'undone', To[]> | undefined {
  return forks && { done: forks.done.map(change), undone: forks.undone.map(change) };
}

/** The moment at `tick`, after every edit made up to and including that tick. */
export function currentMoment({ tick, log }: Pick<Session, 'tick' | 'log'>): Moment {
  return { tick, edits: log.findLastIndex((edit) => edit.tick <= tick) + 1 };
}

/** Whether a world that follows `log` passes through `moment`. */
export function liesOn(log: readonly Edit[], { tick, edits }: Moment): boolean {
  if (edits > log.length) return false;
  const lastIsPast = edits === 0 || log[edits - 1].tick <= tick;
  return lastIsPast && (edits === log.length || log[edits].tick >= tick);
}

export function compareMoments(a: Moment, b: Moment): number {
  return a.tick - b.tick || a.edits - b.edits;
}
