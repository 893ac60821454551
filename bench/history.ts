/** What the timeline costs: in memory, in the time of a step back, and in a running world's rate. */
import { setTimeout as delay } from 'node:timers/promises';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import type { Arena } from '#shared/cells/scene.ts';
import type { CellLens, CellSetup } from '#shared/cells/types.ts';
import { FrameRingReader, FrameRingWriter } from '#shared/frame-ring.ts';
import { KEYFRAME_BUDGET_BYTES, MAX_CELLS } from '#shared/limits.ts';
import type { WorldId } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { saveIntervalMs } from '#ui/autosave/save-interval.ts';
import { cells } from '#worker/cells/world.ts';
import type { Clock } from '#worker/runtime/clock.ts';
import { openTimeline } from '#worker/runtime/open-world.ts';
import { Runtime } from '#worker/runtime/runtime.ts';
import type { WorldKind } from '#worker/runtime/world.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const RUN_MS = 12_000;
const CANCEL_AFTER_MS = 100;
const CHART_EVERY_MS = 500;
const FRAME_EVERY_MS = 1000 / 60;

const pool = createNodePool(console.warn);
/** The time spent in the pool's passes so far. */
let passesMs = 0;
pool.onPass = ({ elapsedMs }) => (passesMs += elapsedMs);

const clock: Clock = {
  nowMs: () => performance.now(),
  schedule(callback, delayMs) {
    if (delayMs > 0) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    }
    const immediate = setImmediate(callback);
    return () => clearImmediate(immediate);
  },
};

export async function run(): Promise<void> {
  const large = namedScene('churn', 100_000);
  const printSeeking = startTable(
    ...['cells', 'ticks', 'keyframes MB', 'budget MB', 'step back: median ms', 'slowest ms'],
  );
  printSeeking(100_000, ...measureSeeking(large, RUN_MS, 40));
  printSeeking(MAX_CELLS, ...measureSeeking(namedScene('churn', MAX_CELLS), 40_000, 8));

  console.log('\nAt full speed, with keyframes, the chart and autosave:\n');
  const printRow = startTable(
    ...[
      'world',
      'ticks/s',
      'history and waiting %',
      'frames %',
      'one frame ms',
      'frames on one thread %',
    ],
    ...['save ms', 'save MB', 'cancel a seek ms'],
  );
  printRow('churn 100,000', ...(await measureRunning(large)));
  printRow('churn 1,000,000', ...(await measureRunning(namedScene('churn', 1_000_000))));
  const loom = generateArena({ pattern: 'loom', seed: 2, cells: 1_000_000 });
  printRow('loom 1,000,000', ...(await measureRunning(loom)));
  pool.stop();
}

function asFile(arena: Arena): CellSetup {
  return { from: 'file', name: 'scene', bytes: new TextEncoder().encode(writeScene(arena)) };
}

/** The whole world, as large as the page fits it to a window of 1440 × 900. */
function fittedLens({ width, height }: Arena): CellLens {
  const grey = [128, 128, 128] as const;
  const viewpoint = {
    box: { minX: 0, minY: 0, maxX: width, maxY: height },
    pxPerMetre: Math.min(1054 / width, 710 / height),
    inks: [grey, grey, grey, grey],
    floor: grey,
  };
  return { index: 'kd', indexBoxes: null, inspectedId: null, viewpoint };
}

function measureSeeking(arena: Arena, runMs: number, stepsBack: number): number[] {
  const setup = asFile(arena);
  const host = { pool, progress: () => undefined, warn: () => undefined };
  const timeline = openTimeline([cells], { world: cells.name, setup }, host, clock);
  let peakBytes = 0;
  for (const endMs = performance.now() + runMs; performance.now() < endMs;) {
    timeline.step();
    peakBytes = Math.max(peakBytes, timeline.keyframes.byteLength);
  }

  const ticks = timeline.tick;
  const timesMs = Float64Array.from({ length: stepsBack }, () => {
    const startMs = performance.now();
    const toTick = timeline.tick - 1;
    timeline.approach(toTick);
    while (timeline.advance(toTick));
    return performance.now() - startMs;
  }).sort();
  timeline.world.dispose?.();

  const memoryMb = [peakBytes / 1e6, KEYFRAME_BUDGET_BYTES / 1e6];
  return [ticks, ...memoryMb, timesMs[stepsBack / 2], timesMs[stepsBack - 1]];
}

/** Time that goes neither to ticks nor to frames goes to history, or to waiting for the display. */
async function measureRunning(arena: Arena): Promise<number[]> {
  const setup = asFile(arena);
  const spent = nothingSpent();
  let reader: FrameRingReader | undefined;
  const frames = new FrameRingWriter((ring) => (reader = new FrameRingReader(ring)));
  const runtime = new Runtime([timed(spent)], { clock, pool, frames, emit: () => undefined });
  const { worldId } = valueOf(await runtime.prepare({ world: cells.name, setup }));
  await runtime.activate(worldId);
  await runtime.setSpeed(worldId, 'full');
  await runtime.look(worldId, fittedLens(arena));
  await runtime.save(worldId);
  Object.assign(spent, nothingSpent());

  const timers = [
    setInterval(() => reader?.take(), FRAME_EVERY_MS),
    setInterval(() => void runtime.series(worldId), CHART_EVERY_MS),
  ];
  const startMs = performance.now();
  await runtime.play(worldId);
  const save = await autosaveFor(runtime, worldId, RUN_MS);
  await runtime.pause(worldId);
  const wallMs = performance.now() - startMs;
  timers.forEach(clearInterval);

  const { ticks, stepMs, frames: drawn, drawMs, drawPassesMs } = spent;
  return [
    (1000 * ticks) / wallMs,
    (100 * (wallMs - stepMs - drawMs)) / wallMs,
    (100 * drawMs) / wallMs,
    drawMs / drawn,
    (100 * (drawMs - drawPassesMs)) / (stepMs + drawMs),
    save.costMs,
    save.byteLength / 1e6,
    await measureCancelMs(runtime, worldId),
  ];
}

/** Saves as often as the page does after edits, in whole rounds of a save and the wait after it. */
async function autosaveFor(
  runtime: Runtime,
  worldId: WorldId,
  durationMs: number,
): Promise<{ costMs: number; byteLength: number }> {
  const endMs = performance.now() + durationMs;
  await runtime.step(worldId);
  await runtime.play(worldId);
  for (;;) {
    const startMs = performance.now();
    const { byteLength } = await runtime.save(worldId);
    const costMs = performance.now() - startMs;
    await delay(saveIntervalMs('edits', { costMs, hasFailed: false }));
    if (performance.now() >= endMs) return { costMs, byteLength };
  }
}

async function measureCancelMs(runtime: Runtime, worldId: WorldId): Promise<number> {
  // After an edit the world is in no known cycle, so the seek cannot jump to its end.
  await runtime.send(worldId, { type: 'remove', id: 0 });
  const seeking = runtime.seek(worldId, 1e9);
  const askedMs = performance.now() + CANCEL_AFTER_MS;
  await delay(CANCEL_AFTER_MS);
  await Promise.all([runtime.pause(worldId), seeking]);
  return performance.now() - askedMs;
}

interface Spent {
  ticks: number;
  stepMs: number;
  frames: number;
  drawMs: number;
  /** The part of `drawMs` that all threads share. */
  drawPassesMs: number;
}

function nothingSpent(): Spent {
  return { ticks: 0, stepMs: 0, frames: 0, drawMs: 0, drawPassesMs: 0 };
}

function timed(spent: Spent): WorldKind<WorldTypes> {
  const kind: WorldKind<WorldTypes> = cells;
  return {
    ...kind,
    create(setup, host) {
      const world = kind.create(setup, host);
      const step = world.step.bind(world);
      const draw = world.draw.bind(world);
      world.step = () => {
        spent.ticks++;
        spent.stepMs -= performance.now();
        step();
        spent.stepMs += performance.now();
      };
      world.draw = (reserve) => {
        spent.frames++;
        spent.drawPassesMs -= passesMs;
        spent.drawMs -= performance.now();
        const readouts = draw(reserve);
        spent.drawMs += performance.now();
        spent.drawPassesMs += passesMs;
        return readouts;
      };
      return world;
    },
  };
}
