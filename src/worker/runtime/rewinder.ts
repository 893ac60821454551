import type { WorldTypes } from '#shared/protocol.ts';
import { compareMoments, currentMoment, type Moment } from '#shared/session/session.ts';
import { complete, type Steps } from '#shared/steps.ts';
import type { History } from './history.ts';
import type { Keyframe, Keyframes } from './keyframes.ts';
import { runLog, type Difference, type World, type WorldKind } from './world.ts';

/** Up to `MOST_READY` steps back are prepared, whenever fewer than `LEAST_READY` are left. */
const MOST_READY = 32;
const LEAST_READY = 20;
/** A step back needs one difference, and two if the lens asks what happened in the tick. */
const MOST_FOLLOWED = 2;

/** A world whose ticks are cheaper than this is small, and has keyframes close together. */
const SLOW_TICK_MS = 5;
/** A step back is prepared only if the replay that it saves would take between these times. */
const REPLAY_MS = { quick: 100, long: 20_000 };

interface RewinderParts {
  world: World<WorldTypes>;
  history: History;
  keyframes: Keyframes;
  msPerTick(): number;
}

/**
 * Makes steps back quick in a large, paused world. It replays the last few ticks once, and keeps for
 * each a difference that undoes it, so that a step back is one restore.
 *
 * A copy of the world would double the memory, so the world itself does the replay, while its last
 * frame stays on screen. Call `restorePresent` before reading it.
 */
export class Rewinder {
  /** The present state, while the world is replaying earlier ticks. */
  savedPresent: Keyframe | undefined;
  readonly #parts: RewinderParts & { differences: Differences };
  #replay: Steps<void> | undefined;
  /** Where the replay has got to. Undefined during a tick, in case that throws. */
  #now: Moment | undefined;
  /** The last state that a replay reached, so that one which was interrupted loses nothing. */
  #reached: Keyframe | undefined;

  constructor(parts: RewinderParts, kind: WorldKind<WorldTypes>, budgetBytes: number) {
    this.#parts = { ...parts, differences: new Differences(kind, budgetBytes) };
  }

  /** Whether some of the next steps back would be slow, and can be made quick. */
  isWorthPreparing(present: Moment): boolean {
    const { history, keyframes, differences } = this.#parts;
    const lowestTick = Math.max(history.firstTick, present.tick - LEAST_READY);
    let longestReplay = 0;
    for (let tick = differences.earliestFrom(present).tick - 1; tick >= lowestTick; tick--) {
      longestReplay = Math.max(longestReplay, tick - keyframes.latestBy(tick).tick);
    }
    const slowestMs = longestReplay * this.#parts.msPerTick();
    return this.#isLarge() && slowestMs > REPLAY_MS.quick && slowestMs < REPLAY_MS.long;
  }

  /** Whether the world is large, and can go through the last tick again without a long replay. */
  canRetrace(present: Moment): boolean {
    return this.#isLarge() && (this.#isReady(present) || this.isWorthPreparing(present));
  }

  /**
   * Replays one tick, and returns whether there are more. After the last, the world is in the
   * present.
   */
  prepare(present: Moment): boolean {
    this.#replay ??= this.#leavePresent(present, (saved) => this.#fill(saved));
    return this.#replay.next().done === false;
  }

  /** Like `prepare`, but it replays only the last tick, so that the world can explain it. */
  retrace(present: Moment): boolean {
    this.#replay ??= this.#leavePresent(present, (saved) => this.#replayTo(saved, saved));
    return this.#replay.next().done === false;
  }

  /** Ends any replay. If the lens asks about the last tick, that tick is run again to explain it. */
  restorePresent(): void {
    const saved = this.stopReplay();
    if (!saved) return;
    const { world } = this.#parts;
    world.restore(saved.snapshot);
    if (world.needsRetrace?.() && this.#isReady(saved)) {
      complete(this.#leavePresent(saved, () => this.#replayTo(saved, saved)));
    }
  }

  /** Leaves the world wherever it is. Returns the present state, if a replay was under way. */
  stopReplay(): Keyframe | undefined {
    const saved = this.savedPresent;
    if (this.#now) this.#noteReached(this.#now);
    this.savedPresent = this.#replay = this.#now = undefined;
    return saved;
  }

  /** The latest state up to `tick` that needs no replay, if there is a better one than a keyframe. */
  shortcutTo(tick: number, present: Moment, stateOfPresent: () => unknown): Keyframe | undefined {
    const { differences, keyframes } = this.#parts;
    const leadsThere = (from: Moment): boolean =>
      from.tick > tick &&
      from.tick <= tick + MOST_FOLLOWED &&
      differences.earliestFrom(from).tick <= tick;
    if (leadsThere(present)) return this.#follow({ ...present, snapshot: stateOfPresent() }, tick);
    const reached = this.#reached;
    if (!reached) return undefined;
    if (leadsThere(reached)) return this.#follow(reached, tick);
    const isNearest = keyframes.latestBy(tick).tick < reached.tick && reached.tick <= tick;
    return isNearest ? reached : undefined;
  }

  /** Call after each tick of a replay, and its edits. */
  record(now: Moment, presentTick: number): void {
    if (now.tick < presentTick - MOST_READY) return;
    const { differences, keyframes } = this.#parts;
    const earlier = this.#reached;
    const later = this.#noteReached(now);
    if (earlier?.tick === now.tick - 1) differences.add(later, earlier, presentTick);
    keyframes.setAside(differences.byteLength);
  }

  keepOnly(isValid: (moment: Moment) => boolean): void {
    const { differences, keyframes } = this.#parts;
    if (this.#reached && !isValid(this.#reached)) this.#reached = undefined;
    differences.keepOnly(isValid);
    keyframes.setAside(differences.byteLength);
  }

  #isLarge(): boolean {
    return this.#parts.msPerTick() >= SLOW_TICK_MS;
  }

  #isReady(present: Moment): boolean {
    return this.#parts.differences.earliestFrom(present).tick < present.tick;
  }

  /** `#reached` moves back too, since a later state would only take memory. */
  #follow(from: Keyframe, tick: number): Keyframe {
    const found = this.#parts.differences.follow(from, tick);
    if (this.#reached && this.#reached.tick > tick) this.#reached = found;
    return found;
  }

  #noteReached(now: Moment): Keyframe {
    return (this.#reached = { ...now, snapshot: this.#parts.world.snapshot() });
  }

  *#leavePresent(present: Moment, replay: (saved: Keyframe) => Steps<void>): Steps<void> {
    this.savedPresent = { ...present, snapshot: this.#parts.world.snapshot() };
    yield* replay(this.savedPresent);
    this.savedPresent = this.#replay = this.#now = undefined;
  }

  /** The nearest ticks come first. It ends by running the present tick, so the world can explain it. */
  *#fill(saved: Keyframe): Steps<void> {
    const { differences } = this.#parts;
    let hasRoom = true;
    while (hasRoom && this.isWorthPreparing(saved)) {
      const end = differences.earliestFrom(saved);
      yield* this.#replayTo(end, saved);
      hasRoom = differences.earliestFrom(saved).tick < end.tick;
    }
    if (this.#now && this.#now.tick !== saved.tick) yield* this.#replayTo(saved, saved);
  }

  /** Replays up to `end`, from at least one tick before it. */
  *#replayTo(end: Moment, saved: Keyframe): Steps<void> {
    const { world, history, keyframes } = this.#parts;
    const from =
      this.shortcutTo(end.tick - 1, saved, () => saved.snapshot) ??
      keyframes.latestBy(end.tick - 1);
    world.restore(from.snapshot);
    const now = { tick: from.tick, edits: from.edits };
    for (let { tick } = from; tick <= end.tick; tick++) {
      this.#now = undefined;
      const ticks = runLog(world, history.log, now, currentMoment({ tick, log: history.log }));
      while (!ticks.next().done);
      this.#now = now;
      this.record(now, saved.tick);
      yield;
    }
  }
}

interface Link {
  later: Moment;
  earlier: Moment;
  difference: Difference<unknown>;
}

const MAX_LINKS = 64;

/** The differences that each undo one tick, within a budget of memory. */
class Differences {
  readonly #kind: WorldKind<WorldTypes>;
  readonly #budgetBytes: number;
  /** The latest first. */
  #links: Link[] = [];

  constructor(kind: WorldKind<WorldTypes>, budgetBytes: number) {
    this.#kind = kind;
    this.#budgetBytes = budgetBytes;
  }

  get byteLength(): number {
    return this.#links.reduce((sum, { difference }) => sum + difference.byteLength, 0);
  }

  /** If over budget, it drops first those after `presentTick`, and then the earliest. */
  add(later: Keyframe, earlier: Keyframe, presentTick: number): void {
    if (this.#linkFrom(later)) return;
    const difference =
      this.#kind.difference?.(later.snapshot, earlier.snapshot) ?? this.#whole(earlier.snapshot);
    const links = this.#links;
    links.push({ later: momentOf(later), earlier: momentOf(earlier), difference });
    links.sort((a, b) => compareMoments(b.later, a.later));
    while (links.length > MAX_LINKS || this.byteLength > this.#budgetBytes) {
      links.splice(links[0].later.tick > presentTick ? 0 : -1, 1);
    }
  }

  /** The earliest moment that the differences can reach from this one. */
  earliestFrom(moment: Moment): Moment {
    const link = this.#linkFrom(moment);
    return link ? this.earliestFrom(link.earlier) : moment;
  }

  /** Goes back from a state to `tick`, or as far as the differences reach. */
  follow(from: Keyframe, tick: number): Keyframe {
    const link = from.tick > tick && this.#linkFrom(from);
    if (!link) return from;
    return this.follow({ ...link.earlier, snapshot: link.difference.applyTo(from.snapshot) }, tick);
  }

  keepOnly(isValid: (moment: Moment) => boolean): void {
    this.#links = this.#links.filter(({ later }) => isValid(later));
  }

  #linkFrom(moment: Moment): Link | undefined {
    return this.#links.find(({ later }) => compareMoments(later, moment) === 0);
  }

  #whole(snapshot: unknown): Difference<unknown> {
    const arrays = this.#kind.arraysOf(snapshot);
    const byteLength = arrays.reduce((sum, array) => sum + array.byteLength, 0);
    return { byteLength, applyTo: () => snapshot };
  }
}

function momentOf({ tick, edits }: Moment): Moment {
  return { tick, edits };
}
