import { expect, test } from 'vitest';
import { Keyframes } from './keyframes.ts';

const keyframeAt = (tick) => ({ tick, edits: 0, state: new Uint8Array(100) });

test('keyframes stay within their budget, and a seek replays little more than its distance', () => {
  const keyframes = new Keyframes(keyframeAt(0), 4000);
  const lastTick = 20_000;
  for (let tick = 1; tick <= lastTick; tick++) {
    keyframes.add(keyframeAt(tick));
    expect(keyframes.byteLength).toBeLessThanOrEqual(4000);
  }
  for (let distance = 0; distance <= lastTick; distance++) {
    const tick = lastTick - distance;
    expect(tick - keyframes.latestBy(tick).tick).toBeLessThanOrEqual(distance);
  }
});

test('the start is kept even when it alone exceeds the budget', () => {
  const keyframes = new Keyframes(keyframeAt(0), 50);
  keyframes.add(keyframeAt(5));
  expect(keyframes.latestBy(5).tick).toBe(0);
});

test('with room for one more than the start, the newest is the one kept', () => {
  const keyframes = new Keyframes(keyframeAt(0), 200);
  for (const tick of [10, 20, 30, 15]) {
    keyframes.add(keyframeAt(tick));
    expect(keyframes.latestBy(Infinity).tick).toBe(tick);
  }
});
