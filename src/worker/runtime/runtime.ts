import type { FrameSink } from '#shared/frame-layout.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_TICK } from '#shared/limits.ts';
import type {
  Opened,
  Origin,
  Remains,
  SendOptions,
  Series,
  Simulation,
  Speed,
  WorkerEvent,
} from '#shared/protocol.ts';
import { writeSession } from '#shared/session/format.ts';
import type { Result, WorldTypes } from '#shared/world-types.ts';
import type { Pool } from '#worker/threads/pool.ts';
import type { Clock } from './clock.ts';
import { CommandQueue } from './command-queue.ts';
import { runInTurns } from './jobs.ts';
import { Loop, type Carried } from './loop.ts';
import { toSeries } from './measurements.ts';
import { openTimeline } from './open-world.ts';
import type { Host, WorldKind } from './world.ts';

/** All that the runtime needs from a browser or from Node. */
export interface Platform {
  clock: Clock;
  pool: Pool;
  frames: FrameSink;
  emit(event: WorkerEvent): void;
  keyframeBudgetBytes?: number;
}

const NO_WORLD = { ok: false, reason: 'No world is open.' } as const;

/** The simulation behind the protocol: one open world, and the queue of calls to it. */
export class Runtime implements Simulation {
  readonly #kinds: readonly WorldKind<WorldTypes>[];
  readonly #platform: Platform;
  readonly #queue: CommandQueue;
  /** Saves are written in order while the world goes on. Only opening another waits for them. */
  readonly #saves: CommandQueue;
  #loop: Loop | null = null;
  #carried: Carried = { epoch: 0, revision: 0, speed: 1 };
  /** How many calls that end a seek are in the queue. */
  #interruptions = 0;

  constructor(kinds: readonly WorldKind<WorldTypes>[], platform: Platform) {
    this.#kinds = kinds;
    this.#platform = platform;
    const yieldToHost = (next: () => void): void => void platform.clock.schedule(next, 0);
    this.#queue = new CommandQueue(yieldToHost);
    this.#saves = new CommandQueue(yieldToHost);
  }

  create(world: string, setup: unknown): Promise<Result<Opened>> {
    return this.#replaceWorld({ world, setup });
  }

  load(fileName: string, bytes: Uint8Array): Promise<Result<Opened>> {
    return this.#replaceWorld({ fileName, bytes });
  }

  async save(): Promise<Uint8Array<ArrayBuffer>> {
    const { file } = await this.#queue.run(() => {
      this.#platform.emit({ event: 'saving' });
      if (!this.#loop) throw new InputError(NO_WORLD.reason);
      const steps = writeSession(this.#loop.timeline.toSession());
      // A bare promise would hold up the calls behind this one.
      return { file: this.#saves.run(() => runInTurns(steps, this.#platform.clock)) };
    });
    return file;
  }

  play(): Promise<void> {
    return this.#withLoop((loop) => loop.setPlaying(true));
  }

  pause(): Promise<void> {
    return this.#interrupt(() => {
      this.#loop?.setPlaying(false);
      this.#loop?.show();
    });
  }

  setSpeed(speed: Speed): Promise<void> {
    return this.#queue.run(() => {
      if (speed !== 'full' && !(speed > 0)) throw new RangeError('A speed is above zero.');
      this.#carried.speed = speed;
      this.#loop?.setSpeed(speed);
    });
  }

  step(): Promise<void> {
    return this.#withLoop((loop) => loop.step());
  }

  stepBack(): Promise<void> {
    return this.#withLoop((loop) => {
      loop.setPlaying(false);
      return this.#travel(loop, loop.timeline.tick - 1);
    });
  }

  seek(tick: number): Promise<void> {
    return this.#interrupt(() => {
      const loop = this.#loop;
      loop?.setPlaying(false);
      // A scrubber sends seeks faster than a large world can be restored.
      const isSuperseded = this.#interruptions > 0;
      return loop && !isSuperseded && Number.isFinite(tick) ? this.#travel(loop, tick) : undefined;
    });
  }

  send(command: unknown, { epoch, gesture }: SendOptions = {}): Promise<Result> {
    return this.#queue.run(() => {
      const loop = this.#loop;
      if (!loop) return NO_WORLD;
      if (epoch !== undefined && epoch !== loop.status().epoch) {
        return { ok: false, reason: 'The world changed before that edit arrived.' };
      }
      const result = loop.timeline.edit(command, gesture);
      if (result.ok) loop.showSoon();
      return result;
    });
  }

  undo(): Promise<void> {
    return this.#withLoop((loop) => this.#travel(loop, loop.timeline.history.undo()));
  }

  redo(): Promise<void> {
    return this.#withLoop((loop) => this.#travel(loop, loop.timeline.history.redo()));
  }

  look(lens: unknown): Promise<void> {
    return this.#withLoop((loop) => {
      loop.timeline.world.look?.(lens);
      loop.showSoon();
    });
  }

  ask(name: string, request: unknown): Promise<Result<unknown>> {
    return this.#queue.run(() => {
      const answer = this.#loop?.timeline.world.questions?.[name];
      if (!answer) return { ok: false, reason: `The open world cannot answer "${name}".` };
      return attempt(() => answer(request));
    });
  }

  series(): Promise<Series> {
    return this.#queue.run(() => this.#loop?.timeline.series() ?? toSeries([]));
  }

  /** See `WorkerControl`. */
  resume({ origin, change, lens, status }: Remains): Promise<Result<Opened>> {
    return this.#interrupt(async () => {
      this.#carried = status;
      let arrival: Promise<void> | undefined;
      const opened = this.#open(origin, (loop) => {
        if (lens !== undefined) loop.timeline.world.look?.(lens);
        loop.timeline.history.amend(change, status.lastTick);
        arrival = this.#travel(loop, status.tick);
      });
      await arrival;
      return opened;
    });
  }

  #replaceWorld(origin: Origin): Promise<Result<Opened>> {
    return this.#interrupt(() => this.#saves.run(() => this.#open(origin, (loop) => loop.show())));
  }

  #open(origin: Origin, begin: (loop: Loop) => void): Result<Opened> {
    const platform = this.#platform;
    const warnings: string[] = [];
    let warn = (message: string): void => void warnings.push(message);
    const host: Host = {
      pool: platform.pool,
      progress: (label, fraction) => platform.emit({ event: 'progress', label, fraction }),
      warn: (message) => warn(message),
    };
    const made = attempt(() =>
      openTimeline(this.#kinds, origin, host, {
        nowMs: () => platform.clock.nowMs(),
        onLogChange: (change) => platform.emit({ event: 'log', change }),
        keyframeBudgetBytes: platform.keyframeBudgetBytes,
      }),
    );
    if (!made.ok) return made;

    const notify = (message: string): void => platform.emit({ event: 'notice', message });
    warn = notify;
    const before = this.#loop?.status() ?? this.#carried;
    this.#loop?.dispose();
    this.#loop = new Loop(made.value, { ...platform, notify }, before);
    begin(this.#loop);
    return { ok: true, value: { world: made.value.kind.name, warnings } };
  }

  #withLoop(job: (loop: Loop) => Promise<void> | void): Promise<void> {
    return this.#queue.run(() => (this.#loop ? job(this.#loop) : undefined));
  }

  /** Queues a job that ends the seek under way, and does not wait for the seeks ahead of it. */
  #interrupt<Value>(job: () => Value | Promise<Value>): Promise<Value> {
    this.#interruptions++;
    this.#loop?.endSeek();
    return this.#queue.run(() => {
      this.#interruptions--;
      return job();
    });
  }

  #travel(loop: Loop, tick: number | null): Promise<void> | undefined {
    if (tick === null) return undefined;
    const { firstTick } = loop.timeline.history;
    const arrival = loop.seek(Math.min(Math.max(Math.floor(tick), firstTick), MAX_TICK));
    if (this.#interruptions > 0) loop.endSeek();
    return arrival;
  }
}

/** A user's mistake and a lack of memory are refusals. Anything else is a bug, and is thrown. */
function attempt<Value>(work: () => Value): Result<Value> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    if (error instanceof InputError) return { ok: false, reason: error.message };
    if (error instanceof RangeError && /alloc|memory/i.test(error.message)) {
      return { ok: false, reason: 'There is not enough memory for that.' };
    }
    throw error;
  }
}
