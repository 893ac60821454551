/** Each index on each thread count, in the engine alone. */
import { printWarning } from '#cli/conventions/print.ts';
import { rateText } from '#shared/cells/rates.ts';
import { DEFAULT_RULE, INDEX_NAMES } from '#shared/cells/scene.ts';
import { complete } from '#shared/steps.ts';
import { measureRates } from '#worker/cells/measure-rates.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const THREAD_COUNTS = [1, 2, 3, 8];

export function run(): void {
  const row = startTable(
    'churn, ticks/s',
    ...THREAD_COUNTS.map((threads) => `Threads: ${threads}`),
  );
  for (const cells of [5000, 100_000]) {
    const rates = complete(
      measureRates({
        worlds: [() => ({ ...namedScene('churn', cells), rule: DEFAULT_RULE })],
        pools: THREAD_COUNTS.map((threads) => createNodePool(printWarning, threads)),
        mostTicks: 300,
        limitMs: 30_000,
        nowMs: () => performance.now(),
      }),
    );
    for (const index of INDEX_NAMES) {
      const texts = rates.filter((rate) => rate.index === index).map((rate) => rateText(rate));
      row(`${index}, ${cells.toLocaleString('en')} cells`, ...texts);
    }
  }
  console.log();
  compareSmallScenes();
}

function compareSmallScenes(): void {
  const row = startTable('Whole process, 750 ticks', 'Default, s', '--threads 1, s');
  for (const [scene, cells] of [
    ['lattice', 2000],
    ['sparse', 4000],
  ] as const) {
    withSceneFile(namedScene(scene, cells), 750, (path) => {
      const pairs = Array.from({ length: 9 }, () => [
        runNode([RGBY, 'run', path]).seconds,
        runNode([RGBY, 'run', path, '--threads', '1']).seconds,
      ]);
      const medians = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
      row(`${scene}, ${cells.toLocaleString('en')} cells`, ...medians);
    });
  }
}
