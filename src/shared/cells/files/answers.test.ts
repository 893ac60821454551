import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answerChunks } from '../answers.ts';
import { compareAnswers, describeAnswer, earliestWrongRow } from '../compare-answers.ts';
import { checkExpected, looksLikeAnswers, readAnswers } from './read-answers.ts';
import { anyForm, anyLength, saveRows } from './testing/forms.ts';

/** A slash stands for a line end. */
const read = (text) => readAnswers(text.replaceAll('/', '\n'));
const wrongRows = (actual, expected, tolerance) => [
  ...compareAnswers(read(actual), read(expected), tolerance).wrongRows,
];

describe('reading and writing', () => {
  test('answers may take every form that a scene may', () => {
    const anyAnswers = fc.array(fc.tuple(anyLength, anyLength, fc.nat(3)), { minLength: 1 });
    const property = fc.property(anyAnswers, anyForm, (saved, form) => {
      const rows = saved.map(([x, y, colour]) => [x, y, { colour }]);
      const lines = form.layout === 'one line' ? [rows.flat()] : rows;
      const bytes = saveRows(form.names ? [['x', 'y', 'colour'], ...lines] : lines, form);
      const { x, y, colour } = readAnswers(bytes);
      expect(Array.from(x, (_, row) => [x[row], y[row], colour[row]])).toEqual(saved);
      expect(looksLikeAnswers(bytes)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('whole numbers are written with a point, and others as JavaScript writes them', () => {
    const text = [...answerChunks(read('1 -2 R/0.10 1E-7 yellow/1e21 0 g'))].join('');
    expect(text).toBe('1.0 -2.0 r\n0.1 1e-7 y\n1e+21 0.0 g\n');
  });

  test('a bad line is one row, and the rows keep their line numbers', () => {
    const file = read('Output:/NaN 1 r/1 2 g//1 2/1 2 r 7/3 4 b/5 6 y/Done');
    expect([...file.line]).toEqual([2, 3, 5, 6, 7, 8, 9]);
    expect(Array.from(file.x, (_, row) => describeAnswer(file, row))).toEqual([
      ...['"NaN 1 r"', '1.0 2.0 g', '"1 2"', '"1 2 r 7"', '3.0 4.0 b', '5.0 6.0 y', '"Done"'],
    ]);
  });

  test.each([
    '? 2 r',
    '-nan(ind) -nan(ind) r',
    'None None r',
    'x=1 y=2 r',
    '#NUM! #NUM! r',
    '1,234.5 2.0 r',
    '0: 1 2 r',
    'Cell 0: 1.0 2.0 r',
    '(1.0, 2.0) r',
  ])('a first line of %s is one wrong answer, and not a title', (line) =>
    expect(wrongRows(`${line}/3 4 g`, '1 2 r/3 4 g')).toEqual([0]),
  );

  test.each(['Lab 3 B', 'CS203 Lab2 B', 'Lab 3 2026 B'])(
    'the title %s may end in a colour',
    (title) => {
      expect(wrongRows(`${title}/1 2 r`, '1 2 r')).toEqual([]);
    },
  );

  test.each(['Cut down from 2,000 cells', '# no time limit', 'Input: id time', 'y x plot'])(
    'the title "%s" changes nothing',
    (title) => expect(wrongRows(`${title}/1.5 2 r`, '1.5 2 r')).toEqual([]),
  );

  test('a decimal comma in a title shows what the commas of the answers mean', () => {
    expect(read('Scale 1,5/1,125 2 r').x[0]).toBe(1.125);
  });

  test("a spreadsheet's error spoils only its own line", () => {
    const actual = readAnswers('1 2 r\n#N/A 4 g\n5 6 b');
    expect([...compareAnswers(actual, read('1 2 r/3 4 g/5 6 b')).wrongRows]).toEqual([1]);
  });

  test.each(['y x colour', 'y_coord x_coord colour', 'y x color note', 'y x type'])(
    'columns named %s are refused',
    (names) => expect(() => read(`${names}/1 2 r`)).toThrow('must be: x y colour'),
  );

  test('a scene does not look like answers', () => {
    expect(looksLikeAnswers(Buffer.from('9 6\n1\n1 2 3 4 r'))).toBe(false);
    expect(looksLikeAnswers(Buffer.from('9 6\n2\n1 2\n3 4 r\n5 6\n1 1 g'))).toBe(false);
  });

  test.each(['2', '7 cells read'])(
    'answers after the stray line "%s" still look like answers',
    (line) => {
      expect(looksLikeAnswers(Buffer.from(`${line}\n1 2 r\n3 4 g`))).toBe(true);
    },
  );

  test('expected answers must be there, and all readable', () => {
    expect(() => checkExpected(read(''), 'e.txt')).toThrow('e.txt holds no answers');
    expect(() => checkExpected(read('1 2 r/NaN 2 r'), 'e.txt')).toThrow('e.txt, line 2: ');
  });
});

describe('comparing', () => {
  test('5% is of the expected value, and includes its edge', () => {
    const expected = '1 100 r/1 100 r/1 100 r/-1 100 r';
    expect(wrongRows('1.05 95 r/1.051 100 r/1 94.9 r/-1.04 105 r', expected)).toEqual([1, 2]);
  });

  test('an expected 0 allows for rounding, and no more', () => {
    expect(wrongRows('0 0 r/1e-15 0 r/0.001 0 r', '0 0 r/0 0 r/0 0 r')).toEqual([2]);
  });

  test('an absolute tolerance is a distance, and 0 asks for the same bits', () => {
    expect(wrongRows('1000.05 0.05 r/1000.2 0 r', '1000 0 r/1000 0 r', { absolute: 0.1 })).toEqual([
      1,
    ]);
    expect(wrongRows('0.30000000000000004 1 r', '0.3 1 r', { absolute: 0 })).toEqual([0]);
  });

  test('the edge of a small absolute tolerance is included, however large the value', () => {
    const actual = '3000.000001 77.700001 r/3000.0000011 77.7 r';
    expect(wrongRows(actual, '3000 77.7 r/3000 77.7 r', { absolute: 1e-6 })).toEqual([1]);
  });

  test('another colour, NaN, and a missing or an extra line never pass', () => {
    const anything = { absolute: 1e300 };
    expect(wrongRows('1 1 g/NaN 1 r/1e999 1 r', '1 1 r/1 1 r/1 1 r', anything)).toEqual([0, 1, 2]);
    expect(wrongRows('', '1 1 r/1 1 r', anything)).toEqual([0, 1]);
    expect(wrongRows('1 1 r/1 1 r', '1 1 r', anything)).toEqual([1]);
  });

  test('the earliest wrong row is the one with the lowest tick, and then the lowest id', () => {
    const queries = { seconds: [9, 1, 1.01, 0], id: [0, 5, 2, 0] };
    expect(earliestWrongRow([0, 1, 2, 4], queries)).toBe(2);
    expect(earliestWrongRow([4], queries)).toBeUndefined();
  });
});
