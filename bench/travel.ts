/** The named rules and the gallery's worlds, which keep moving, beside a native program on a grid. */
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { ruleText } from '#shared/cells/rule.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { compileGrid } from './native/compile.ts';
import { RGBY, median, runNode, runProgram, withSceneFile, type Run } from './process.ts';
import { namedWorld } from './scenes.ts';
import { startTable } from './table.ts';

const WORLDS = ['swarms', 'boil', 'gas', 'coral', 'loom', 'whirlpools', 'word', 'random'];
const MILLIONS = ['million', 'galaxy'];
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
  raceWorlds(program);
  console.log();
  runMillions();
}

function raceWorlds(program: string | undefined): void {
  const row = startTable(
    `${CELLS.toLocaleString('en')} cells, ${TICKS} ticks`,
    'rgby, s',
    'C++ grid, s',
    'Ratio',
  );
  for (const name of WORLDS) {
    const world = namedWorld(name, CELLS);
    const rule = ruleText(world.rule);
    withSceneFile(world, TICKS, (path) => {
      const command = [RGBY, 'run', path, '--rule', rule];
      const own: Run[] = [];
      const native: Run[] = [];
      // They alternate, so that a slow minute on the machine falls on both.
      for (let round = 0; round < ROUNDS; round++) {
        own.push(runNode(command));
        if (program) native.push(runProgram(program, [path, rule]));
      }
      const checks = program ? native : [runNode([...command, '--threads', '1'])];
      checkAnswers(name, [...own, ...checks]);

      const [seconds, nativeSeconds] = [own, native].map(medianSeconds);
      if (program) row(name, seconds, nativeSeconds, `${(nativeSeconds / seconds).toFixed(2)}×`);
      else row(name, seconds, 'Skipped', '');
    });
  }
}

function runMillions(): void {
  const row = startTable(`A million, ${TICKS} ticks`, 'Ticks/s', 'Whole process, s', 'Peak, MB');
  for (const { name, recipe, rule = DEFAULT_RULE } of SAMPLES) {
    if (!MILLIONS.includes(name)) continue;
    const runs = withSceneFile(generateArena(recipe), TICKS, (path) =>
      Array.from({ length: ROUNDS }, () =>
        runNode([RGBY, 'run', path, '--rule', ruleText(rule), '--show-rate'], {
          measurePeak: true,
        }),
      ),
    );
    checkAnswers(name, runs);
    const peak = Math.max(...runs.map((each) => each.peakMegabytes));
    row(name, median(runs.map(ticksPerSecond)), medianSeconds(runs), peak);
  }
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
