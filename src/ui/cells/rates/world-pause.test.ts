import { expect, test, vi } from 'vitest';
import { WorldPause } from './world-pause.ts';

const playing = (tick) => ({ playing: true, tick });
const paused = (tick) => ({ playing: false, tick });

test.each([
  ['a running world plays again', [playing(1), playing(2), paused(3), paused(3)], true, false],
  ['a paused world stays paused', [paused(1)], false, false],
  ['one that the user has stepped stays paused', [playing(1), paused(1), paused(2)], false, false],
  ['so does one that they ran', [playing(1), paused(1), playing(1), paused(1)], false, true],
])('%s', (_, [first, ...later], resumes, hasRun) => {
  const simulation = { play: vi.fn(), pause: vi.fn() };
  const pause = new WorldPause(simulation, first);
  for (const status of later) pause.note(status);
  pause.end();
  expect([simulation.play.mock.calls.length === 1, pause.hasRun]).toEqual([resumes, hasRun]);
});
