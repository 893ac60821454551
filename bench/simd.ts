/** What WebAssembly SIMD is worth: the engine against the same tick in scalar JavaScript. */
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { measureRate } from './measure-rate.ts';
import { median } from './process.ts';
import { ScalarTick } from './scalar-tick.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const CELLS = 100_000;
const TICKS = 30;

export async function run(): Promise<void> {
  const arena = namedScene('churn', CELLS);
  const scalarNs: number[] = [];
  const simdNs: number[] = [];
  for (let round = 0; round < 3; round++) {
    const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE });
    const scalar = new ScalarTick(engine);
    let elapsedMs = 0;
    for (let tick = 0; tick < TICKS; tick++) {
      scalar.keepListsValid(engine);
      const startMs = performance.now();
      scalar.step();
      elapsedMs += performance.now() - startMs;
      engine.step();
    }
    if (!scalar.agreesWith(engine)) throw new Error('The scalar tick differs from the engine.');
    engine.dispose();
    scalarNs.push((1e6 * elapsedMs) / TICKS / CELLS);
    const ticksPerSecond = await measureRate(arena, 1, TICKS);
    simdNs.push(1e9 / ticksPerSecond / CELLS);
  }
  const row = startTable('churn, one thread', 'JavaScript, ns a cell', 'SIMD, ns a cell', 'Ratio');
  row(CELLS, median(scalarNs), median(simdNs), median(scalarNs) / median(simdNs));
}
