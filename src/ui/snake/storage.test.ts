import { expect, test } from 'vitest';
import { holdsHistoryOf } from './storage.ts';

const turn = (tick, direction) => ({ tick, command: { type: 'turn', direction }, joined: false });
const SAVED = { firstTick: 0, lastTick: 10, start: Uint8Array.of(1, 2), log: [turn(4, 'up')] };

test.each([
  ['the same game', true, {}],
  ['the game gone further', true, { lastTick: 20, log: [turn(4, 'up'), turn(10, 'left')] }],
  ['the game cut short', false, { lastTick: 9 }],
  ['another way from an earlier step', false, { lastTick: 20, log: [turn(4, 'down')] }],
  ['one more turn before its end', false, { lastTick: 20, log: [turn(4, 'up'), turn(9, 'left')] }],
  ['another board or seed', false, { start: Uint8Array.of(1, 3) }],
])('whether %s holds the saved history is %s', (_, holds, changes) => {
  expect(holdsHistoryOf({ ...SAVED, ...changes }, SAVED)).toBe(holds);
});
