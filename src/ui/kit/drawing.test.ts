import { expect, it } from 'vitest';
import { StepClock } from './drawing.ts';

it.each([50, 60, 144])('moves the same distance on every frame of a %d Hz display', (hertz) => {
  const stepMs = 1000 / 7;
  const clock = new StepClock();
  const positions = Array.from({ length: 10 * hertz }, (_, frame) => {
    const nowMs = (1000 * frame) / hertz;
    const tick = Math.floor(nowMs / stepMs);
    return tick + clock.progress(tick, stepMs, nowMs);
  });
  // The clock takes a few steps to find the beat.
  for (let frame = 8 * hertz; frame < positions.length; frame++) {
    const squaresPerSecond = (positions[frame] - positions[frame - 1]) * hertz;
    expect(Math.abs(squaresPerSecond - 7)).toBeLessThan(0.35);
  }
});

it('does not glide across a jump in time', () => {
  const clock = new StepClock();
  clock.progress(5, 100, 0);
  expect([clock.progress(4, 100, 10), clock.progress(40, 100, 20)]).toEqual([1, 1]);
});

it('does not go back into a step that a pause has finished', () => {
  const clock = new StepClock();
  clock.progress(5, 1000, 0);
  clock.progress(6, 1000, 2000);
  expect(clock.progress(6, 1000, 2250)).toBe(0.25);
  expect([clock.progress(6, 0, 2300), clock.progress(6, 1000, 2400)]).toEqual([1, 1]);
});
