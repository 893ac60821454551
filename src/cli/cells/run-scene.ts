/** Opening a scene and running it, with the warnings and progress that a terminal gets. */
import { setImmediate } from 'node:timers/promises';
import { LEAF_SIZE } from '#build/cells-kernel.ts';
import { message } from '#messages/message.ts';
import type { Answers } from '#shared/cells/answers.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { describeMisplaced } from '#shared/cells/explanation.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import type { ReadOptions } from '#shared/cells/files/text.ts';
import { DEFAULT_RULE, type IndexName, type Rule, type Scene } from '#shared/cells/scene.ts';
import { formatRate } from '#shared/format-rate.ts';
import { InputError } from '#shared/input-error.ts';
import { answerQueries } from '#worker/cells/answer-queries.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { openInput, peekAt, type Input } from '../conventions/input.ts';
import { destinationOf } from '../conventions/output.ts';
import { printNote, printWarning } from '../conventions/print.ts';
import { startProgress, startTimedProgress, type Progress } from '../conventions/progress.ts';
import { sleep } from '../conventions/system.ts';

/** From this many cells up, one tick can take seconds, if only by brute force. */
const SLOW_TICK_CELLS = 20_000;

/** A file this long holds enough cells to share out, so helpers can start while it is read. */
const WORTH_HELPERS_BYTES = 2 ** 19;

const RATE_EVERY_MS = 1000;

export interface RunSettings {
  rule?: Rule;
  index?: IndexName;
  realtime?: boolean;
  showRate?: boolean;
  /** By default, as many as help. */
  threads?: number;
  /** Where the results will go. */
  out?: string;
}

/**
 * Refuses to put results in the place of a scene or a session. A pipe hides which file is being read,
 * so this goes by what the file holds. Call it before a long run.
 */
export async function protectWorldAt(out: string | undefined): Promise<void> {
  if (out === undefined || destinationOf(out) !== 'old-file') return;
  // Most runs replace no file, and start sooner without this module.
  const { kindOfFile } = await import('#shared/cells/files/file-kind.ts');
  const [start] = peekAt(out, 'inspect');
  const held = kindOfFile(start, peekAt(out));
  if (held === 'scene' || held === 'session') {
    throw new InputError(message('output.holdsWorld', out, held));
  }
}

/** Reads a scene or an answers file, showing progress. */
export function readWithProgress<Result>(
  { name, sizeBytes, chunks }: Input,
  read: (chunks: Iterable<Uint8Array>, options: ReadOptions) => Result,
): Result {
  const progress = startProgress(message('progress.reading'));
  const result = read(chunks, { name, onProgress: (bytes) => progress.update(bytes, sizeBytes) });
  progress.finish();
  return result;
}

/** Reads a scene, and prints the reader's warnings. */
export function openScene(input: Input): Scene {
  const { scene, warnings } = readWithProgress(input, readScene);
  for (const warning of warnings) printWarning(warning);
  return scene;
}

/** Reads a scene, and gives it to `run` with a pool of threads, which is stopped afterwards. */
export async function withScene<Result>(
  file: string,
  { threads, out }: RunSettings,
  run: (scene: Scene, pool: Pool) => Result,
): Promise<Result> {
  const input = openInput(file);
  await protectWorldAt(out);
  const pool = createNodePool(printWarning, threads);
  if (input.sizeBytes >= WORTH_HELPERS_BYTES) pool.warmUp(threads ?? 2);
  else if (threads !== undefined) pool.warmUp(2);
  const scene = openScene(input);
  // No task is smaller than a leaf, so a thread beyond the number of leaves would only take memory.
  if (threads !== undefined) await pool.start(Math.ceil(scene.cells.x.length / LEAF_SIZE));
  const result = run(scene, pool);
  // A run blocks the event loop, so only now can news arrive that a helper failed to start.
  await setImmediate();
  pool.stop();
  return result;
}

/** An engine at tick 0, and the progress line for its run. Warns of cells that are misplaced. */
export function startEngine(
  scene: Scene,
  pool: Pool,
  { index, rule = DEFAULT_RULE, realtime }: RunSettings,
): { engine: CellEngine; progress: Progress } {
  const atOnce = scene.cells.x.length >= SLOW_TICK_CELLS;
  startProgress(message('progress.indexing'), { atOnce });
  const engine = new CellEngine({ ...scene, rule }, { pool, index });
  const warning = describeMisplaced(engine.misplaced());
  if (warning) printWarning(warning);
  const caveat = realtime ? undefined : 'mayRepeat';
  return { engine, progress: startTimedProgress(message('progress.running'), { atOnce, caveat }) };
}

/** Runs a scene to its last query, with the warnings, progress and rates that go with that. */
export function runScene(scene: Scene, pool: Pool, settings: RunSettings): Answers {
  const { engine, progress } = startEngine(scene, pool, settings);
  if (scene.queries.id.length === 0) printNote(message('run.noQueries'));

  const start = { tick: 0, atMs: performance.now() };
  let lastRate = start;
  let reached = 0;
  const report = (tick: number, lastTick: number): void => {
    reached = tick;
    if (settings.showRate && performance.now() - lastRate.atMs >= RATE_EVERY_MS) {
      printNote(message('run.rateNow', tick, rateSince(lastRate, tick)));
      lastRate = { tick, atMs: performance.now() };
    }
    progress.update(tick, lastTick);
  };
  // The engine jumps over frozen stretches, but real time passes through each of their ticks.
  const reportInRealTime = (tick: number, lastTick: number): void => {
    while (reached < tick) {
      sleep(start.atMs + (1000 * (reached + 1)) / TICKS_PER_SECOND - performance.now());
      report(reached + 1, lastTick);
    }
  };
  const answers = answerQueries(
    engine,
    scene.queries,
    settings.realtime ? reportInRealTime : report,
  );
  progress.finish();
  if (settings.showRate) {
    const { byOwner, byHelpers } = pool.tasksRun;
    if (byOwner + byHelpers > 0)
      printNote(message('run.helpersShare', byHelpers, byOwner + byHelpers));
    printNote(message('run.rate', reached, rateSince(start, reached), pool.threadsAlive));
  }
  return answers;
}

function rateSince(mark: { tick: number; atMs: number }, tick: number): string {
  return formatRate((1000 * (tick - mark.tick)) / (performance.now() - mark.atMs));
}
