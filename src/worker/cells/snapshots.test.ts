import { expect, test } from 'vitest';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { difference } from './snapshots.ts';
import { cells } from './world.ts';

const CELLS = 1001;
const bytesOf = (snapshot) => Buffer.from(cells.writeState(snapshot).finish());

const remove = (id) => ({ type: 'remove', id });
const add = { type: 'add', cells: [{ x: 0.01, y: 0.01, radius: 0.005, range: 0, colour: 2 }] };
const resize = { type: 'resize', id: 9, radius: 0.001, range: 1 };

test.each([
  ['nothing', [], []],
  ['a new cell and a new size', [], [add, resize]],
  ['the first removals, at both ends and side by side', [], [0, 5, 6, CELLS - 1].map(remove)],
  ['more removals and a new cell', [remove(3)], [remove(2), remove(CELLS - 1), add, resize]],
  ['nothing, in a world that lacks some ids', [remove(3)], []],
])('a tick and %s are taken back to the bit, in a byte a cell', (_, before, after) => {
  const recipe = { pattern: 'whirlpools', seed: 1, cells: CELLS };
  const world = cells.create({ from: 'recipe', recipe }, plainHost());
  const make = (command) => expect(world.apply(command).ok).toBe(true);
  before.forEach(make);
  const earlier = world.snapshot();
  world.step();
  after.forEach(make);
  const later = world.snapshot();
  world.dispose();

  const back = difference(later, earlier);
  expect(bytesOf(back.applyTo(later)).equals(bytesOf(earlier))).toBe(true);
  expect(back.byteLength).toBeLessThan(CELLS);
});
