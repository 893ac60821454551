import { expect, test } from 'vitest';
import { Keyframes } from './keyframes.ts';

const keyframeAt = (tick) => ({ tick, edits: 0, snapshot: [new Uint8Array(100)] });
const KIND = { arraysOf: (arrays) => arrays };

test('keyframes stay within their budget, and a seek replays little more than its distance', () => {
  const keyframes = new Keyframes(KIND, keyframeAt(0), 4000);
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

test('the start and three more are kept even when the start alone exceeds the budget', () => {
  const keyframes = new Keyframes(KIND, keyframeAt(0), 50);
  for (let tick = 5; tick <= 500; tick += 5) {
    keyframes.add(keyframeAt(tick));
    expect(keyframes.byteLength).toBe(Math.min(100 + 20 * tick, 400));
    expect(keyframes.latestBy(4).tick).toBe(0);
    expect(keyframes.latestBy(tick - 1).tick).toBeGreaterThanOrEqual(tick - 30);
  }
});

test('an array that keyframes share counts once', () => {
  const shared = new Uint8Array(1000);
  const sharingAt = (tick) => ({ tick, edits: 0, snapshot: [shared, new Uint8Array(100)] });
  const keyframes = new Keyframes(KIND, sharingAt(0), 2000);
  for (let tick = 1; tick < 10; tick++) keyframes.add(sharingAt(tick));
  expect([keyframes.byteLength, keyframes.latestBy(1).tick]).toEqual([2000, 1]);
});

test('with little room, the newest is always kept', () => {
  const keyframes = new Keyframes(KIND, keyframeAt(0), 200);
  for (const tick of [10, 20, 30, 40, 50, 15, 25]) {
    keyframes.add(keyframeAt(tick));
    expect(keyframes.latestBy(tick).tick).toBe(tick);
  }
});
