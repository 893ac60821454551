import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { readAnswers } from './files/read-answers.ts';
import { precisionNote } from './rounding.ts';

const RIGHT = [3000, 1 / 15, 1234.56789123, 2 / 3, 77.123456789, 5 / 15, 9.87654321, 4.5, 1 / 7, 8];

/** The note on these coordinates, each printed by `print`. */
function noteOn(print, tolerance = { absolute: 1e-6 }) {
  const answers = (text) =>
    readAnswers(RIGHT.map((value, at) => `${text(value, at)}${at % 2 ? ' r\n' : ' '}`).join(''));
  const note = precisionNote(answers(print), answers(String), tolerance);
  return note && sayMessage(note);
}

test.each([
  ['1 decimal', (value) => value.toFixed(1)],
  ['2 decimals', (value) => value.toFixed(2)],
  ['5 decimals', (value) => value.toFixed(5)],
  ['6 significant digits', (value) => value.toPrecision(6)],
])('answers are known to be rounded to %s', (rounding, print) => {
  const note = `The answers are only rounded, to ${rounding}, and are otherwise right.`;
  expect(noteOn(print)).toBe(note);
  expect(noteOn(print, { percent: 100 })).toBe(note);
});

test('an error just beyond the rounding is not excused by it', () => {
  const print = (value, at) => (at === 0 ? value + 0.01 : value).toFixed(2);
  expect(noteOn(print)).toBeUndefined();
  expect(noteOn(print, { percent: 5 })).toContain('0.000001, 5 would be wrong');
});

test('whole numbers are not excused, since a cell that never moves would be', () => {
  expect(noteOn((value) => value.toFixed(0))).toBeUndefined();
});

test('exact answers need no note', () => {
  expect(noteOn(String, { percent: 5 })).toBeUndefined();
});
