import type { Moment } from '#shared/session/session.ts';
import { complete, type Steps } from '#shared/steps.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { Differences } from './differences.ts';
import type { History } from './history.ts';
import type { Keyframe, Keyframes } from './keyframes.ts';
import { runLog } from './run-log.ts';
import type { World } from './world.ts';

/** Differences are made for this many ticks behind the present, once fewer than `LEAST_READY` have one. */
const MOST_READY = 32;
const LEAST_READY = 20;
/** A step back needs one difference, and two if the lens asks what happened in the tick. */
const MOST_FOLLOWED = 2;

/** A world whose ticks are cheaper than this is small, and has keyframes close together. */
const DEAR_TICK_MS = 5;
/** A replay is not worth preparing for if it is this quick, and is not begun unasked if it is this long. */
const REPLAY_MS = { quick: 100, long: 20_000 };

export interface RewinderParts {
  world: World<WorldTypes>;
  history: History;
  keyframes: Keyframes;
  differences: Differences;
  msPerTick(): number;
}

/**
 * Makes steps back quick in a large world, by replaying the ticks just behind the present once, and
 * keeping their differences. A twin would double the memory, so it is the world itself that goes away
 * to replay them, while its last frame stays on show. Nothing may read it before `comeHome`.
 */
export class Rewinder {
  readonly #parts: RewinderParts;
  /** The present, while the world is away. */
  #home: Keyframe | undefined;
  #trip: Steps<void> | undefined;
  /** Where the world is on its trip: nowhere, after a tick that failed half way. */
  #now: Moment | undefined;
  /** The last state that a replay reached, so that one which was interrupted loses nothing. */
  #bookmark: Keyframe | undefined;

  constructor(parts: RewinderParts) {
    this.#parts = parts;
  }

  get home(): Keyframe | undefined {
    return this.#home;
  }

  /** Whether some of the next steps back would be slow, and can be made quick. */
  isWorthPreparing(present: Moment): boolean {
    const { history, differences } = this.#parts;
    const lowestTick = Math.max(history.firstTick, present.tick - LEAST_READY);
    let slowestMs = 0;
    for (let tick = differences.earliestFrom(present).tick - 1; tick >= lowestTick; tick--) {
      slowestMs = Math.max(slowestMs, this.#replayMs(tick));
    }
    return this.#isLarge() && slowestMs > REPLAY_MS.quick && slowestMs < REPLAY_MS.long;
  }

  /** Whether the world is large, and can go through the last tick again without a long replay. */
  canRetrace(present: Moment): boolean {
    return this.#isLarge() && (this.#isReady(present) || this.isWorthPreparing(present));
  }

  /** Each of these takes one step, and returns whether there are more. After the last, the world is home. */
  prepare(present: Moment): boolean {
    this.#trip ??= this.#travel(present, (home) => this.#fill(home));
    return this.#trip.next().done === false;
  }

  retrace(present: Moment): boolean {
    this.#trip ??= this.#travel(present, (home) => this.#replayTo(home, home));
    return this.#trip.next().done === false;
  }

  /** If the lens asks about the last tick, that is worth the time of one more step. */
  comeHome(): void {
    const home = this.abandonTrip();
    if (!home) return;
    const { world } = this.#parts;
    world.restore(home.snapshot);
    if (world.needsRetrace?.() && this.#isReady(home)) {
      complete(this.#travel(home, () => this.#replayTo(home, home)));
    }
  }

  /** Leaves the world wherever it is. Returns the present, if the world was away. */
  abandonTrip(): Keyframe | undefined {
    const home = this.#home;
    if (this.#now) this.#mark(this.#now);
    this.#home = this.#trip = this.#now = undefined;
    return home;
  }

  /** The latest state up to `tick` that needs no replay, if there is a better one than a keyframe. */
  shortcutTo(tick: number, present: Moment, stateOfPresent: () => unknown): Keyframe | undefined {
    const { differences, keyframes } = this.#parts;
    const leadsThere = (from: Moment): boolean =>
      from.tick > tick &&
      from.tick <= tick + MOST_FOLLOWED &&
      differences.earliestFrom(from).tick <= tick;
    if (leadsThere(present)) return this.#follow({ ...present, snapshot: stateOfPresent() }, tick);
    const bookmark = this.#bookmark;
    if (!bookmark) return undefined;
    if (leadsThere(bookmark)) return this.#follow(bookmark, tick);
    const isNearest = keyframes.latestBy(tick).tick < bookmark.tick && bookmark.tick <= tick;
    return isNearest ? bookmark : undefined;
  }

  /** Call after each tick of a replay, and its edits. */
  record(now: Moment, presentTick: number): void {
    if (now.tick < presentTick - MOST_READY) return;
    const { differences, keyframes } = this.#parts;
    const earlier = this.#bookmark;
    const later = this.#mark(now);
    if (earlier?.tick === now.tick - 1) differences.add(later, earlier, presentTick);
    keyframes.setAside(differences.byteLength);
  }

  keepOnly(isValid: (moment: Moment) => boolean): void {
    const { differences, keyframes } = this.#parts;
    if (this.#bookmark && !isValid(this.#bookmark)) this.#bookmark = undefined;
    differences.keepOnly(isValid);
    keyframes.setAside(differences.byteLength);
  }

  #isLarge(): boolean {
    return this.#parts.msPerTick() >= DEAR_TICK_MS;
  }

  #isReady(present: Moment): boolean {
    return this.#parts.differences.earliestFrom(present).tick < present.tick;
  }

  #replayMs(tick: number): number {
    return (tick - this.#parts.keyframes.latestBy(tick).tick) * this.#parts.msPerTick();
  }

  /** A bookmark that is left ahead would only take memory. */
  #follow(from: Keyframe, tick: number): Keyframe {
    const found = this.#parts.differences.follow(from, tick);
    if (this.#bookmark && this.#bookmark.tick > tick) this.#bookmark = found;
    return found;
  }

  #mark(now: Moment): Keyframe {
    return (this.#bookmark = { ...now, snapshot: this.#parts.world.snapshot() });
  }

  *#travel(present: Moment, route: (home: Keyframe) => Steps<void>): Steps<void> {
    this.#home = { ...present, snapshot: this.#parts.world.snapshot() };
    yield* route(this.#home);
    this.#home = this.#trip = this.#now = undefined;
  }

  /** The nearest ticks come first. It comes home by a step, so that the world can explain that tick. */
  *#fill(home: Keyframe): Steps<void> {
    const { differences } = this.#parts;
    let hasRoom = true;
    while (hasRoom && this.isWorthPreparing(home)) {
      const end = differences.earliestFrom(home);
      yield* this.#replayTo(end, home);
      hasRoom = differences.earliestFrom(home).tick < end.tick;
    }
    if (this.#now && this.#now.tick !== home.tick) yield* this.#replayTo(home, home);
  }

  /** Replays at least the tick that ends there. */
  *#replayTo(end: Moment, home: Keyframe): Steps<void> {
    const { world, history, keyframes } = this.#parts;
    const from =
      this.shortcutTo(end.tick - 1, home, () => home.snapshot) ?? keyframes.latestBy(end.tick - 1);
    world.restore(from.snapshot);
    const now = { tick: from.tick, edits: from.edits };
    for (let { tick } = from; tick <= end.tick; tick++) {
      this.#now = undefined;
      const edits = history.log.findLastIndex((edit) => edit.tick <= tick) + 1;
      const ticks = runLog(world, history.log, now, { tick, edits });
      while (!ticks.next().done);
      this.#now = now;
      this.record(now, home.tick);
      yield;
    }
  }
}
