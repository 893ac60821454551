import type { Answers } from '#shared/cells/answers.ts';
import { TICKS_PER_SECOND, type Scene } from '#shared/cells/scene.ts';
import { formatRate } from '#shared/format-rate.ts';
import { answerQueries } from '#worker/cells/answer-queries.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { printNote } from '../conventions/print.ts';
import { sleep } from '../conventions/sleep.ts';
import { startEngine, type EngineSettings } from './open-scene.ts';

export interface RunSettings extends EngineSettings {
  showRate?: boolean;
}

const RATE_EVERY_MS = 1000;

const NO_QUERIES =
  'the scene has no queries, so there is nothing to answer. To ask some, end the file with ' +
  'their number, then a line "time id" for each: "2.5 0" asks where cell 0 is after 2.5 s. ' +
  'To watch the scene instead, use rgby serve.';

/** Runs a scene to its last query, with the warnings, progress and rates that go with that. */
export function runScene(scene: Scene, pool: Pool, settings: RunSettings): Answers {
  const { engine, progress } = startEngine(scene, { ...settings, pool });
  if (scene.queries.id.length === 0) printNote(NO_QUERIES);

  const start = { tick: 0, atMs: performance.now() };
  let lastRate = start;
  let reached = 0;
  const report = (tick: number, lastTick: number): void => {
    reached = tick;
    if (settings.showRate && performance.now() - lastRate.atMs >= RATE_EVERY_MS) {
      printNote(`tick ${tick}: ${rateSince(lastRate, tick)}`);
      lastRate = { tick, atMs: performance.now() };
    }
    progress.update(tick, lastTick);
  };
  // The engine jumps over frozen stretches, but real time passes through each of their ticks.
  const reportInRealTime = (tick: number, lastTick: number): void => {
    while (reached < tick) {
      sleep(start.atMs + (1000 * (reached + 1)) / TICKS_PER_SECOND - performance.now());
      report(reached + 1, lastTick);
    }
  };
  const answers = answerQueries(
    engine,
    scene.queries,
    settings.realtime ? reportInRealTime : report,
  );
  progress.finish();
  if (settings.showRate) {
    const { byOwner, byHelpers } = pool.tasksRun;
    if (byOwner + byHelpers > 0) {
      printNote(`helper threads ran ${byHelpers} of ${byOwner + byHelpers} tasks`);
    }
    const threads = `${pool.threadsAlive} ${pool.threadsAlive === 1 ? 'thread' : 'threads'}`;
    printNote(`${reached} ticks at ${rateSince(start, reached)} on ${threads}`);
  }
  return answers;
}

function rateSince(mark: { tick: number; atMs: number }, tick: number): string {
  const seconds = (performance.now() - mark.atMs) / 1000;
  return `${formatRate((tick - mark.tick) / seconds)} ticks/s`;
}
