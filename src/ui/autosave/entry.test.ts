import { expect, test } from 'vitest';
import { chooseEvictions, withLastChange, withPreview } from './entry.ts';

function entry(id, savedAtMs, more = {}) {
  return { id, savedAtMs, world: 'cells', edited: false, fromFile: false, ...more };
}

const evictedIds = (entries) => chooseEvictions(entries).map(({ id }) => id);

const series = (length, more) =>
  Array.from({ length }, (_, at) => entry(`number ${at}`, 100 + at, more));

test.each([
  ['edited worlds', { edited: true }],
  ['finished games', { edited: true, over: true }],
  ['opened files', { fromFile: true }],
  ['renamed worlds', { isNamed: true }],
  ['samples with checked answers', { hasAttachment: true }],
])('%s are never evicted, however many and large', (_, more) => {
  expect(evictedIds([...series(500, { ...more, byteLength: 1e8 }), entry('new', 999)])).toEqual([]);
});

test.each([
  ['sample', {}],
  ['copy', { isCopy: true, fromFile: true, hasAttachment: true }],
])('only the latest untouched %s of each world is kept', (_, more) => {
  const game = entry('game', 1, { world: 'snake' });
  expect(evictedIds([game, ...series(3, more)])).toEqual(['number 1', 'number 0']);
});

test('a later change makes a sample edited, and outdates its size and picture', () => {
  const saved = entry('drawing', 1, { changeCount: 2, tick: 0, size: '0 cells', picture: 'blank' });
  const last = { number: 2, savedAtMs: 5, change: { tick: 3 } };
  const changed = withLastChange(saved, last);
  expect(changed).toMatchObject({ edited: true, tick: 3, size: undefined, picture: undefined });
  expect(withLastChange(saved, { ...last, number: 1 })).toEqual(saved);

  const preview = { id: 'drawing', size: '7 cells', picture: 'drawn' };
  expect(withPreview(changed, { ...preview, changeCount: 2 })).toEqual(changed);
  expect(withPreview(changed, { ...preview, changeCount: 3 })).toMatchObject(preview);
});
