import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_TICK } from '#shared/limits.ts';
import {
  NO_WORLD,
  type GuardedSendOptions,
  type LogChange,
  type Origin,
  type Prepared,
  type RecordedFrame,
  type RecordingRequest,
  type RecoveryPoint,
  type SendOptions,
  type Series,
  type Speed,
  type WorkerCalls,
  type WorldId,
  type WorldTypes,
} from '#shared/protocol.ts';
import { OK, asRefusal, asResult, type Result } from '#shared/result.ts';
import type { Steps } from '#shared/steps.ts';
import { Loop, type CarriedStatus, type Platform } from './loop.ts';
import { openWorld, repeatChanges } from './open-world.ts';
import { startRecording, type Recording } from './recording.ts';
import { CommandQueue, runSlice } from './scheduling.ts';
import { Timeline } from './timeline.ts';
import type { Host, WorldKind } from './world.ts';

/** The most that a command waits for a job, unless one step of it takes longer. */
const JOB_SLICE_MS = 15;

type LoopCall = (loop: Loop) => Promise<void> | void;

interface Built {
  worldId: WorldId;
  timeline: Timeline;
  warnings: Message[];
  /** The tick of the last change that was repeated on top of its origin, if any was. */
  changedTick: number | null;
}

/**
 * Answers the page's calls, which `shared/protocol.ts` describes. It has one open world, whose `Loop`
 * runs the ticks and whose `Timeline` keeps the history. Calls run in order, between ticks.
 */
export class Runtime implements WorkerCalls {
  readonly #kinds: readonly WorldKind<WorldTypes>[];
  readonly #platform: Platform;
  readonly #queue: CommandQueue;
  /** Saves are written in order while the world goes on. */
  readonly #saves: CommandQueue;
  /** The open world's jobs, by the page's ids for them. A recording lasts from one call to the next. */
  readonly #jobs = new Map<number, { recording?: Recording }>();
  #loop: Loop | undefined;
  #prepared: Built | undefined;
  #lastWorldId = NO_WORLD;
  /** How many calls that end a seek are in the queue. */
  #interruptions = 0;

  constructor(kinds: readonly WorldKind<WorldTypes>[], platform: Platform) {
    this.#kinds = kinds;
    this.#platform = platform;
    this.#queue = new CommandQueue(platform.clock);
    this.#saves = new CommandQueue(platform.clock);
  }

  flush(): Promise<void> {
    return this.#interrupt(() => undefined);
  }

  /** It waits for any saves, so that a large file and a large world are not built at once. */
  prepare(origin: Origin, changes: readonly LogChange[] = []): Promise<Result<Prepared>> {
    const build = (): Result<Prepared> => {
      this.#dropPrepared();
      const built = this.#build(++this.#lastWorldId, origin, changes);
      if (!built.ok) return built;
      this.#prepared = built.value;
      const { worldId, timeline, warnings } = built.value;
      return { ok: true, value: { worldId, world: timeline.kind.name, warnings } };
    };
    return this.#interrupt(() => this.#saves.run(build));
  }

  activate(worldId: WorldId): Promise<Result> {
    return this.#interrupt(() => {
      if (this.#prepared?.worldId !== worldId) {
        return { ok: false, reason: message('world.lostWhileOpening') };
      }
      const before = this.#loop?.status() ?? { epoch: 0, revision: 0, speed: 1 };
      const { timeline, changedTick } = this.#prepared;
      const loop = this.#replaceLoop(worldId, timeline, before);
      this.#prepared = undefined;
      const arrival = this.#seekTo(loop, changedTick);
      // Later calls wait for the seek, but the reply does not, so that the page can show its progress.
      if (arrival) void this.#queue.run(() => arrival);
      else loop.show();
      return OK;
    });
  }

  discardPrepared(): Promise<void> {
    return this.#queue.run(() => this.#dropPrepared());
  }

  recover({ origin, changes, lens, status }: RecoveryPoint): Promise<Result> {
    // Even if it cannot be rebuilt, the page still holds its id, which no other world may take.
    this.#lastWorldId = status.worldId;
    return this.#interrupt(async () => {
      const built = this.#build(status.worldId, origin, changes);
      if (!built.ok) return built;
      const { timeline } = built.value;
      if (lens !== undefined) timeline.world.look?.(lens);
      timeline.history.lastTick = Math.max(timeline.history.lastTick, status.lastTick);
      await this.#seekTo(this.#replaceLoop(status.worldId, timeline, status), status.tick);
      return OK;
    });
  }

  async save(worldId: WorldId): Promise<Uint8Array<ArrayBuffer>> {
    const { file } = await this.#queue.run(async () => {
      const { chores, timeline } = this.#requireLoop(worldId);
      await chores.room();
      this.#platform.emit({ event: 'saving' });
      const steps = timeline.save();
      // The promise is wrapped in an object, so that the queue does not wait for the writing.
      return { file: this.#saves.run(() => chores.runInSlices(steps)) };
    });
    return file;
  }

  play(worldId: WorldId): Promise<void> {
    return this.#queue.run(() => this.#loopOf(worldId)?.setPlaying(true));
  }

  pause(worldId: WorldId): Promise<void> {
    return this.#interruptWorld(worldId, (loop) => {
      loop.setPlaying(false);
      loop.show();
    });
  }

  setSpeed(worldId: WorldId, speed: Speed): Promise<void> {
    return this.#queue.run(() => {
      if (speed !== 'full' && !(speed > 0)) throw new RangeError('A speed is above zero.');
      this.#loopOf(worldId)?.setSpeed(speed);
    });
  }

  step(worldId: WorldId): Promise<void> {
    return this.#queue.run(() => this.#loopOf(worldId)?.step());
  }

  stepBack(worldId: WorldId): Promise<void> {
    return this.#withLoop(worldId, (loop) => {
      loop.setPlaying(false);
      return this.#seekForUser(loop, loop.timeline.tick - 1);
    });
  }

  seek(worldId: WorldId, tick: number): Promise<void> {
    this.#loopOf(worldId)?.expectSeek(tick);
    return this.#interruptWorld(worldId, (loop) => {
      loop.expectSeek(null);
      loop.setPlaying(false);
      // A scrubber sends seeks faster than a large world can be restored.
      const isSuperseded = this.#interruptions > 0;
      return !isSuperseded && Number.isFinite(tick) ? this.#seekForUser(loop, tick) : undefined;
    });
  }

  send(
    worldId: WorldId,
    command: unknown,
    options: GuardedSendOptions = {},
  ): Promise<Result<unknown>> {
    const { epoch, gesture, keepsFuture } = options;
    this.#loop?.chores.release();
    return this.#queue.run(() => {
      const loop = this.#loopOf(worldId);
      if (!loop) return { ok: false, reason: this.#whyStale() };
      if (epoch !== undefined && epoch !== loop.status().epoch) {
        return { ok: false, reason: message('edit.tooLate') };
      }
      if (keepsFuture && loop.timeline.tick < loop.timeline.history.lastTick) {
        return { ok: false, reason: message('edit.futureAhead') };
      }
      const result = loop.timeline.edit(command, gesture);
      if (loop.held && loop.held.gesture === gesture) {
        loop.held.wanted = command;
        if (result.ok) loop.held.accepted = command;
      }
      if (result.ok) loop.showSoon();
      return result;
    });
  }

  hold(
    worldId: WorldId,
    command: unknown,
    { epoch, gesture }: Required<SendOptions>,
  ): Promise<void> {
    return this.#withLoop(worldId, (loop) => {
      if (epoch !== loop.status().epoch) return;
      loop.held = { gesture, wanted: command, accepted: command };
    });
  }

  letGo(worldId: WorldId): Promise<void> {
    return this.#withLoop(worldId, (loop) => {
      loop.held = null;
    });
  }

  undo(worldId: WorldId): Promise<void> {
    return this.#withLoop(worldId, (loop) => this.#seekForUser(loop, loop.timeline.history.undo()));
  }

  redo(worldId: WorldId): Promise<void> {
    return this.#withLoop(worldId, (loop) => this.#seekForUser(loop, loop.timeline.history.redo()));
  }

  look(worldId: WorldId, lens: unknown): Promise<void> {
    this.#loopOf(worldId)?.look(lens);
    return Promise.resolve();
  }

  ask(worldId: WorldId, name: string, request: unknown): Promise<Result<unknown>> {
    return this.#queue.run(() =>
      asResult(() => {
        const loop = this.#requireLoop(worldId);
        const answer = named(loop.timeline.world.questions, name)(request, loop.timeline.when);
        loop.awaitFollowUp();
        return answer;
      }),
    );
  }

  series(worldId: WorldId): Promise<Series> {
    return this.#queue.run(() => this.#requireLoop(worldId).timeline.series());
  }

  /** A job does not change the open world's state, so it need not wait in the queue. */
  runJob(worldId: WorldId, jobId: number, name: string, input: unknown): Promise<Result<unknown>> {
    this.#jobs.set(jobId, {});
    const start = (): Steps<unknown> => {
      const { world, when } = this.#requireLoop(worldId).timeline;
      return named(world.jobs, name)(input, when);
    };
    return this.#runSteps(jobId, start).finally(() => this.#jobs.delete(jobId));
  }

  startRecording(worldId: WorldId, jobId: number, request: RecordingRequest): Result {
    return asResult(() => {
      const { timeline } = this.#requireLoop(worldId);
      this.#jobs.set(jobId, { recording: startRecording(timeline, request, this.#hostFor([])) });
      return undefined;
    });
  }

  recordFrame(jobId: number): Promise<Result<RecordedFrame>> {
    return this.#runSteps(jobId, () => {
      const recording = this.#jobs.get(jobId)?.recording;
      if (!recording) throw new InputError(message('job.cancelled'));
      return recording.nextFrame();
    });
  }

  cancelJob(jobId: number): void {
    this.#jobs.get(jobId)?.recording?.dispose();
    this.#jobs.delete(jobId);
  }

  /** For the host: publishes a frame, because the status has changed in a way that no call caused. */
  republish(): void {
    this.#loop?.showSoon();
  }

  /**
   * Runs a job in slices, with ticks and commands in between. The first slice runs at once. A job
   * that is cancelled is unwound, so that it frees what it holds.
   */
  async #runSteps<Value>(jobId: number, start: () => Steps<Value>): Promise<Result<Value>> {
    const { clock } = this.#platform;
    try {
      const steps = start();
      for (;;) {
        if (!this.#jobs.has(jobId)) steps.throw(new InputError(message('job.cancelled')));
        const { done, value } = runSlice(steps, clock, clock.nowMs() + JOB_SLICE_MS);
        if (done) return { ok: true, value };
        if (value !== undefined)
          this.#platform.emit({ event: 'jobProgress', jobId, fraction: value });
        await new Promise<void>((resume) => clock.schedule(resume, 0));
      }
    } catch (error) {
      return asRefusal(error);
    }
  }

  /** The one place where a call meant for another world than the open one is dropped. */
  #loopOf(worldId: WorldId): Loop | undefined {
    return this.#loop?.worldId === worldId ? this.#loop : undefined;
  }

  #requireLoop(worldId: WorldId): Loop {
    const loop = this.#loopOf(worldId);
    if (!loop) throw new InputError(this.#whyStale());
    return loop;
  }

  #whyStale(): Message {
    return message(this.#loop ? 'world.replaced' : 'world.noneOpen');
  }

  #withLoop(worldId: WorldId, call: LoopCall): Promise<void> {
    return this.#queue.run(() => this.#ifOpen(worldId, call));
  }

  #ifOpen(worldId: WorldId, call: LoopCall): Promise<void> | void {
    const loop = this.#loopOf(worldId);
    return loop && call(loop);
  }

  #interruptWorld(worldId: WorldId, call: LoopCall): Promise<void> {
    if (!this.#loopOf(worldId)) return Promise.resolve();
    return this.#interrupt(() => this.#ifOpen(worldId, call));
  }

  /** Queues a call, and cuts short both the seek under way and any that are queued ahead of it. */
  #interrupt<Value>(call: () => Value | Promise<Value>): Promise<Value> {
    this.#interruptions++;
    this.#loop?.endSeek();
    this.#loop?.chores.release();
    return this.#queue.run(() => {
      this.#interruptions--;
      return call();
    });
  }

  /** A seek that the user asked for. Unlike reopening, it replays an older file's unverified state. */
  #seekForUser(loop: Loop, tick: number | null): Promise<void> | undefined {
    if (tick !== null) loop.timeline.dropUnverified();
    return this.#seekTo(loop, tick);
  }

  #seekTo(loop: Loop, tick: number | null): Promise<void> | undefined {
    if (tick === null) return undefined;
    const { firstTick } = loop.timeline.history;
    const arrival = loop.seek(Math.min(Math.max(Math.floor(tick), firstTick), MAX_TICK));
    if (this.#interruptions > 0) loop.endSeek();
    return arrival;
  }

  /** `#hostFor` makes the host's callbacks, since a closure made here would keep `origin`'s bytes alive. */
  #build(worldId: WorldId, origin: Origin, changes: readonly LogChange[]): Result<Built> {
    const warnings: Message[] = [];
    return asResult(() => {
      const host = this.#hostFor(warnings);
      const opened = openWorld(this.#kinds, origin, host);
      const timeline = new Timeline(opened, host, this.#platform.keyframeBudgetBytes);
      return { worldId, timeline, warnings, changedTick: repeatChanges(timeline, changes, host) };
    });
  }

  #hostFor(warnings: Message[]): Host {
    const platform = this.#platform;
    return {
      pool: platform.pool,
      progress: (label, fraction) => platform.emit({ event: 'progress', label, fraction }),
      warn: (message) => void warnings.push(message),
      nowMs: () => platform.clock.nowMs(),
    };
  }

  #replaceLoop(worldId: WorldId, timeline: Timeline, before: CarriedStatus): Loop {
    for (const jobId of this.#jobs.keys()) this.cancelJob(jobId);
    this.#loop?.dispose();
    this.#loop = new Loop(worldId, timeline, this.#platform, before);
    return this.#loop;
  }

  #dropPrepared(): void {
    this.#prepared?.timeline.dispose();
    this.#prepared = undefined;
  }
}

function named<Handler>(handlers: Record<string, Handler> | undefined, name: string): Handler {
  const handler = handlers?.[name];
  if (!handler) throw new InputError(message('world.cannotAnswer', name));
  return handler;
}
