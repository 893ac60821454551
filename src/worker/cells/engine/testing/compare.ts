import { expect } from 'vitest';
import { DELETED } from '#shared/cells/constants.ts';
import { createCellTable, setCell } from '#shared/cells/scene.ts';
import { randomRule, toState } from './worlds.ts';

/** Compares bytes, so that even the sign of a zero counts. */
export function expectSameBits(engine, oracle, when) {
  const [actual, expected] = [engine.snapshot(), toState(oracle)];
  const columnsOf = ({ cells, ids }) => ({ ...cells, id: ids?.byRow ?? new Float64Array() });
  expectSameColumns(columnsOf(actual), columnsOf(expected), when);
}

export function expectSameMirror(engine, oracle, when) {
  const removed = { x: NaN, y: NaN, radius: NaN, range: NaN, colour: DELETED };
  const expected = createCellTable(oracle.cells.length);
  oracle.cells.forEach((cell, id) => setCell(expected, id, cell ?? removed));
  expectSameColumns(engine.mirror.byId(), expected, `in the mirror ${when}`);
}

export function expectSameColumns(actual, expected, when) {
  const bytesOf = ({ buffer, byteOffset, byteLength }) =>
    Buffer.from(buffer, byteOffset, byteLength);
  for (const column of Object.keys(expected)) {
    if (bytesOf(actual[column]).equals(bytesOf(expected[column]))) continue;
    expect(actual[column], `${column} ${when}`).toEqual(expected[column]);
  }
}

/** What `engine.changes()` should give, from what the oracle's step returned. */
export function countChanges(accounts) {
  const count = (differs) => accounts.filter((it) => it && differs(it.before, it.after)).length;
  return {
    moved: count((before, after) => before.x !== after.x || before.y !== after.y),
    recoloured: count((before, after) => before.colour !== after.colour),
  };
}

/** Makes the same random edit to the oracle and to every engine. */
export function editAtRandom(random, oracle, engines, { mayChangeRule = true } = {}) {
  const living = oracle.idsWhere(() => true);
  const kind =
    living.length > 0 ? random.pick(mayChangeRule ? [0, 1, 2, 3, 4, 5] : [0, 1, 3, 4, 5]) : 0;
  const id = living.length > 0 ? random.pick(living) : 0;
  const model = oracle.cells[id] ?? { x: 1, y: 1, radius: 0.4, range: 2, colour: 0 };
  const nearby = {
    ...model,
    x: model.x + random.between(-3, 3),
    y: model.y + random.between(-3, 3),
  };

  if (kind === 0) {
    oracle.cells.push(nearby);
    for (const engine of engines) expect(engine.add(nearby)).toBe(oracle.cells.length - 1);
  } else if (kind === 1) {
    oracle.cells[id] = null;
    for (const engine of engines) engine.remove(id);
  } else if (kind === 2) {
    oracle.rule = randomRule(random);
    for (const engine of engines) engine.rule = oracle.rule;
  } else {
    const resized = {
      ...model,
      radius: model.radius * random.between(0, 2),
      range: random.between(0, 20),
    };
    const changed = [nearby, resized, { ...model, colour: random.below(4) }][kind - 3];
    oracle.cells[id] = changed;
    for (const engine of engines) engine.replace(id, changed);
  }
}
