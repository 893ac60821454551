import { expect, test } from 'vitest';
import { WorldPause } from './world-pause.ts';

function heldWhilePlaying() {
  const calls = [];
  const pause = new WorldPause({
    play: () => calls.push('play'),
    pause: () => calls.push('pause'),
  });
  pause.note({ playing: true, tick: 4 });
  const hold = pause.hold();
  pause.note({ playing: true, tick: 5 });
  pause.note({ playing: false, tick: 6 });
  return { pause, hold, calls };
}

test('the world plays again when the last of two holds ends, and only once', () => {
  const { pause, hold, calls } = heldWhilePlaying();
  const second = pause.hold();
  hold.release();
  expect(calls).not.toContain('play');
  second.release();
  second.release();
  expect(calls).toEqual(['pause', 'pause', 'play']);
  expect(hold.hasRun).toBe(false);
});

test.each([
  ['stepped', (pause) => pause.note({ playing: false, tick: 7 })],
  ['told to stay', (pause) => pause.stayPaused()],
  ['replaced', (pause) => pause.reset()],
])('a world that is %s meanwhile stays paused', (_, interfere) => {
  const { pause, hold, calls } = heldWhilePlaying();
  interfere(pause);
  hold.release();
  expect(calls).toEqual(['pause']);
});

test('a hold learns that the user played the world', () => {
  const { pause, hold } = heldWhilePlaying();
  pause.note({ playing: true, tick: 6 });
  expect(hold.hasRun).toBe(true);
});

test('a world that was paused stays so', () => {
  const calls = [];
  const pause = new WorldPause({ play: () => calls.push('play'), pause: () => undefined });
  pause.note({ playing: false, tick: 4 });
  pause.hold().release();
  expect(calls).toEqual([]);
});
