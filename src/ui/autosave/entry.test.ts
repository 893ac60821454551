import { expect, test } from 'vitest';
import { MAX_KEPT_BYTES, MAX_KEPT_PER_WORLD } from '#shared/limits.ts';
import { chooseEvictions } from './entry.ts';

function entry(id, savedAtMs, changes = {}) {
  return {
    id,
    savedAtMs,
    world: 'cells',
    edited: true,
    fromFile: false,
    byteLength: 1,
    ...changes,
  };
}

function evictedIds(entries, ...spared) {
  return chooseEvictions(entries, new Set(spared)).map(({ id }) => id);
}

const series = (length, changes) =>
  Array.from({ length }, (_, at) => entry(`number ${at}`, 100 + at, changes));

test('the oldest work makes room for the newest', () => {
  expect(evictedIds(series(MAX_KEPT_PER_WORLD))).toEqual([]);
  expect(evictedIds(series(MAX_KEPT_PER_WORLD + 1))).toEqual(['number 0']);
});

test('no number of games, samples or unedited files pushes out an edited world', () => {
  const old = entry('old', 1);
  for (const changes of [
    { world: 'snake' },
    { edited: false },
    { edited: false, fromFile: true },
    { isCopy: true, fromFile: true },
  ]) {
    expect(evictedIds([old, ...series(40, changes)])).not.toContain('old');
  }
});

test('work that the user has named stays, and pushes out nothing', () => {
  expect(evictedIds([entry('named', 1, { isNamed: true }), ...series(MAX_KEPT_PER_WORLD)])).toEqual(
    [],
  );
});

test('the file that a world had open last stays, though the world is full of edited work', () => {
  const file = entry('file', 999, { edited: false, fromFile: true });
  expect(evictedIds([file, ...series(MAX_KEPT_PER_WORLD)])).toEqual([]);
});

test('only the latest untouched sample of a world is kept', () => {
  expect(evictedIds(series(3, { edited: false }))).toEqual(['number 1', 'number 0']);
});

test('the total size is bounded across worlds', () => {
  const byteLength = 0.4 * MAX_KEPT_BYTES;
  const entries = ['a', 'b', 'c'].map((id, at) => entry(id, at, { byteLength, world: id }));
  expect(evictedIds(entries)).toEqual(['a']);
});

test('work that is open in a tab stays, however old or large, and pushes out nothing', () => {
  const open = entry('open', 1, { byteLength: 2 * MAX_KEPT_BYTES });
  expect(evictedIds([open, entry('closed', 2)], 'open')).toEqual([]);
});
