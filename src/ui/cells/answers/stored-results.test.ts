import { expect, test } from 'vitest';
import { message } from '#messages/message.ts';
import { readResults } from './stored-results.ts';

/** A sample of a stored format, which must never be changed. */
const VERSION_1 = {
  version: 1,
  tolerance: { absolute: 0.001 },
  grade: {
    kind: 'compared',
    total: 3,
    wrong: 1,
    earliest: [
      {
        line: 3,
        query: { id: 2, tick: 30 },
        radius: 2,
        given: { x: 50, y: 28.07, colour: 1 },
        expected: { x: 50, y: 28, colour: 1 },
      },
    ],
    precision: undefined,
    passedOver: 'Passed over 1 line.',
  },
  diagnosis: {
    outcome: 'named',
    mistakes: [{ id: 'wrong-tick', does: 'It is early.', mend: 'Count ticks.' }],
    lookalikes: [],
  },
};

const { tolerance } = VERSION_1;
const grade = { ...VERSION_1.grade, passedOver: message('common.verbatim', 'Passed over 1 line.') };

test('results of version 1 keep their grade, and their mistakes are looked for again', () => {
  expect(readResults(VERSION_1)).toMatchObject({ tolerance, grade, diagnosis: undefined });
});

test('results of version 2 open whole', () => {
  const diagnosis = { outcome: 'ambiguous', mistakes: [], lookalikes: ['counts-itself'] };
  const stored = { ...VERSION_1, version: 2, diagnosis };
  expect(readResults(stored)).toMatchObject({ tolerance, grade, diagnosis });
});

test('results of version 3 open whole', () => {
  const fault = { code: 'common.verbatim', values: ['Line 2 is odd.'] };
  const results = { tolerance, grade: { kind: 'malformed', fault }, diagnosis: 'stopped' };
  expect(readResults({ ...results, version: 3 })).toMatchObject(results);
});

test('a grade whose message has left the catalogue is dropped, and its tolerance is kept', () => {
  const stale = { kind: 'malformed', fault: { code: 'gone', values: [] } };
  expect(readResults({ version: 3, tolerance, grade: stale })).toEqual({ version: 3, tolerance });
});

test('version 2 is searched again for the one mistake whose details it held only in words', () => {
  const named = (id) => ({ outcome: 'named', mistakes: [{ id }], lookalikes: [] });
  const read = (id) => readResults({ ...VERSION_1, version: 2, diagnosis: named(id) }).diagnosis;
  expect(read('wrong-tick')).toEqual(named('wrong-tick'));
  expect(read('wrong-colour-counted')).toBeUndefined();
});

test('results of a later version leave their file to be graded again', () => {
  expect(readResults({ ...VERSION_1, version: 4 })).toEqual({ tolerance: { percent: 5 } });
});
