/** The built library, as a program uses it. Whatever leaves memory behind gets a process of its own. */
import { pathToFileURL } from 'node:url';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import type * as Library from '../src/index.ts';
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { startTable } from './table.ts';

const LIBRARY = pathToFileURL('dist/library/index.js').href;
const PATTERNS = ['loom', 'whirlpools', 'word', 'random'] as const;
const CELLS = 200_000;
const TICKS = 300;
const ROUNDS = 5;

export async function run(): Promise<void> {
  const library = (await import(LIBRARY)) as typeof Library;
  printReads(library);
  console.log();
  printSpeeds();
  console.log();
  printSmallWorlds();
  console.log();
  printMemory();
}

/** Two copies of a world take each tick in turn, so that the machine's noise falls on both alike. */
function printReads({ World, generateScene }: typeof Library): void {
  const printRow = startTable('Scene', 'Threads', 'A step, ms', 'With columns(), in steps');
  for (const pattern of PATTERNS) {
    const scene = generateScene(pattern, { cells: CELLS });
    for (const threads of [1, 2]) {
      const rounds = Array.from({ length: ROUNDS }, () => {
        const [plain, read] = [new World(scene, { threads }), new World(scene, { threads })];
        const totals = { stepMs: 0, withReadMs: 0 };
        for (let tick = 0; tick < TICKS / 2; tick++) {
          totals.stepMs += timeMs(() => plain.step());
          totals.withReadMs += timeMs(() => {
            read.step();
            read.columns();
          });
        }
        plain.dispose();
        read.dispose();
        return totals;
      });
      const stepMs = median(rounds.map(({ stepMs }) => stepMs)) / (TICKS / 2);
      printRow(pattern, threads, stepMs, median(rounds.map((it) => it.withReadMs / it.stepMs)));
    }
  }
}

/** Each pair of runs is made back to back, and a figure is the median of the pairs' ratios. */
function printSpeeds(): void {
  const printRow = startTable(
    ...['Scene', 'rgby run, s', 'answerQueries, in runs', 'With readScene and start-up'],
    ...['rgby run, ticks/s', 'world.step, as a share of that'],
  );
  for (const pattern of PATTERNS) {
    withSceneFile(generateArena({ pattern, seed: 1, cells: CELLS }), TICKS, (path) => {
      const read = `const { scene } = rgby.readScene(readFileSync(${JSON.stringify(path)}));`;
      const answering = `${read}
        const startMs = performance.now();
        const answers = rgby.answerQueries(scene, { threads: 2 });
        console.error((performance.now() - startMs) / 1000);
        process.stdout.write(rgby.writeAnswers(answers));`;
      const stepping = `${read}
        const world = new rgby.World(scene, { threads: 2 });
        const startMs = performance.now();
        world.step(${TICKS});
        console.log((1000 * ${TICKS}) / (performance.now() - startMs));`;

      const rounds = Array.from({ length: ROUNDS }, () => {
        const whole = runWithLibrary(answering);
        const command = runNode([RGBY, 'run', path, '--threads', '2', '--show-rate']);
        if (whole.output !== command.output) throw new Error(`The answers to ${pattern} differ.`);
        const rate = Number(/ticks at ([\d.]+) ticks/.exec(command.notes)?.[1]);
        const share = Number(runWithLibrary(stepping).output) / rate;
        const inRuns = [Number(whole.notes), whole.seconds].map((time) => time / command.seconds);
        return [command.seconds, ...inRuns, rate, share];
      });
      printRow(pattern, ...rounds[0].map((_, at) => median(rounds.map((round) => round[at]))));
    });
  }
}

function printSmallWorlds(): void {
  const printRow = startTable('Worlds kept', 'Cells in each', 'Time, s', 'Memory, KB each');
  for (const [worlds, cells] of [
    [2000, 0],
    [4000, 0],
    [40_000, 0],
    [2000, 100],
    [2000, 2000],
  ]) {
    const { output } = runWithLibrary(`
      const scene = rgby.generateScene('random', { cells: ${cells} });
      const [startMs, startBytes] = [performance.now(), process.memoryUsage.rss()];
      const kept = Array.from({ length: ${worlds} }, () => new rgby.World(scene));
      const kilobytes = (process.memoryUsage.rss() - startBytes) / 1024;
      console.log((performance.now() - startMs) / 1000, kilobytes / kept.length);`);
    printRow(worlds, cells, ...output.split(' ').map(Number));
  }
}

function printMemory(): void {
  const printRow = startTable(
    'A million cells',
    'Threads',
    'Peak, MB',
    'Kept after a collection, MB',
  );
  const uses = {
    'answerQueries, once': 'rgby.answerQueries(scene, { threads });',
    'Ten worlds in turn, each read and disposed of': `
      for (let made = 0; made < 10; made++) {
        const world = new rgby.World(scene, { threads });
        world.step();
        world.columns();
        world.dispose();
      }`,
  };
  for (const [name, use] of Object.entries(uses)) {
    for (const threads of [1, 2]) {
      const { output } = runWithLibrary(`
        const settledMegabytes = async () => {
          for (const round of [1, 2]) await setTimeout(200).then(() => gc());
          await setTimeout(200);
          return process.memoryUsage.rss() / 2 ** 20;
        };
        const [scene, threads] = [rgby.generateScene('loom', { cells: 1e6 }), ${threads}];
        const before = await settledMegabytes();
        ${use}
        const kept = (await settledMegabytes()) - before;
        console.log(process.resourceUsage().maxRSS / 1024 - before, kept, scene.width);`);
      printRow(name, threads, ...output.split(' ', 2).map((text) => Math.round(Number(text))));
    }
  }
}

function runWithLibrary(code: string): ReturnType<typeof runNode> {
  const imports = `
    import { readFileSync } from 'node:fs';
    import { setTimeout } from 'node:timers/promises';
    import * as rgby from '${LIBRARY}';`;
  return runNode(['--expose-gc', '--input-type=module', '--eval', imports + code]);
}

function timeMs(work: () => void): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}
