import { setImmediate } from 'node:timers/promises';
import { LEAF_SIZE } from '#build/cells-kernel.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import type { ReadOptions } from '#shared/cells/files/text/blocks.ts';
import { DEFAULT_RULE, type IndexName, type Rule, type Scene } from '#shared/cells/scene.ts';
import { describeMisplaced } from '#shared/cells/wording.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import type { Pool } from '#worker/threads/pool.ts';
import type { Input } from '../conventions/input.ts';
import { printWarning } from '../conventions/print.ts';
import { startProgress, startTimedProgress, type Progress } from '../conventions/progress.ts';

/** From this many cells up, one tick can take seconds, if only by brute force. */
const SLOW_TICK_CELLS = 20_000;

/** A file this long holds enough cells to share out, so helpers can start while it is read. */
const WORTH_HELPERS_BYTES = 2 ** 19;

export interface EngineSettings {
  rule?: Rule;
  index?: IndexName;
  realtime?: boolean;
}

/** Reads a scene or an answers file, showing progress. */
export function readWithProgress<Result>(
  { name, sizeBytes, chunks }: Input,
  read: (chunks: Iterable<Uint8Array>, options: ReadOptions) => Result,
): Result {
  const progress = startProgress('Reading');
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

/** The same, with a pool to run it on: of `threads`, or else of as many as help. */
export async function openSceneWithPool(
  input: Input,
  threads: number | undefined,
): Promise<{ scene: Scene; pool: Pool }> {
  const pool = createNodePool(printWarning, threads);
  if (input.sizeBytes >= WORTH_HELPERS_BYTES) pool.warmUp(threads ?? 2);
  else if (threads !== undefined) pool.warmUp(2);
  const scene = openScene(input);
  // No task is smaller than a leaf, so a thread beyond the number of leaves would only take memory.
  if (threads !== undefined) await pool.start(Math.ceil(scene.cells.x.length / LEAF_SIZE));
  return { scene, pool };
}

/** A run takes no events, so this first lets in any that says a helper failed to start. */
export async function stopPool(pool: Pool): Promise<void> {
  await setImmediate();
  pool.stop();
}

/** An engine at tick 0, and the progress line for its run. Warns of cells that are misplaced. */
export function startEngine(
  scene: Scene,
  { pool, index, rule = DEFAULT_RULE, realtime }: EngineSettings & { pool: Pool },
): { engine: CellEngine; progress: Progress } {
  const atOnce = scene.cells.x.length >= SLOW_TICK_CELLS;
  startProgress('Indexing', { atOnce });
  const engine = new CellEngine({ ...scene, rule }, { pool, index });
  const warning = describeMisplaced(engine.misplaced());
  if (warning) printWarning(warning);
  const caveat = realtime ? undefined : 'mayRepeat';
  return { engine, progress: startTimedProgress('Running', { atOnce, caveat }) };
}
