/** The gallery's worlds, in which every cell keeps travelling, beside a native program on a grid. */
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { compileGrid } from './native/compile.ts';
import { RGBY, median, runNode, runProgram, withSceneFile, type Run } from './process.ts';
import { startTable } from './table.ts';

const PATTERNS = ['loom', 'whirlpools', 'word', 'random'] as const;
const CELLS = 200_000;
const TICKS = 150;
const ROUNDS = 3;

export function run(): void {
  const grid = compileGrid();
  const program = 'program' in grid ? grid.program : undefined;
  console.log(
    'program' in grid
      ? `The grid program was built by ${grid.compiler}, and must give the same bits.\n`
      : `The grid program is skipped, so rgby's answers are checked against one thread's: ${grid.skipped}\n`,
  );
  racePatterns(program);
  console.log();
  runMillion();
}

function racePatterns(program: string | undefined): void {
  const row = startTable(
    `${CELLS.toLocaleString('en')} cells, ${TICKS} ticks`,
    'rgby, s',
    'C++ grid, s',
    'Ratio',
  );
  for (const pattern of PATTERNS) {
    withSceneFile(generateArena({ pattern, seed: 1, cells: CELLS }), TICKS, (path) => {
      const own: Run[] = [];
      const native: Run[] = [];
      // They alternate, so that a slow minute on the machine falls on both.
      for (let round = 0; round < ROUNDS; round++) {
        own.push(runNode([RGBY, 'run', path]));
        if (program) native.push(runProgram(program, [path]));
      }
      const checks = program ? native : [runNode([RGBY, 'run', path, '--threads', '1'])];
      checkAnswers(pattern, [...own, ...checks]);

      const [seconds, nativeSeconds] = [own, native].map(medianSeconds);
      if (program) row(pattern, seconds, nativeSeconds, `${(nativeSeconds / seconds).toFixed(2)}×`);
      else row(pattern, seconds, 'Skipped', '');
    });
  }
}

function runMillion(): void {
  const sample = SAMPLES.find(({ name }) => name === 'million');
  if (!sample) throw new Error('The gallery has no million.');
  const runs = withSceneFile(generateArena(sample.recipe), TICKS, (path) =>
    Array.from({ length: ROUNDS }, () =>
      runNode([RGBY, 'run', path, '--show-rate'], { measurePeak: true }),
    ),
  );
  checkAnswers('the million', runs);
  const row = startTable("The gallery's million", 'Ticks/s', 'Whole process, s', 'Peak, MB');
  const peak = Math.max(...runs.map((each) => each.peakMegabytes));
  row(`${TICKS} ticks`, median(runs.map(ticksPerSecond)), medianSeconds(runs), peak);
}

function medianSeconds(runs: Run[]): number {
  return median(runs.map(({ seconds }) => seconds));
}

function ticksPerSecond({ notes }: Run): number {
  const rate = /ticks at ([\d.]+) ticks\/s/.exec(notes);
  if (!rate) throw new Error(`The run reported no rate: ${notes}`);
  return Number(rate[1]);
}

function checkAnswers(title: string, runs: Run[]): void {
  const failed = runs.find(({ status }) => status !== 0);
  if (failed) throw new Error(`A run of ${title} was refused: ${failed.notes}`);
  const [first, ...others] = runs.map(({ output }) => output.trim().split(/\s+/).map(valueOf));
  const isSame = (words: unknown[]): boolean =>
    words.length === first.length && words.every((word, at) => Object.is(word, first[at]));
  if (!others.every(isSame)) throw new Error(`The answers for ${title} differ.`);
}

/** The programs write a number with different digits, which read back to the same bits. */
function valueOf(word: string): number | string {
  return Number.isNaN(Number(word)) ? word : Number(word);
}
