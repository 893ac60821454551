import type { ByteWriter } from '#shared/bytes.ts';
import { hashInSteps } from '#shared/hash.ts';
import { DIFFERENCES_SHARE, KEYFRAME_BUDGET_BYTES } from '#shared/limits.ts';
import type { LogChange, Series, WorldTypes } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { writeSession } from '#shared/session/format.ts';
import {
  compareMoments,
  currentMoment,
  liesOn,
  type Checkpoint,
  type Moment,
  type Session,
} from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import { History, toSeries } from './history.ts';
import { Keyframes, type Keyframe } from './keyframes.ts';
import { Rewinder } from './rewinder.ts';
import {
  parseCommand,
  periodOf,
  runLog,
  skippableTicks,
  type Host,
  type Route,
  type When,
  type World,
  type WorldKind,
} from './world.ts';

/** A keyframe is taken after this much time in ticks, so a step back replays no more than that... */
const KEYFRAME_EVERY_MS = 100;
/** ...unless taking them would cost more than one part in this many. */
const TICK_MS_PER_KEYFRAME_MS = 40;
/**
 * A world can explain a tick only if it has just run it. So a seek replays from an earlier keyframe
 * even if it has one of the very tick, unless that would take longer than this.
 */
const MOST_EXTRA_REPLAY_MS = 300;

/** A step back that has to replay prepares only this many more, since someone is waiting for it. */
const TICKS_PREPARED_ON_THE_WAY = 8;

/** A world that is in its session's current state. The session's states are snapshots. */
export interface OpenedWorld {
  kind: WorldKind<WorldTypes>;
  world: World<WorldTypes>;
  session: Session<unknown>;
}

/**
 * A world, and its position in its history. The history is a start state and a log of edits, and
 * any tick is reached by restoring a keyframe (a snapshot) and replaying from there. Between calls
 * the world has had every logged edit up to and including its tick, so a tick names exactly one
 * state.
 */
export class Timeline {
  readonly kind: WorldKind<WorldTypes>;
  readonly history: History;
  readonly keyframes: Keyframes;
  /** Counts the changes to anything that `save` writes. */
  revision = 0;
  onLogChange?: (change: LogChange) => void;

  readonly #world: World<WorldTypes>;
  readonly #nowMs: () => number;
  readonly #rewinder: Rewinder;
  #now: Moment;
  /** Set when the world is in a state that this history does not pass through, as after an undo. */
  #mustRestore = false;
  /** False for a state from an older file, which a replay of its log might not reproduce. */
  #isVerified: boolean;
  #openGesture: number | undefined;
  #retrace: Steps<void> | undefined;
  /** Steps back are not prepared just after an edit, since that would delay the next one. */
  #isJustEdited = false;
  /**
   * The target of a step back that needs a replay. Its last ticks are recorded for further steps
   * back.
   */
  #stepBackTick = -Infinity;
  /** Since when the world has been known to be frozen or in a cycle. */
  #repeatsFrom: Moment | undefined;
  /** What the world measured on each tick so far of one lap of its cycle. */
  #lap: (readonly number[])[] = [];

  #msPerTick = Infinity;
  #keyframeEveryMs = KEYFRAME_EVERY_MS;
  #msSinceKeyframe = 0;

  constructor(
    { kind, world, session }: OpenedWorld,
    host: Host,
    budgetBytes = KEYFRAME_BUDGET_BYTES,
  ) {
    this.kind = kind;
    this.#world = world;
    this.#nowMs = () => host.nowMs?.() ?? 0;
    this.#now = currentMoment(session);
    this.#isVerified =
      session.isVerified ?? session.log.every(({ tick }) => tick === session.firstTick);
    this.history = new History(session, (change) => this.#followLogChange(change));
    const start = { tick: session.firstTick, edits: 0, snapshot: session.start };
    this.keyframes = new Keyframes(kind, start, budgetBytes);
    this.keyframes.add({ ...this.#now, snapshot: session.current });
    const { history, keyframes } = this;
    const parts = { world, history, keyframes, msPerTick: () => this.#msPerTick };
    this.#rewinder = new Rewinder(parts, kind, DIFFERENCES_SHARE * budgetBytes);
    this.#measure();
  }

  /** The world at the present tick. This ends any replay that was preparing steps back. */
  get world(): World<WorldTypes> {
    this.#rewinder.restorePresent();
    return this.#world;
  }

  /** Whether the world is replaying earlier ticks, which reading it would interrupt. */
  get isInPast(): boolean {
    return this.#rewinder.savedPresent !== undefined;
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
    this.#isJustEdited = true;
    this.#measure();
    return result;
  }

  /**
   * Runs one tick toward `toTick`, after skipping ahead if the world is frozen or in a cycle. The
   * last tick is never skipped, so that the world can explain it. Returns false if no tick was run.
   */
  advance(toTick: number): boolean {
    const status = this.world.status();
    if (status.activity === 'over' || this.tick >= toTick) return false;

    if (periodOf(status) === Infinity) this.#repeatsFrom = undefined;
    else if (this.#repeatsFrom?.edits !== this.#now.edits) this.#repeatsFrom = { ...this.#now };

    const nextEditTick = this.history.log.at(this.#now.edits)?.tick ?? Infinity;
    const skippable = skippableTicks(status, Math.min(toTick, nextEditTick) - 1 - this.tick);
    if (skippable > 0) this.#skip(skippable, periodOf(status));
    else this.#lap.length = 0;
    this.#retrace = undefined;
    this.#isJustEdited = false;
    const startMs = this.#nowMs();
    this.world.step();
    this.#now.tick++;
    this.#applyDueEdits();
    this.history.lastTick = Math.max(this.history.lastTick, this.tick);
    this.#measure();
    this.#countTick(this.#nowMs() - startMs);
    this.#recordStepBack();
    this.revision++;
    return true;
  }

  /** Call after ticks, when there is time. Takes a keyframe if one is due, and returns whether it did. */
  keepKeyframe(): boolean {
    if (!this.#isKeyframeDue()) return false;
    this.#rewinder.keepOnly(() => false);
    this.#takeKeyframe(this.world, this.#now);
    return true;
  }

  /** Starts a seek: goes to the state from which `advance` reaches `toTick` soonest. */
  approach(toTick: number): void {
    this.#openGesture = undefined;
    this.#lap = [];
    this.#isJustEdited = false;
    const rewinder = this.#rewinder;
    const isSlowStepBack = toTick === this.tick - 1 && rewinder.isWorthPreparing(this.#now);
    this.#stepBackTick = isSlowStepBack ? toTick : -Infinity;

    const saved = rewinder.stopReplay();
    const shortcut = rewinder.shortcutTo(
      toTick,
      this.#now,
      () => saved?.snapshot ?? this.#world.snapshot(),
    );
    const from = shortcut ?? this.#keyframeFor(toTick);
    const isOnTheWay = from.tick <= this.tick && this.tick <= toTick;
    const lapTick = saved || this.#mustRestore ? -Infinity : this.#sameStateBefore(toTick);
    const isLapQuick =
      lapTick >= from.tick || (toTick - lapTick) * this.#msPerTick <= MOST_EXTRA_REPLAY_MS;
    if (isLapQuick) this.#now.tick = lapTick;
    else if (this.#mustRestore || !isOnTheWay) this.#restore(from);
    else if (saved) this.#restore(saved);

    if (shortcut && this.tick === toTick && this.needsRetrace) {
      const before = rewinder.shortcutTo(toTick - 1, this.#now, () => this.#world.snapshot());
      if (before) this.#restore(before);
    }
    this.#applyDueEdits();
    this.#measure();
    if (this.tick < toTick) this.#recordStepBack();
    this.revision++;
  }

  /** Whether `prepare` has anything to do. Not in a cycle, since a restore would forget the period. */
  get needsPreparing(): boolean {
    const status = this.world.status();
    const isLive = status.activity === 'live' && periodOf(status) === Infinity;
    const isFree = this.#isVerified && !this.#isJustEdited && !this.#retrace;
    return isLive && isFree && this.#rewinder.isWorthPreparing(this.#now);
  }

  /** Takes one step toward making the next steps back quick. Returns whether there are more. */
  prepare(): boolean {
    return (this.isInPast || this.needsPreparing) && this.#rewinder.prepare(this.#now);
  }

  /**
   * Call before a seek that the user asks for. An older release could get the ticks after an edit
   * wrong, so this drops such a file's keyframes and chart, and the seek replays from the start.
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
    while (this.advance(tick)) this.keepKeyframe();
  }

  get needsRetrace(): boolean {
    return this.tick > this.history.firstTick && (this.world.needsRetrace?.() ?? false);
  }

  /** Takes one step toward knowing what happened in the last tick. Returns whether there are more. */
  retrace(): boolean {
    const isEdited = this.history.log[this.#now.edits - 1]?.tick === this.tick;
    const needsNoCopy = this.#isVerified && !isEdited && this.#rewinder.canRetrace(this.#now);
    if (needsNoCopy && !this.#retrace) return this.#rewinder.retrace(this.#now);
    this.#retrace ??= this.world.retrace?.(this.#routeThroughLastTick());
    return this.#retrace?.next().done === false;
  }

  series(): Series {
    const { rows } = this.history.measurements;
    const isPastLastRow = this.tick > (rows.at(-1)?.tick ?? Infinity);
    const values = isPastLastRow ? this.world.measure?.() : undefined;
    return toSeries(values ? [...rows, { tick: this.tick, values }] : rows);
  }

  /**
   * Writes the session as it is at this call, whenever the steps are run. The states are views of
   * snapshots, which later ticks leave alone.
   */
  save(): Steps<Uint8Array<ArrayBuffer>> {
    const { start } = this.keyframes;
    const snapshot = this.#rewinder.savedPresent?.snapshot ?? this.#world.snapshot();
    const startState = this.kind.writeState(start.snapshot);
    const isAtStart = compareMoments(this.#now, start) === 0;
    // The current state is in the session itself, and needs no hash.
    const toHash = this.keyframes.checkpoints().filter((at) => compareMoments(at, this.#now) !== 0);
    this.keyframes.add({ ...this.#now, snapshot });
    this.#msSinceKeyframe = 0;
    const session = {
      world: this.kind.name,
      rulesVersion: this.kind.rulesVersion,
      ...this.history.toSaved(),
      tick: this.tick,
      isVerified: this.#isVerified,
      start: startState,
      current: isAtStart ? startState : this.kind.writeState(snapshot),
    };
    return hashAndWrite(this.kind, toHash, session);
  }

  dispose(): void {
    this.#world.dispose?.();
  }

  #restore({ tick, edits, snapshot }: Keyframe): void {
    this.#world.restore(snapshot);
    this.#now = { tick, edits };
    this.#mustRestore = false;
    this.#retrace = this.#repeatsFrom = undefined;
    this.#msSinceKeyframe = 0;
  }

  /** In a cycle: the last tick before `toTick` at which the state was as it is now. Else -Infinity. */
  #sameStateBefore(toTick: number): number {
    const since = this.#repeatsFrom;
    if (since?.edits !== this.#now.edits || toTick >= this.tick) return -Infinity;
    const period = periodOf(this.#world.status());
    const tick = this.tick - period * Math.ceil((this.tick - toTick + 1) / period);
    return tick >= since.tick ? tick : -Infinity;
  }

  /** In a step back that replays, keeps a difference for each of the last ticks, in place of a keyframe. */
  #recordStepBack(): void {
    const ticksToGo = this.#stepBackTick - this.tick;
    if (ticksToGo < 0 || ticksToGo > TICKS_PREPARED_ON_THE_WAY) return;
    this.#rewinder.record(this.#now, this.#stepBackTick);
    this.#msSinceKeyframe = 0;
  }

  /**
   * A keyframe from before `toTick`, so that the tick is run and can be explained, unless that is
   * slow.
   */
  #keyframeFor(toTick: number): Keyframe {
    const earlier = this.keyframes.latestBy(toTick - 1);
    const ticks = toTick - earlier.tick;
    const isQuick = ticks === 1 || ticks * this.#msPerTick <= MOST_EXTRA_REPLAY_MS;
    return isQuick ? earlier : this.keyframes.latestBy(toTick);
  }

  #routeThroughLastTick(): Route<unknown> {
    const { tick } = this;
    const from = this.keyframes.latestBy(tick - 1);
    const end = { ...currentMoment({ tick: tick - 1, log: this.history.log }), tick };
    return {
      from: from.snapshot,
      follow: (copy) => this.#replayOn(copy, from, end),
      isEditedSince: end.edits < this.#now.edits,
    };
  }

  /** The copy leaves keyframes on its way, so that the ticks around this one are quick to reach. */
  *#replayOn(copy: World<WorldTypes>, from: Moment, end: Moment): Steps<void> {
    const start = { tick: from.tick, edits: from.edits };
    let startMs = this.#nowMs();
    for (const now of runLog(copy, this.history.log, start, end)) {
      this.#countTick(this.#nowMs() - startMs);
      if (this.#isKeyframeDue()) this.#takeKeyframe(copy, now);
      yield (now.tick - from.tick) / (end.tick - from.tick);
      startMs = this.#nowMs();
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

  #countTick(tickMs: number): void {
    this.#msPerTick = this.#msPerTick === Infinity ? tickMs : 0.9 * this.#msPerTick + 0.1 * tickMs;
    this.#msSinceKeyframe += tickMs;
  }

  #isKeyframeDue(): boolean {
    return this.#msSinceKeyframe >= this.#keyframeEveryMs;
  }

  #takeKeyframe(world: World<WorldTypes>, now: Moment): void {
    const startMs = this.#nowMs();
    this.keyframes.add({ ...now, snapshot: world.snapshot() });
    const costMs = this.#nowMs() - startMs;
    // One keyframe that met a pause for garbage collection must not leave a long gap after it.
    const affordableMs = Math.min(TICK_MS_PER_KEYFRAME_MS * costMs, 2 * this.#keyframeEveryMs);
    this.#keyframeEveryMs = Math.max(KEYFRAME_EVERY_MS, affordableMs);
    this.#msSinceKeyframe = 0;
  }

  #followLogChange(change: LogChange): void {
    const isStillValid = (moment: Moment): boolean =>
      moment.edits <= change.kept &&
      moment.tick <= this.history.lastTick &&
      liesOn(this.history.log, moment);
    // `restorePresent` might replay a tick, which would be wrong now that the log has changed.
    const saved = this.#rewinder.stopReplay();
    if (saved) this.#restore(saved);
    this.keyframes.keepOnly(isStillValid);
    this.#rewinder.keepOnly(isStillValid);
    this.#mustRestore ||= !isStillValid(this.#now);
    this.revision++;
    this.onLogChange?.(change);
  }
}

function* hashAndWrite(
  kind: WorldKind<WorldTypes>,
  keyframes: Keyframe[],
  session: Omit<Session<ByteWriter>, 'checkpoints'>,
): Steps<Uint8Array<ArrayBuffer>> {
  const checkpoints: Checkpoint[] = [];
  for (const frame of keyframes) {
    frame.hash ??= yield* hashInSteps(yield* kind.writeState(frame.snapshot).finishInSteps());
    checkpoints.push({ tick: frame.tick, edits: frame.edits, hash: frame.hash });
    yield;
  }
  return yield* writeSession({ ...session, checkpoints });
}
