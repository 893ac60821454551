/** Matches on one thread and on two, and the 10,000-unit scenario against real time. */
import { runNodeExperiment } from '#cli/battle/node-experiment.ts';
import type { Report } from '#shared/battle/balance/report.ts';
import { GRAND_ROSTER, STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { battle } from '#worker/battle/world.ts';
import { Pool } from '#worker/threads/pool.ts';
import { median } from './process.ts';
import { startTable } from './table.ts';

export async function run(): Promise<void> {
  measureGrandBattle();
  console.log();
  await measureMatches();
}

/** Times include starting the threads and warming them up, which a short run feels most. */
async function measureMatches(): Promise<void> {
  const row = startTable(
    'Matches',
    'One thread, s',
    'Two threads, s',
    'Gain',
    'Brothers win',
    'Draws',
  );
  for (const [runs, rounds] of [
    [1000, 5],
    [10_000, 1],
  ]) {
    const pairs: [one: Timed, two: Timed][] = [];
    while (pairs.length < rounds) pairs.push([await play(runs, 1), await play(runs, 2)]);
    const { brothers, draws } = pairs[0][0];
    row(
      runs,
      median(pairs.map(([one]) => one.seconds)),
      median(pairs.map(([, two]) => two.seconds)),
      median(pairs.map(([one, two]) => one.seconds / two.seconds)),
      `${((100 * brothers) / runs).toFixed(1)}%`,
      draws,
    );
  }
}

type Timed = Report & { seconds: number };

async function play(runs: number, threads: number): Promise<Timed> {
  const startMs = performance.now();
  const report = await runNodeExperiment({ roster: STANDARD_ROSTER, seed: 1, runs }, threads);
  return { ...report, seconds: (performance.now() - startMs) / 1000 };
}

/** The first minute, when the most units and bullets are about, drawing a frame on every tick. */
function measureGrandBattle(): void {
  const host = { pool: new Pool(), progress: () => undefined, warn: () => undefined };
  const world = battle.create({ roster: GRAND_ROSTER, seed: 1 }, host);
  const frame = new Uint8Array(2 ** 22);
  const secondsMs: number[] = [];
  let peakBytes = 0;
  while (secondsMs.length < 60 && world.status().activity === 'live') {
    const startMs = performance.now();
    for (let tick = 0; tick < TICKS_PER_SECOND; tick++) {
      world.step();
      world.draw((byteLength) => frame.subarray(0, byteLength));
    }
    secondsMs.push(performance.now() - startMs);
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  }
  const meanMs = secondsMs.reduce((sum, ms) => sum + ms) / secondsMs.length;
  const row = startTable(
    'Units',
    'Times real time',
    'In its slowest second',
    'Peak memory of the process, MB',
  );
  row(10_000, 1000 / meanMs, 1000 / Math.max(...secondsMs), peakBytes / 1e6);
}
