import { expect, test } from 'vitest';
import { Rates } from './gauges.ts';

const running = (tick, ticksPerSecond) => ({
  playing: true,
  activity: 'live',
  tick,
  ticksPerSecond,
});

test('the tick rate falls while no tick comes, though other frames do, and recovers with one', () => {
  const rates = new Rates();
  rates.noteStatus(running(7, 15), 1000);
  expect(rates.ticksPerSecond(1400)).toBe(15);
  rates.noteStatus(running(7, 15), 2000);
  expect([rates.ticksPerSecond(3000), rates.ticksPerSecond(6000)]).toEqual([0.5, 0.2]);
  rates.noteStatus(running(8, 3), 6100);
  expect(rates.ticksPerSecond(6200)).toBe(3);
});

test('a slow pace is not taken for a stall, nor is the pause before it', () => {
  const rates = new Rates();
  rates.noteStatus({ ...running(7, 0), playing: false }, 0);
  rates.noteStatus(running(7, 0.9), 60_000);
  expect(rates.ticksPerSecond(61_000)).toBe(0.9);
});

test('pictures are counted over the last second, and fall to none', () => {
  const rates = new Rates();
  for (let atMs = 50; atMs <= 3000; atMs += 50) rates.notePicture(atMs);
  expect([3000, 3500, 4000].map((nowMs) => rates.picturesPerSecond(nowMs))).toEqual([20, 10, 0]);
});
