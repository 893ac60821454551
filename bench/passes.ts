/** Where the time of a tick goes, and how much of it runs on one thread. */
import { availableParallelism } from 'node:os';
import { MAX_THREADS } from '#shared/limits.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { percent, printProfile, profilePasses, type PassProfile } from './pass-profile.ts';
import { chosenWorlds } from './scenes.ts';
import { startTable } from './table.ts';

/** The first ticks run code that is not yet optimised. */
const WARM_UP_TICKS = 5;
const TICKS = 100;

export async function run(): Promise<void> {
  // With one thread every pass would be a single task.
  const threads = Math.min(Math.max(2, availableParallelism()), MAX_THREADS);
  const pool = createNodePool(console.warn, threads);
  await pool.start();

  const profiles = new Map<string, PassProfile & { slowestMs: number }>();
  for (const { title, world } of chosenWorlds(['swarms', 'coral', 'loom', 'random'], [1_000_000])) {
    const engine = new CellEngine(world, { pool });
    for (let tick = 0; tick < WARM_UP_TICKS; tick++) engine.step();
    let slowestMs = 0;
    const profile = profilePasses(pool, () => {
      for (let tick = 0; tick < TICKS; tick++) {
        const startMs = performance.now();
        engine.step();
        slowestMs = Math.max(slowestMs, performance.now() - startMs);
      }
    });
    engine.dispose();
    profiles.set(title, { ...profile, slowestMs });
    printProfile(title, profile, TICKS);
    console.log();
  }
  pool.stop();

  const row = startTable(
    `${TICKS} ticks on ${threads} threads`,
    'Elapsed, ms a tick',
    'The slowest tick, ms',
    'Work, ms a tick',
    'On one thread, ms a tick',
    'Share on one thread',
  );
  for (const [title, { elapsedMs, slowestMs, threadMs, oneThreadMs }] of profiles) {
    const share = percent(oneThreadMs / threadMs);
    row(title, elapsedMs / TICKS, slowestMs, threadMs / TICKS, oneThreadMs / TICKS, share);
  }
}
