/** The built library, as a program uses it. Each measurement has a process of its own. */
import { pathToFileURL } from 'node:url';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { RGBY, median, runNode, withSceneFile } from './process.ts';
import { startTable } from './table.ts';

const LIBRARY = pathToFileURL('dist/library/index.js').href;
const PATTERNS = ['loom', 'whirlpools', 'word', 'random'] as const;
const CELLS = 200_000;
const TICKS = 300;
const READ_TICKS = 150;
const ROUNDS = 5;

export function run(): void {
  printReads();
  console.log();
  printTurnover();
  console.log();
  printSpeeds();
  console.log();
  printSmallWorlds();
  console.log();
  printMemory();
}

/** Two copies of a world take each tick in turn, so that the machine's noise falls on both alike. */
function printReads(): void {
  const printRow = startTable('Scene', 'A step, ms', 'With columns()', 'Two threads');
  for (const pattern of PATTERNS) {
    const measure = (threads: number): number[] =>
      mediansOf(() => {
        const { output } = runWithLibrary(`
          const scene = rgby.generateScene('${pattern}', { cells: ${CELLS} });
          const [plain, read] = [1, 2].map(() => new rgby.World(scene, { threads: ${threads} }));
          let [stepMs, withReadMs] = [0, 0];
          for (let tick = 0; tick < ${READ_TICKS}; tick++) {
            const startMs = performance.now();
            plain.step();
            const halfwayMs = performance.now();
            read.step();
            read.columns();
            withReadMs += performance.now() - halfwayMs;
            stepMs += halfwayMs - startMs;
          }
          console.log(stepMs / ${READ_TICKS}, withReadMs / stepMs);`);
        return output.split(' ').map(Number);
      });
    printRow(pattern, ...measure(1), measure(2)[1]);
  }
}

/** Cells are removed and put back, oldest first, so every row's world has the same cells. */
function printTurnover(): void {
  const printRow = startTable(
    ...['Cells replaced', 'A save, kB', 'A step, ms'],
    ...['With compactColumns()', 'With columns()'],
  );
  for (const replaced of [0, 1_000_000]) {
    const figures = mediansOf(() => {
      const { output } = runWithLibrary(`
        const world = new rgby.World(rgby.generateScene('loom', { cells: 2000 }));
        for (let id = 0; id < ${replaced}; id++) {
          const cell = world.cell(id);
          world.remove(id);
          world.add(cell);
        }
        const kilobytes = world.save().length / 1000;
        const msWith = (read) => {
          const startMs = performance.now();
          for (let tick = 0; tick < ${READ_TICKS}; tick++) {
            world.step();
            read();
          }
          return (performance.now() - startMs) / ${READ_TICKS};
        };
        const reads = [() => {}, () => world.compactColumns(), () => world.columns()];
        // The first round warms the code up.
        reads.forEach(msWith);
        console.log(kilobytes, ...reads.map(msWith));`);
      return output.split(' ').map(Number);
    });
    printRow(replaced, ...figures);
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

      const figures = mediansOf(() => {
        const whole = runWithLibrary(answering);
        const command = runNode([RGBY, 'run', path, '--threads', '2', '--show-rate']);
        if (whole.output !== command.output) throw new Error(`The answers to ${pattern} differ.`);
        const rate = Number(/ticks at ([\d.]+) ticks/.exec(command.notes)?.[1]);
        const share = Number(runWithLibrary(stepping).output) / rate;
        const inRuns = [Number(whole.notes), whole.seconds].map((time) => time / command.seconds);
        return [command.seconds, ...inRuns, rate, share];
      });
      printRow(pattern, ...figures);
    });
  }
}

function printSmallWorlds(): void {
  const printRow = startTable('Worlds kept', 'Cells in each', 'Time, s', 'Memory, KB each');
  for (const [worlds, cells] of [
    [2000, 0],
    [4000, 0],
    [10_000, 0],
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

function mediansOf(round: () => number[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, round);
  return rounds[0].map((_, at) => median(rounds.map((figures) => figures[at])));
}
