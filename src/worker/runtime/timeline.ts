import type { ByteWriter } from '#shared/bytes.ts';
import { KEYFRAME_BUDGET_BYTES } from '#shared/limits.ts';
import type { LogChange, Series } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import {
  compareMoments,
  currentMoment,
  liesOn,
  type Moment,
  type Session,
} from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { parseCommand } from './commands.ts';
import { History } from './history.ts';
import { Keyframes, type Keyframe } from './keyframes.ts';
import { toSeries } from './measurements.ts';
import { runLog } from './run-log.ts';
import {
  periodOf,
  skippableTicks,
  type Route,
  type When,
  type World,
  type WorldKind,
} from './world.ts';

/** Keyframes lie this much computing apart, which is the most that a step back has to replay... */
const KEYFRAME_EVERY_MS = 100;
/** ...unless taking them would cost more than one part in this many. */
const WORK_PER_KEYFRAME_COST = 40;
/**
 * A world knows what happened only in a tick that it has stepped, so a seek replays for up to this long
 * even when it has a keyframe of its very tick.
 */
const MOST_DETOUR_MS = 300;

export interface TimelineOptions {
  nowMs(): number;
  onLogChange?(change: LogChange): void;
  keyframeBudgetBytes?: number;
}

/**
 * A world, and its place in its history. Between calls the world has had every logged edit up to
 * and including its tick, so a tick names one state however it was reached.
 */
export class Timeline {
  readonly kind: WorldKind<WorldTypes>;
  readonly world: World<WorldTypes>;
  readonly history: History;
  readonly keyframes: Keyframes;
  /** Counts the changes to anything that `toSession` gives. */
  revision = 0;

  readonly #options: TimelineOptions;
  #now: Moment;
  /** Set when the world is in a state that this history does not pass through, as after an undo. */
  #mustRestore = false;
  /** Unset while the world goes on from a file's state that the log may not give. */
  #isVerified: boolean;
  #openGesture: number | undefined;
  #retrace: Steps<void> | undefined;
  /** What the world measured on each tick so far of one lap of its cycle. */
  #lap: (readonly number[])[] = [];

  #msPerTick = Infinity;
  #keyframeEveryMs = KEYFRAME_EVERY_MS;
  #msSinceKeyframe = 0;

  /** The session's states are snapshots, and `world` must be in the current one. */
  constructor(
    kind: WorldKind<WorldTypes>,
    world: World<WorldTypes>,
    session: Session<unknown>,
    options: TimelineOptions,
  ) {
    this.kind = kind;
    this.world = world;
    this.#options = options;
    this.#now = currentMoment(session);
    this.#isVerified =
      session.isVerified ?? session.log.every(({ tick }) => tick === session.firstTick);
    this.history = new History(session, (change) => this.#onLogChange(change));
    this.keyframes = new Keyframes(
      kind,
      { tick: session.firstTick, edits: 0, snapshot: session.start },
      options.keyframeBudgetBytes ?? KEYFRAME_BUDGET_BYTES,
    );
    this.keyframes.add({ ...this.#now, snapshot: session.current });
    this.#measure();
  }

  get tick(): number {
    return this.#now.tick;
  }

  get when(): When {
    const { firstTick, log } = this.history;
    return { tick: this.tick, log: firstTick === 0 && this.#isVerified ? log : undefined };
  }

  /** Applies a command now. If it changes the world, later edits are set aside. */
  edit(input: unknown, gesture?: number): Result<unknown> {
    const command = parseCommand(this.kind, input);
    if (!command.ok) return command;
    const result = this.world.apply(command.value);
    if (!result.ok || result.isUnchanged) return result;

    const joined = gesture !== undefined && gesture === this.#openGesture;
    this.history.record(this.#now.edits, { tick: this.tick, command: command.value, joined });
    this.#now.edits++;
    this.#openGesture = gesture;
    this.#measure();
    return result;
  }

  /** Runs one tick, unless the game is over. */
  step(): void {
    this.advance(this.tick + 1);
  }

  /**
   * Moves toward a later tick, by one step, after a jump if the world is frozen or in a cycle. So
   * the last tick is always stepped, and a world can explain it. Returns false if there is nowhere to go.
   */
  advance(toTick: number): boolean {
    const status = this.world.status();
    if (status.activity === 'over' || this.tick >= toTick) return false;

    const nextEditTick = this.history.log.at(this.#now.edits)?.tick ?? Infinity;
    const skippable = skippableTicks(status, Math.min(toTick, nextEditTick) - 1 - this.tick);
    if (skippable > 0) this.#skip(skippable, periodOf(status));
    else this.#lap.length = 0;
    this.#retrace = undefined;
    const startMs = this.#options.nowMs();
    this.world.step();
    this.#now.tick++;
    this.#applyDueEdits();
    this.history.lastTick = Math.max(this.history.lastTick, this.tick);
    this.#measure();
    this.#paceKeyframes(this.world, this.#now, this.#options.nowMs() - startMs);
    this.revision++;
    return true;
  }

  /** Goes to the best place from which `advance` reaches `toTick`. */
  approach(toTick: number): void {
    this.#openGesture = undefined;
    this.#lap = [];
    const keyframe = this.#keyframeFor(toTick);
    const isOnTheWay = keyframe.tick <= this.tick && this.tick <= toTick;
    if (this.#mustRestore || !isOnTheWay) {
      this.world.restore(keyframe.snapshot);
      this.#now = { tick: keyframe.tick, edits: keyframe.edits };
      this.#mustRestore = false;
      this.#retrace = undefined;
      this.#msSinceKeyframe = 0;
    }
    this.#applyDueEdits();
    this.#measure();
    this.revision++;
  }

  /**
   * Call before a seek that the user asks for. An older release could get the ticks after an edit
   * wrong, so all that rests on such a file's state is dropped, and is worked out from the start.
   */
  dropUnverified(): void {
    if (this.#isVerified) return;
    this.#isVerified = this.#mustRestore = true;
    this.keyframes.keepOnly(() => false);
    this.history.measurements.replaceFrom(this.history.firstTick + 1, []);
  }

  /** Works out the current state anew, after a step that failed half way. */
  recover(): void {
    const { tick } = this;
    this.#mustRestore = true;
    this.approach(tick);
    while (this.advance(tick));
  }

  get needsRetrace(): boolean {
    return this.tick > this.history.firstTick && (this.world.needsRetrace?.() ?? false);
  }

  /** Takes one step toward knowing what happened in the last tick. Returns whether there are more. */
  retrace(): boolean {
    this.#retrace ??= this.world.retrace?.(this.#routeThroughLastTick());
    return this.#retrace?.next().done === false;
  }

  series(): Series {
    const { rows } = this.history.measurements;
    const isPastLastRow = this.tick > (rows.at(-1)?.tick ?? Infinity);
    const values = isPastLastRow ? this.world.measure?.() : undefined;
    return toSeries(values ? [...rows, { tick: this.tick, values }] : rows);
  }

  /** The states are not copied: they are views of snapshots, which later ticks leave alone. */
  toSession(): Session<ByteWriter> {
    const { start } = this.keyframes;
    const snapshot = this.world.snapshot();
    const startState = this.kind.writeState(start.snapshot);
    const isAtStart = compareMoments(this.#now, start) === 0;
    const checkpoints = this.keyframes
      .checkpoints()
      .filter((checkpoint) => compareMoments(checkpoint, this.#now) !== 0);
    this.keyframes.add({ ...this.#now, snapshot });
    this.#msSinceKeyframe = 0;
    return {
      world: this.kind.name,
      rulesVersion: this.kind.rulesVersion,
      ...this.history.toSaved(),
      tick: this.tick,
      isVerified: this.#isVerified,
      start: startState,
      current: isAtStart ? startState : this.kind.writeState(snapshot),
      checkpoints,
    };
  }

  /** One from before the tick, so that it is reached by a step, unless that would take long. */
  #keyframeFor(toTick: number): Keyframe {
    const earlier = this.keyframes.latestBy(toTick - 1);
    const ticks = toTick - earlier.tick;
    const isQuick = ticks === 1 || ticks * this.#msPerTick <= MOST_DETOUR_MS;
    return isQuick ? earlier : this.keyframes.latestBy(toTick);
  }

  #routeThroughLastTick(): Route<unknown> {
    const { tick } = this;
    const from = this.keyframes.latestBy(tick - 1);
    const end = { tick, edits: this.history.log.findLastIndex((edit) => edit.tick < tick) + 1 };
    return {
      from: from.snapshot,
      follow: (twin) => this.#lead(twin, from, end),
      isEditedSince: end.edits < this.#now.edits,
    };
  }

  /** The twin leaves keyframes on its way, so that the ticks around this one are quick to reach. */
  *#lead(twin: World<WorldTypes>, from: Moment, end: Moment): Steps<void> {
    const start = { tick: from.tick, edits: from.edits };
    let startMs = this.#options.nowMs();
    for (const now of runLog(twin, this.history.log, start, end)) {
      this.#paceKeyframes(twin, now, this.#options.nowMs() - startMs);
      yield (now.tick - from.tick) / (end.tick - from.tick);
      startMs = this.#options.nowMs();
    }
  }

  /** The chart needs rows for the ticks that are left out, so a cycle is first run through once. */
  #skip(ticks: number, period: number): void {
    const { measurements } = this.history;
    const { tick } = this;
    const lap = this.#lap;
    if (this.world.measure && measurements.isDue(tick + ticks)) {
      lap.push([...this.world.measure()]);
      if (lap.length < period) return;
      measurements.fill(tick, tick + ticks, (at) => lap[(at - tick - 1) % period]);
    }
    this.#lap = [];
    this.#now.tick += ticks;
  }

  #applyDueEdits(): void {
    const { log } = this.history;
    while (this.#now.edits < log.length && log[this.#now.edits].tick <= this.tick) {
      this.world.apply(log[this.#now.edits++].command, 'replay');
    }
  }

  #measure(): void {
    const { measurements } = this.history;
    if (!this.world.measure || !measurements.isDue(this.tick)) return;
    measurements.add({ tick: this.tick, values: [...this.world.measure()] });
  }

  #paceKeyframes(world: World<WorldTypes>, now: Moment, tickMs: number): void {
    this.#msPerTick = this.#msPerTick === Infinity ? tickMs : 0.9 * this.#msPerTick + 0.1 * tickMs;
    this.#msSinceKeyframe += tickMs;
    if (this.#msSinceKeyframe < this.#keyframeEveryMs) return;

    const startMs = this.#options.nowMs();
    this.keyframes.add({ ...now, snapshot: world.snapshot() });
    const costMs = this.#options.nowMs() - startMs;
    // One keyframe that met a pause for garbage collection must not leave a long gap after it.
    const affordableMs = Math.min(WORK_PER_KEYFRAME_COST * costMs, 2 * this.#keyframeEveryMs);
    this.#keyframeEveryMs = Math.max(KEYFRAME_EVERY_MS, affordableMs);
    this.#msSinceKeyframe = 0;
  }

  #onLogChange(change: LogChange): void {
    const isStillValid = (moment: Moment): boolean =>
      moment.edits <= change.kept &&
      moment.tick <= this.history.lastTick &&
      liesOn(this.history.log, moment);
    this.keyframes.keepOnly(isStillValid);
    this.#mustRestore ||= !isStillValid(this.#now);
    this.revision++;
    this.#options.onLogChange?.(change);
  }
}
