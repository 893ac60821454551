/** Each index on each thread count, in the engine alone. */
import { measureRates } from '#cli/cells/measure-rates.ts';
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const THREAD_COUNTS = [1, 2, 3, 8];

export async function run(): Promise<void> {
  const row = startTable(
    'churn, ticks/s',
    ...THREAD_COUNTS.map((threads) => `Threads: ${threads}`),
  );
  for (const cells of [5000, 100_000]) {
    let rates: number[] = [];
    for await (const rate of measureRates(namedScene('churn', cells), THREAD_COUNTS)) {
      rates.push(rate.ticksPerSecond);
      if (rates.length < THREAD_COUNTS.length) continue;
      row(`${rate.index}, ${cells.toLocaleString('en')} cells`, ...rates);
      rates = [];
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
