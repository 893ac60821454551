import { printWarning } from '#cli/conventions/print.ts';
import { DEFAULT_RULE, type Arena } from '#shared/cells/scene.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';

/**
 * Ticks per second with the kd-tree, over `mostTicks` however long they take, or until the scene
 * freezes. Building the index and starting the threads are not timed.
 */
export async function measureRate(
  arena: Arena,
  threads: number,
  mostTicks: number,
): Promise<number> {
  const pool = createNodePool(printWarning, threads);
  await pool.start();
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE }, { pool });
  const startMs = performance.now();
  let ticks = 0;
  for (; ticks < mostTicks && !engine.frozen; ticks++) engine.step();
  const elapsedMs = performance.now() - startMs;
  engine.dispose();
  pool.stop();
  return (1000 * ticks) / elapsedMs;
}
