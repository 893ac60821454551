import type { FrameSink } from '#shared/frame-ring.ts';
import { InputError } from '#shared/input-error.ts';
import {
  isPolled,
  isRunning,
  type RunStatus,
  type Speed,
  type WorkerEvent,
  type WorldId,
} from '#shared/protocol.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { Pace, type Schedule } from './pace.ts';
import { Chores, type Clock } from './scheduling.ts';
import type { Timeline } from './timeline.ts';
import { parseCommand } from './world.ts';

/** Ticks run for this long before waiting commands are let in. */
const SLICE_MS = 4;
/** How often to look whether the page has taken a frame, while the next one waits for that. */
const POLL_MS = 2;
/** A seek shows the ticks on its way only this often, so a short one does not flicker. */
const SEEK_FRAME_EVERY_MS = 250;
/** A held edit is logged once a tick, so ticks come no closer than this while there is one. */
const HELD_TICK_MS = 8;
/** After a question, the next tick waits this long, since a click asks for a cell and then edits it. */
const FOLLOW_UP_MS = 12;
/** A paused world waits this long for more calls before it starts to prepare steps back. */
const REST_MS = 100;

interface Seek {
  fromTick: number;
  toTick: number;
  onEnd(): void;
}

/** What carries over from one world to the next. */
export type CarriedStatus = Pick<RunStatus, 'epoch' | 'revision' | 'speed'>;

/**
 * An edit that is made again after every tick, as long as the user holds on. Each repeat is logged
 * like any edit of its gesture, so a replay needs to know nothing of holding.
 */
interface HeldEdit {
  gesture: number;
  /** The gesture's latest command, and the latest that the world accepted. */
  wanted: unknown;
  accepted: unknown;
}

/** All that the runtime needs from a browser or from Node. */
export interface Platform {
  clock: Clock;
  pool: Pool;
  frames: FrameSink;
  emit(event: WorkerEvent): void;
  keyframeBudgetBytes?: number;
}

/**
 * Moves one timeline through time and publishes its frames. It runs in slices of a few
 * milliseconds, with the page's calls in between, so every method is called between ticks. A slice
 * does one of these: goes on with a seek, runs the ticks that are due, or in a paused world,
 * prepares steps back.
 */
export class Loop {
  readonly worldId: WorldId;
  readonly timeline: Timeline;
  readonly chores: Chores;
  held: HeldEdit | null = null;
  readonly #platform: Platform;
  readonly #pace = new Pace();
  readonly #firstRevision: number;
  #epoch: number;
  #speed: Speed;
  #playing = false;
  #seek: Seek | null = null;
  /** The target of a queued seek that will replace the one whose progress is on screen. */
  #queuedSeekTick: number | null = null;

  #cancelSlice: (() => void) | null = null;
  #isSliceNext = false;
  #wasIdle = true;
  #mustShow = false;
  /** A tick or a change of lens has yet to be shown, but may wait until a frame is worth its cost. */
  #hasUnshownChange = false;
  #isPolled = false;
  #wasShownSeeking = false;
  #nextSeekFrameMs: number | null = null;

  constructor(worldId: WorldId, timeline: Timeline, platform: Platform, before: CarriedStatus) {
    this.worldId = worldId;
    this.timeline = timeline;
    this.#platform = platform;
    this.#epoch = before.epoch + 1;
    this.#firstRevision = before.revision + 1;
    this.#speed = before.speed;
    this.chores = new Chores(platform.clock, this.#pace);
    timeline.onLogChange = (change) => platform.emit({ event: 'log', change });
  }

  status(): RunStatus {
    const { kind, world, history, tick, revision } = this.timeline;
    const { activity, period = null, threads = 1 } = world.status();
    const nextSeek =
      this.#queuedSeekTick === null ? null : { fromTick: tick, toTick: this.#queuedSeekTick };
    const seek = this.#seek ?? nextSeek;
    return {
      worldId: this.worldId,
      world: kind.name,
      tick,
      epoch: this.#epoch,
      revision: this.#firstRevision + revision,
      playing: this.#playing,
      speed: this.#speed,
      activity,
      period,
      firstTick: history.firstTick,
      lastTick: history.lastTick,
      ticksPerSecond: this.#isRunning() ? this.#pace.ticksPerSecond : 0,
      threads,
      isMachineBusy: this.#platform.pool.coreShare < 1,
      canUndo: history.canUndo,
      canRedo: history.canRedo,
      seeking: seek && {
        toTick: seek.toTick,
        fraction: (tick - seek.fromTick) / Math.max(1, seek.toTick - seek.fromTick),
      },
    };
  }

  setPlaying(playing: boolean): void {
    this.#wasIdle ||= !this.#playing;
    this.#playing = playing;
    this.showSoon();
  }

  setSpeed(speed: Speed): void {
    this.#speed = speed;
    this.#wasIdle = true;
    this.showSoon();
  }

  step(): void {
    this.#playing = false;
    this.#guard(() => this.#advance(this.timeline.tick + 1));
    this.timeline.keepKeyframe();
    this.show();
    this.#scheduleNow();
  }

  look(lens: unknown): void {
    this.timeline.world.look?.(lens);
    this.#hasUnshownChange = true;
    this.#scheduleNow();
  }

  /** Delays the next tick a little after a question, so that an edit based on the answer is not stale. */
  awaitFollowUp(): void {
    if (this.#isRunning() && !this.#mustShow) this.#schedule(FOLLOW_UP_MS);
  }

  /**
   * Notes that a seek is queued, or with null that none is. If it interrupts a long seek, the status
   * says `seeking` throughout, so that the page's controls are not enabled between the two.
   */
  expectSeek(toTick: number | null): void {
    this.#queuedSeekTick = this.#wasShownSeeking ? toTick : null;
  }

  /** Resolves on arrival, or when `endSeek` cuts it short. */
  seek(toTick: number): Promise<void> {
    this.held = null;
    this.#expectNoTick();
    this.timeline.approach(toTick);
    this.#nextSeekFrameMs ??= this.#platform.clock.nowMs() + SEEK_FRAME_EVERY_MS;
    this.#schedule(0);
    return new Promise((onEnd) => {
      this.#seek = { fromTick: this.timeline.tick, toTick, onEnd };
    });
  }

  endSeek(): void {
    if (!this.#seek) return;
    this.#seek.onEnd();
    this.#seek = null;
    this.#epoch++;
    this.#wasIdle = true;
    this.showSoon();
  }

  /** Publishes a frame now, read or not. */
  show(): void {
    const { clock, frames } = this.#platform;
    const startMs = clock.nowMs();
    const status = this.status();
    frames.publish((reserve) => ({ readouts: this.timeline.world.draw(reserve), status }));
    const endMs = clock.nowMs();
    if (!this.#isPolled) this.#platform.emit({ event: 'published' });
    this.#isPolled = isPolled(status);
    this.#wasShownSeeking = this.#seek !== null || this.#queuedSeekTick !== null;
    this.#mustShow = this.#hasUnshownChange = false;
    this.#pace.lastFrame = { endMs, costMs: endMs - startMs, isGapFull: false };
    this.#nextSeekFrameMs = this.#seek ? endMs + SEEK_FRAME_EVERY_MS : null;
  }

  /** Publishes before the next tick, once for all the commands that arrive until then. */
  showSoon(): void {
    this.#mustShow = true;
    this.#scheduleNow();
  }

  dispose(): void {
    this.#cancelSlice?.();
    this.#expectNoTick();
    this.timeline.dispose();
  }

  #runSlice(): void {
    this.#isSliceNext = false;
    if (this.#seek) this.#seekSlice(this.#seek);
    else this.#playSlice();
  }

  #seekSlice({ toTick }: Seek): void {
    const { clock } = this.#platform;
    const isOnItsWay = this.#repeatForSlice(() => {
      this.timeline.keepKeyframe();
      return this.timeline.advance(toTick);
    });
    if (!isOnItsWay) this.endSeek();
    if (!isOnItsWay || clock.nowMs() >= (this.#nextSeekFrameMs ?? 0)) this.show();
    this.#schedule(0);
  }

  /** A tick is shown at the start of the next slice, together with the edits that waited for it. */
  #playSlice(): void {
    const { clock } = this.#platform;
    if (this.timeline.world.status().activity === 'over') this.#playing = false;
    const verdict = this.#frameVerdict();
    if (verdict === 'show') this.show();
    if (verdict === 'wait') {
      this.#schedule(POLL_MS);
      return;
    }
    if (!this.#isRunning()) {
      this.#wasIdle = true;
      this.#expectNoTick();
      if (this.timeline.needsRetrace) this.#retraceSlice();
      else this.#prepareAfterRest();
      return;
    }
    if (this.#wasIdle) this.#pace.restart(clock.nowMs());
    this.#wasIdle = false;

    const tickBefore = this.timeline.tick;
    const hadUpkeep = this.#guard(() => this.#runDueTicks()) ?? false;
    const hasTicked = this.timeline.tick !== tickBefore;
    this.#hasUnshownChange ||= hasTicked;
    this.chores.nextTickMs = this.#pace.startMs(this.#currentSchedule());
    if (hasTicked) this.chores.afterTick(hadUpkeep, () => this.timeline.keepKeyframe());
    if (!this.#isRunning()) this.showSoon();
    else if (hasTicked) this.#schedule(0);
    else this.#schedule(Math.max(0, this.#nextSliceMs() - clock.nowMs()));
  }

  /** Replays the last tick to explain it. It shows its progress, unless drawing would end the replay. */
  #retraceSlice(): void {
    const hasMore = this.#repeatForSlice(() => this.timeline.retrace());
    const isFrameDue =
      this.#platform.clock.nowMs() >= this.#pace.lastFrame.endMs + SEEK_FRAME_EVERY_MS;
    if (!hasMore || (isFrameDue && !this.timeline.isInPast)) this.show();
    if (hasMore) this.#schedule(0, () => this.#retraceSlice());
    else this.#prepareAfterRest();
  }

  #prepareAfterRest(): void {
    if (this.timeline.needsPreparing) this.#schedule(REST_MS, () => this.#prepareSlice());
  }

  /**
   * It waits for any save, since each of a save's many slices would otherwise wait for a replayed
   * tick.
   */
  #prepareSlice(): void {
    if (!this.chores.isIdle) {
      this.#schedule(REST_MS, () => this.#prepareSlice());
    } else if (this.#repeatForSlice(() => this.timeline.prepare())) {
      // A question ends the replay without cancelling this callback, so check, and rest again if so.
      const goOn = (): void =>
        this.timeline.isInPast ? this.#prepareSlice() : this.#prepareAfterRest();
      this.#schedule(0, goOn);
    }
  }

  /** Calls `takeStep` until it returns false or the slice is over. Returns whether steps are left. */
  #repeatForSlice(takeStep: () => boolean): boolean {
    const { clock } = this.#platform;
    const endMs = clock.nowMs() + SLICE_MS;
    const run = (): boolean => {
      while (takeStep()) if (clock.nowMs() >= endMs) return true;
      return false;
    };
    return this.#guard(run) ?? false;
  }

  #expectNoTick(): void {
    this.chores.nextTickMs = Infinity;
    this.chores.release();
  }

  #frameVerdict(): ReturnType<Pace['decide']> {
    if (this.#mustShow) return 'show';
    if (!this.#hasUnshownChange) return 'skip';
    if (!this.#isRunning()) return 'show';
    const { clock, frames } = this.#platform;
    return this.#pace.decide(this.#currentSchedule(), clock.nowMs(), frames.unread);
  }

  /** When the next tick is due, or before that, when a frame that was held back may be shown. */
  #nextSliceMs(): number {
    const dueMs = this.chores.nextTickMs;
    const gapEndMs = this.#pace.lastFrame.endMs + this.#currentSchedule().gapMs;
    const isHeldBack = this.#hasUnshownChange && gapEndMs > this.#platform.clock.nowMs();
    return isHeldBack ? Math.min(dueMs, gapEndMs) : dueMs;
  }

  /** Returns whether the last tick had upkeep, such as a rebuild, that took a slice or more. */
  #runDueTicks(): boolean {
    const { timeline } = this;
    let hadUpkeep = false;
    let nowMs = this.#platform.clock.nowMs();
    const endMs = nowMs + SLICE_MS;
    while (nowMs < endMs && this.#isRunning()) {
      const next = this.#currentSchedule();
      if (nowMs < this.#pace.startMs(next)) break;
      const skipsFrozen = next.intervalMs === 0 && timeline.world.status().activity === 'frozen';
      this.#advance(skipsFrozen ? timeline.history.lastTick : timeline.tick + 1);
      const costMs = this.#platform.clock.nowMs() - nowMs;
      nowMs += costMs;
      this.#pace.countTick(next, nowMs, costMs);
      hadUpkeep = next.upkeep !== undefined && costMs >= SLICE_MS;
      if (this.#pace.showsEveryTick(this.#currentSchedule())) break;
    }
    return hadUpkeep;
  }

  #advance(toTick: number): void {
    const { timeline } = this;
    const endsReplay = toTick === timeline.history.lastTick;
    if (timeline.advance(toTick) && this.held) repeatHeld(this.held, timeline);
    if (endsReplay && timeline.world.status().isPlayedByHand) this.#playing = false;
  }

  #isRunning(): boolean {
    const { world, tick, history } = this.timeline;
    const { activity } = world.status();
    return isRunning({ playing: this.#playing, activity, tick, lastTick: history.lastTick });
  }

  #currentSchedule(): Schedule {
    const { ticksPerSecond, upkeep, frameGapMs: gapMs = 0 } = this.timeline.world.status();
    const wantedMs = this.#speed === 'full' ? 0 : 1000 / (this.#speed * ticksPerSecond);
    const intervalMs = Math.max(wantedMs, this.held ? HELD_TICK_MS : 0);
    return { intervalMs, upkeep, gapMs, coreShare: this.#platform.pool.coreShare };
  }

  /** An `idleSlice` runs in place of the usual one, unless a command comes first and cancels it. */
  #schedule(delayMs: number, idleSlice?: () => void): void {
    this.#cancelSlice?.();
    this.#cancelSlice = this.#platform.clock.schedule(
      idleSlice ?? (() => this.#runSlice()),
      delayMs,
    );
    this.#isSliceNext = delayMs === 0 && !idleSlice;
  }

  /** Scheduling anew for each of a stream of commands would put the next slice off for ever. */
  #scheduleNow(): void {
    if (!this.#isSliceNext) this.#schedule(0);
  }

  /** A world may refuse to run a tick, such as one past a limit. It then pauses before that tick. */
  #guard<Value>(runTicks: () => Value): Value | undefined {
    try {
      return runTicks();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#platform.emit({ event: 'notice', message: error.reason });
      this.#playing = false;
      this.timeline.recover();
      return undefined;
    }
  }
}

/** If the world declines the latest command, it is given the last one that it accepted. */
function repeatHeld(held: HeldEdit, timeline: Timeline): void {
  const isMade = (command: unknown): boolean => timeline.edit(command, held.gesture).ok;
  if (isMade(held.wanted)) {
    held.accepted = held.wanted;
  } else if (held.accepted === held.wanted || !isMade(held.accepted)) {
    const checked = parseCommand(timeline.kind, held.accepted);
    if (checked.ok) timeline.world.insistOn?.(checked.value).forEach(isMade);
  }
}
