import { expect, test, vi } from 'vitest';
import { STANDARD_ROSTER } from '../roster.ts';
import { runExperiment } from './experiment.ts';
import { winRate } from './report.ts';

const EXPERIMENT = { roster: STANDARD_ROSTER, seed: 1, runs: 200 };

/** Match k lasts k + 1 ticks; the demons win every third, and the brothers the rest. */
function scriptedThread(delay) {
  const result = (k) => ({
    outcome: k % 3 === 0 ? 'demons' : 'brothers',
    ticks: k + 1,
    kinds: Array(12).fill({ damage: k, healing: 2, survivors: 1 }),
  });
  return {
    play: vi.fn(async ({ first, count }) => {
      for (let waited = 0; waited < delay; waited++) await Promise.resolve();
      return Array.from({ length: count }, (_, at) => result(first + at));
    }),
  };
}

test('every match is counted once, however unevenly the threads run', async () => {
  const report = await runExperiment(EXPERIMENT, [50, 0, 7].map(scriptedThread));
  expect(report).toMatchObject({ runs: 200, brothers: 133, demons: 67, draws: 0 });
  expect(report.ticks).toEqual({ total: 20_100, shortest: 1, longest: 200 });
  expect(report.units[11]).toMatchObject({ damage: 19_900, healing: 400, survivors: 200 });
});

test('it stops at the first match in order that passes the limit, though later ones came sooner', async () => {
  const report = await runExperiment({ ...EXPERIMENT, stopAt: 40 }, [500, 0].map(scriptedThread));
  expect(report).toMatchObject({ runs: 62, brothers: 41, demons: 21 });
});

test('cancelling ends it at once, even while a thread is busy', async () => {
  const stuck = { play: () => new Promise(() => undefined) };
  const working = scriptedThread(0);
  const cancel = new AbortController();
  const watch = { signal: cancel.signal, onProgress: () => cancel.abort() };
  const report = await runExperiment(EXPERIMENT, [working, stuck], watch);
  expect(report.runs).toBe(working.play.mock.calls[0][0].count);
  expect(working.play).toHaveBeenCalledOnce();
});

test("the interval is Wilson's", () => {
  const rounded = ({ low, high }) => [low, high].map((bound) => bound.toFixed(4));
  expect(rounded(winRate(50, 100))).toEqual(['0.4038', '0.5962']);
  expect(rounded(winRate(0, 20))).toEqual(['0.0000', '0.1611']);
});
