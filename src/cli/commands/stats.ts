import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { MAX_TICKS, type Rule, type Scene } from '#shared/cells/scene.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { findCycleStart, startCensus } from '#worker/cells/statistics.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { startEngine, withScene, type RunSettings } from '../cells/run-scene.ts';
import {
  jsonOption,
  outOption,
  ruleOption,
  threadsOption,
  wholeNumber,
} from '../conventions/options.ts';
import { destinationOf, writeOutput } from '../conventions/output.ts';
import { jsonText, print } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';
import type { RgbyCommand } from '../usage.ts';

const HEADING = 'tick,red,green,blue,yellow,moved,recoloured\n';

/** Rows are printed as they come, but in batches, since a small world makes a million a second. */
const PRINT_EVERY_MS = 50;

interface Options extends RunSettings {
  ticks: number;
  every: number;
  rule: Rule;
  json?: boolean;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('stats.about'))
    .argument('<FILE>', say('stats.file'))
    .requiredOption('--ticks <N>', say('stats.ticks'), wholeNumber(0, MAX_TICKS))
    .option('--every <K>', say('stats.every'), wholeNumber(1, MAX_TICKS), 1)
    .addOption(ruleOption())
    .addOption(threadsOption())
    .addOption(outOption())
    .addOption(jsonOption(say('stats.json')))
    .examples(
      'rgby stats scene.txt --ticks 900 --every 15 --out counts.csv',
      'rgby generate --seed 7 | rgby stats - --ticks 5000 --rule 2-60-1-20 --json',
    )
    .action(stats);
}

async function stats(file: string, options: Options): Promise<void> {
  // Ctrl-C cannot stop a run while a file is being written, so a file's rows are held to the end.
  const isForFile = destinationOf(options.out) !== 'stdout';
  const held: string[] = [];
  const emit = isForFile ? (text: string) => void held.push(text) : print;
  await withScene(file, options, (scene, pool) => {
    if (options.json) emit(jsonText(lastRow(scene, pool, options)));
    else emitRows(scene, pool, options, emit);
  });
  if (isForFile) await writeOutput(held, options.out);
}

function emitRows(scene: Scene, pool: Pool, options: Options, emit: (text: string) => void): void {
  const { ticks, every, rule } = options;
  const { engine, progress } = startEngine(scene, pool, { rule });
  let batch = [HEADING];
  let dueMs = 0;
  const report = (tick: number): void => {
    if (batch.length > 0 && performance.now() >= dueMs) {
      emit(batch.join(''));
      batch = [];
      dueMs = performance.now() + PRINT_EVERY_MS;
    }
    progress.update(tick, ticks);
  };

  const countAt = startCensus(engine);
  for (let due = 0; due < ticks + every; due += every) {
    const tick = Math.min(due, ticks);
    const { red, green, blue, yellow, moved, recoloured } = countAt(tick, report);
    batch.push(`${tick},${red},${green},${blue},${yellow},${moved},${recoloured}\n`);
    report(tick);
  }
  progress.finish();
  emit(batch.join(''));
}

function lastRow(scene: Scene, pool: Pool, { ticks, rule }: Options): object {
  const { engine, progress } = startEngine(scene, pool, { rule });
  let ticksRun = 0;
  const countAt = startCensus(engine);
  const counts = countAt(ticks, (tick) => {
    ticksRun++;
    progress.update(tick, ticks);
  });
  progress.finish();

  const period = engine.knownPeriod ?? null;
  let periodFrom = null;
  if (engine.frozen) {
    // The run stopped at the first tick that changed nothing.
    periodFrom = ticksRun - 1;
  } else if (period !== null) {
    const search = startTimedProgress(message('progress.findingCycle'), { caveat: 'atMost' });
    const start = { ...scene, rule };
    engine.load(start);
    const ahead = new CellEngine(start, { pool });
    periodFrom = findCycleStart(engine, ahead, period, (tick) => search.update(tick, ticksRun));
    search.finish();
  }
  return { tick: ticks, ...counts, period, periodFrom };
}
