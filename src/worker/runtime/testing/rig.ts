import { sayMessage } from '#messages/say.ts';
import { FrameRingReader, FrameRingWriter } from '#shared/frame-ring.ts';
import { NO_WORLD } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import { Pool } from '#worker/threads/pool.ts';
import { Runtime } from '../runtime.ts';
import { ManualClock } from './manual-clock.ts';

/**
 * The real runtime and ring on one thread, under a manual clock on which a tick takes `tickMs`,
 * which may be a function of the number of ticks run before it, and a snapshot `snapshotMs`.
 * `rig.start('seek', 5)` makes a call to the open world, and `rig.call` also runs the clock until it
 * is answered.
 */
export class Rig {
  clock = new ManualClock();
  notices = [];
  jobProgress = [];
  worldId = NO_WORLD;
  steps = 0;
  draws = 0;
  /** How often the page has been told of a frame. */
  wakeUps = 0;
  /** The world that is open. */
  world = null;
  #reader = null;
  #frame = null;

  constructor(kinds, options = {}) {
    const { pool = new Pool(), keyframeBudgetBytes, onLogChange, onSaving } = options;
    const watchedKinds = kinds.map((kind) => ({
      ...kind,
      create: (...input) => this.#watch(kind.create(...input), options),
      open: (...input) => this.#watch(kind.open(...input), options),
    }));
    this.runtime = new Runtime(watchedKinds, {
      clock: this.clock,
      pool,
      frames: new FrameRingWriter((ring) => (this.#reader = new FrameRingReader(ring))),
      emit: (message) => {
        if (message.event === 'published') this.wakeUps++;
        if (message.event === 'notice') this.notices.push(message.message);
        if (message.event === 'jobProgress') this.jobProgress.push(message.fraction);
        if (message.event === 'saving') onSaving?.();
        if (message.event === 'log') onLogChange?.(structuredClone(message.change));
      },
      keyframeBudgetBytes,
    });
  }

  call(method, ...input) {
    return this.clock.settle(this.start(method, ...input));
  }

  /** `open`, `create` and `load` prepare a world and activate it. */
  start(method, ...input) {
    if (method === 'open') return this.#open(...input);
    if (method === 'create') return this.#open({ world: input[0], setup: input[1] });
    if (method === 'load') return this.#open({ fileName: input[0], bytes: input[1] });
    if (method !== 'recover') return this.runtime[method](this.worldId, ...input);
    this.worldId = input[0].status.worldId;
    return this.runtime.recover(...input);
  }

  recordFrame(jobId) {
    return this.clock.settle(this.runtime.recordFrame(jobId));
  }

  /** All the frames of a recording. While `onFrame` runs, `world` is the copy. */
  async record(request, onFrame) {
    const jobId = -1;
    const frames = [];
    valueOf(this.start('startRecording', jobId, { pace: 1, ...request }));
    while (!frames.at(-1)?.isLast) {
      frames.push(valueOf(await this.recordFrame(jobId)));
      onFrame?.(frames.at(-1));
    }
    this.runtime.cancelJob(jobId);
    return frames;
  }

  async #open(origin, changes) {
    const prepared = await this.runtime.prepare(origin, changes);
    if (!prepared.ok) return prepared;
    await this.runtime.activate(prepared.value.worldId);
    this.worldId = prepared.value.worldId;
    return prepared;
  }

  /** The latest frame, read as the page reads it. */
  get frame() {
    this.#frame = this.#reader?.take() ?? this.#frame;
    return this.#frame;
  }

  get status() {
    return this.frame.status;
  }

  #watch(world, { tickMs = 1, snapshotMs = 0 }) {
    const snapshot = world.snapshot.bind(world);
    const step = world.step.bind(world);
    const draw = world.draw.bind(world);
    world.step = () => {
      this.clock.timeMs += typeof tickMs === 'function' ? tickMs(this.steps) : tickMs;
      this.steps++;
      step();
    };
    world.snapshot = () => {
      this.clock.timeMs += snapshotMs;
      return snapshot();
    };
    world.draw = (reserve) => {
      this.draws++;
      this.world = world;
      return draw(reserve);
    };
    return world;
  }
}

/** A host for a world that runs outside any runtime. */
export function plainHost() {
  return { pool: new Pool(), progress: () => undefined, warn: () => undefined };
}

/** A world from its saved state. */
export function loadWorld(kind, bytes) {
  const snapshot = kind.readState(bytes);
  return kind.open(snapshot, plainHost(), snapshot);
}

/** Why a call was declined, in words. It is undefined for a call that succeeded. */
export function refusalOf(result) {
  return result.ok ? undefined : sayMessage(result.reason);
}
