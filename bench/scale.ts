/** How time and memory grow with the number of cells, and with the length of a run. */
import { measureRate } from './measure-rate.ts';
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const TICKS = 60;
const ROUNDS = 5;
const SIZES = [10_000, 100_000, 1_000_000];

export async function run(): Promise<void> {
  const sizes = SIZES.map((cells) => ({
    cells,
    arena: namedScene('churn', cells),
    rates: new Array<number>(),
    gains: new Array<number>(),
  }));
  // Sizes alternate, so that a slow minute on the machine falls on all of them.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { arena, rates, gains } of sizes) {
      const one = await measureRate(arena, 1, TICKS);
      const two = await measureRate(arena, 2, TICKS);
      rates.push(two);
      gains.push(two / one);
    }
  }

  const row = startTable(
    'churn',
    'Ticks/s, 2 threads',
    'ns a cell a tick',
    'Gain over 1 thread',
    'Peak, MB',
  );
  for (const { cells, arena, rates, gains } of sizes) {
    const peak = withSceneFile(arena, TICKS, peakMegabytesOf);
    row(cells, median(rates), 1e9 / cells / median(rates), median(gains), peak);
  }

  console.log();
  // Unlike churn, which soon repeats itself and is jumped over, this keeps rebuilding its tree.
  const longRow = startTable('sparse, 100,000 cells: ticks', 'Peak, MB');
  for (const ticks of [300, 3000]) {
    longRow(ticks, withSceneFile(namedScene('sparse', 100_000), ticks, peakMegabytesOf));
  }
}

function peakMegabytesOf(path: string): number {
  return runNode([RGBY, 'run', path], { measurePeak: true }).peakMegabytes;
}
