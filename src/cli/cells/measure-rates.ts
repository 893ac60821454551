import { DEFAULT_RULE, INDEX_NAMES, type Arena, type IndexName } from '#shared/cells/scene.ts';
import { MAX_BRUTE_FORCE_CELLS } from '#shared/limits.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { printWarning } from '../conventions/print.ts';

const MOST_TICKS = 300;
const SECONDS_EACH = 2;

export interface Rate {
  index: IndexName;
  threads: number;
  ticks: number;
  ticksPerSecond: number;
}

/**
 * Runs a scene from its start, for `mostTicks`, or until it freezes or `seconds` have passed.
 * Building the index and starting the threads are not timed.
 */
export async function measureRate(
  arena: Arena,
  { index, threads }: Pick<Rate, 'index' | 'threads'>,
  mostTicks: number,
  seconds = Infinity,
): Promise<Rate> {
  const pool = createNodePool(printWarning, threads);
  await pool.start();
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE }, { index, pool });
  const startMs = performance.now();
  const elapsedSeconds = (): number => (performance.now() - startMs) / 1000;
  let ticks = 0;
  for (; ticks < mostTicks && !engine.frozen && elapsedSeconds() < seconds; ticks++) engine.step();
  const ticksPerSecond = ticks / elapsedSeconds();
  const rate = { index, threads: engine.threads, ticks, ticksPerSecond };
  engine.dispose();
  pool.stop();
  return rate;
}

/**
 * Every index on each thread count. Ticks get cheaper as a world settles, so all run the same ones.
 */
export async function* measureRates(arena: Arena, threadCounts: number[]): AsyncGenerator<Rate> {
  // The first run also warms the compiler up.
  const { ticks } = await measureRate(
    arena,
    { index: 'kd', threads: 1 },
    MOST_TICKS,
    SECONDS_EACH / 2,
  );
  for (const index of INDEX_NAMES) {
    if (index === 'brute' && arena.cells.x.length > MAX_BRUTE_FORCE_CELLS) continue;
    for (const threads of threadCounts) {
      yield await measureRate(arena, { index, threads }, ticks, SECONDS_EACH);
    }
  }
}
