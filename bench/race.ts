/** `rgby run` against the kdbush baseline, whole process against whole process. */
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { namedScene, type SceneName } from './scenes.ts';
import { startTable } from './table.ts';

const RACES: [title: string, scene: SceneName, cells: number, ticks: number][] = [
  ['crowd', 'crowd', 100_000, 75],
  ['churn', 'churn', 100_000, 60],
  ['sparse', 'sparse', 100_000, 150],
  ['lattice', 'lattice', 50_000, 100],
  ['wide', 'wide', 10_000, 20],
  ['mixed', 'mixed', 20_000, 15],
  ['settled', 'crowd', 10_000, 1000],
];

export function run(): void {
  const row = startTable('Scene', 'Cells', 'Ticks', 'Baseline, s', 'rgby, s', 'Ratio');
  for (const [title, scene, cells, ticks] of RACES) {
    withSceneFile(namedScene(scene, cells), ticks, (path) => {
      const baseline = runNode(['build/bench/baseline.js', path]);
      const runs = Array.from({ length: 5 }, () => runNode([RGBY, 'run', path]));
      if (runs.some(({ output }) => output.replaceAll('.0 ', ' ') !== baseline.output)) {
        throw new Error(`The answers for ${title} differ from the baseline's.`);
      }
      const seconds = median(runs.map((each) => each.seconds));
      row(
        title,
        cells,
        ticks,
        baseline.seconds,
        seconds,
        `${Math.round(baseline.seconds / seconds)}×`,
      );
    });
  }
}
