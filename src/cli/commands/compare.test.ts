import { expect, test } from 'vitest';
import { PAIR, PAIR_ANSWERS, pairAsking } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

function compare(actual, words = [], files = {}) {
  const cwd = scratchFolder({ actual, expected: PAIR_ANSWERS, scene: PAIR, ...files });
  return rgby(['compare', 'actual', 'expected', ...words], { cwd });
}

test('the tolerance is 5% unless another is given', () => {
  const near = PAIR_ANSWERS.replace('4.0', '4.1');
  expect(compare(near).status).toBe(0);
  expect(compare(near, ['--tolerance', '2%']).status).toBe(1);
  expect(compare(near, ['--tolerance', '1e-1']).status).toBe(0);
  expect(compare(near, ['--tolerance', 'five']).status).toBe(2);
});

test('each wrong line is listed with both values, then the count and the share', () => {
  expect(compare('4 1.5 y\n\nNaN 1.5 y\n')).toEqual({
    status: 1,
    stderr: '',
    stdout: `line 3 (answer 2): got "NaN 1.5 y", expected 1.0 1.5 y
after the last line (answer 3): got nothing, expected 5.0 1.5 r
2 of 3 answers wrong (66.67%), with a tolerance of 5%
`,
  });
});

test('an empty file never passes, on either side', () => {
  const { status, stdout } = compare('', ['--json']);
  expect([status, JSON.parse(stdout)]).toEqual([1, { total: 3, wrong: 3 }]);
  expect(compare('', [], { expected: '' }).status).toBe(2);
});

test('--scene names the earliest wrong tick, not the first wrong line, and explains it', () => {
  const actual = '9 1.5 y\n1 1.5 y\n5 1.5 g\n';
  const { stdout } = compare(actual, ['--scene', 'scene']);
  expect(stdout).toContain('number 3: cell 1 at tick 30');
  expect(stdout).toContain('It could not move up: the top wall was in its way.');
  expect(stdout).not.toContain('swapped');
});

test('--scene says so when it is the expected answer that breaks the rules', () => {
  const expected = PAIR_ANSWERS.replace('4.0', '9.0');
  expect(compare(PAIR_ANSWERS, ['--scene', 'scene'], { expected }).stdout).toContain('swapped');
});

test('a wrong answer at tick 0 is shown the scene as given', () => {
  const { stdout } = compare(PAIR_ANSWERS.replace('1.0', '2.0'), ['--scene', 'scene']);
  expect(stdout).toContain('as the scene gives it: yellow at (1, 1.5)');
});

test('a scene with another number of queries is refused', () => {
  const run = compare(PAIR_ANSWERS, ['--scene', 'scene'], { scene: pairAsking(['0 0']) });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining('the right scene')]);
});
