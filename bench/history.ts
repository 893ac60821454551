/** What the timeline costs: in the time of a step back, and in a running world's rate. */
import { setTimeout as delay } from 'node:timers/promises';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import type { Arena } from '#shared/cells/scene.ts';
import type { CellLens, CellSetup } from '#shared/cells/types.ts';
import { FrameRingReader, FrameRingWriter } from '#shared/frame-ring.ts';
import { MAX_CELLS } from '#shared/limits.ts';
import type { WorldId, WorldTypes } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import { saveIntervalMs } from '#ui/autosave/save-interval.ts';
import type { CellState } from '#worker/cells/engine/engine.ts';
import { cells } from '#worker/cells/world.ts';
import { Runtime } from '#worker/runtime/runtime.ts';
import type { Clock } from '#worker/runtime/scheduling.ts';
import type { WorldKind } from '#worker/runtime/world.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { median } from './process.ts';
import { namedScene, namedWorld } from './scenes.ts';
import { startTable } from './table.ts';

const RUN_MS = 12_000;
const STEPS_BACK = 20;
/** A paused world that has run no tick for this long has done preparing. */
const IDLE_MS = 2500;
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
  console.log(`${STEPS_BACK} steps back in a row, in ms:\n`);
  const printSteps = startTable(
    ...['cells', 'at once: first', 'median', 'slowest other'],
    ...['preparing, s', 'after that: first', 'median', 'slowest other'],
  );
  for (const size of [100_000, 1_000_000, MAX_CELLS]) {
    printSteps(size, ...(await measureStepsBack(namedWorld('swarms', size))));
  }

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
  printRow('churn 100,000', ...(await measureRunning(namedScene('churn', 100_000))));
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

/** A world at full speed, with a page that takes its frames until `close`. */
async function openWatched(
  arena: Arena,
  spent: Spent,
): Promise<{ runtime: Runtime; worldId: WorldId; close: () => void }> {
  let reader: FrameRingReader | undefined;
  const frames = new FrameRingWriter((ring) => (reader = new FrameRingReader(ring)));
  const runtime = new Runtime([timed(spent)], { clock, pool, frames, emit: () => undefined });
  const { worldId } = valueOf(await runtime.prepare({ world: cells.name, setup: asFile(arena) }));
  await runtime.activate(worldId);
  await runtime.setSpeed(worldId, 'full');
  await runtime.look(worldId, fittedLens(arena));
  const display = setInterval(() => reader?.take(), FRAME_EVERY_MS);
  return { runtime, worldId, close: () => clearInterval(display) };
}

/** Steps back straight after a pause, and then after another that is left to rest until it is idle. */
async function measureStepsBack(world: CellState): Promise<number[]> {
  const spent = nothingSpent();
  const { runtime, worldId, close } = await openWatched(world, spent);
  await runtime.send(worldId, { type: 'setRule', rule: world.rule });
  const runAndPause = async (): Promise<void> => {
    await runtime.play(worldId);
    await delay(RUN_MS);
    await runtime.pause(worldId);
  };
  const timeStepsBack = async (): Promise<number[]> => {
    const timesMs: number[] = [];
    while (timesMs.length < STEPS_BACK) {
      const startMs = performance.now();
      await runtime.stepBack(worldId);
      timesMs.push(performance.now() - startMs);
    }
    return [timesMs[0], median(timesMs), Math.max(...timesMs.slice(1))];
  };

  await runAndPause();
  const atOnce = await timeStepsBack();
  await runAndPause();
  const pauseMs = performance.now();
  do await delay(IDLE_MS);
  while (performance.now() - spent.lastTickEndMs < IDLE_MS);
  const preparingS = Math.max(0, spent.lastTickEndMs - pauseMs) / 1000;
  const rested = await timeStepsBack();
  // An edit keeps the world from preparing more steps back while the next one is timed.
  await runtime.send(worldId, { type: 'remove', id: 0 });
  close();
  return [...atOnce, preparingS, ...rested];
}

/** Time that goes neither to ticks nor to frames goes to history, or to waiting for the display. */
async function measureRunning(arena: Arena): Promise<number[]> {
  const spent = nothingSpent();
  const { runtime, worldId, close } = await openWatched(arena, spent);
  await runtime.save(worldId);
  Object.assign(spent, nothingSpent());

  const chart = setInterval(() => void runtime.series(worldId), CHART_EVERY_MS);
  const startMs = performance.now();
  await runtime.play(worldId);
  const save = await autosaveFor(runtime, worldId, RUN_MS);
  await runtime.pause(worldId);
  const wallMs = performance.now() - startMs;
  clearInterval(chart);
  close();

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
  lastTickEndMs: number;
  frames: number;
  drawMs: number;
  /** The part of `drawMs` that all threads share. */
  drawPassesMs: number;
}

function nothingSpent(): Spent {
  return { ticks: 0, stepMs: 0, lastTickEndMs: 0, frames: 0, drawMs: 0, drawPassesMs: 0 };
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
        spent.lastTickEndMs = performance.now();
        spent.stepMs += spent.lastTickEndMs;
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
