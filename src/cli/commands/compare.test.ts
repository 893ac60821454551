import { describe, expect, test } from 'vitest';
import { PAIR, PAIR_ANSWERS, pairAsking } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';
import { onTerminal } from '../testing/terminal.ts';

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
  expect(compare('4 1.5 y\n\nNaN 1.5 y\n5 1.5 g\n')).toEqual({
    status: 1,
    stderr: '',
    stdout: `The answer on line 3, "NaN 1.5 y", cannot be read: x is "NaN", which is not a finite number.
line 3 (answer 2): got "NaN 1.5 y", expected 1.0 1.5 y
line 4 (answer 3): got 5.0 1.5 g, expected 5.0 1.5 r
2 of 3 answers wrong (66.67%), with a tolerance of 5%
`,
  });
});

test.each([
  ['one answer too few', '1 1.5 y\n5 1.5 r\n'],
  ['a form that is not read', 'Cell 0 4 1.5 y\nCell 0 1 1.5 y\nCell 1 5 1.5 r\n'],
])('%s gets one sentence, and no answer or cell is blamed', (_, actual) => {
  const { status, stdout } = compare(actual, ['--scene', 'scene']);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^The .*\.\n$/)]);
  const report = JSON.parse(compare(actual, ['--scene', 'scene', '--json']).stdout);
  expect(Object.keys(report)).toEqual(['total', 'wrong', 'fault', 'mistakes']);
});

test('an empty file never passes, on either side', () => {
  const { status, stdout } = compare('', ['--json']);
  const fault = 'Nothing was printed, but 3 answers were expected.';
  expect([status, JSON.parse(stdout)]).toEqual([1, { total: 3, wrong: 3, fault }]);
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

describe('with a scene', () => {
  /** Cell 1 follows cell 0 at a distance of less than a step. */
  const scene = '2 9\n2\n1 5.205 0.1 0 r\n1 5 0.1 0 r\n2\n1 0\n1 1\n';
  const expected = '1 6.205 r\n1 6 r\n';
  const lagging = '1 6.205 r\n1 5.93833333333333 r\n';
  const diagnosed = (actual, ...words) =>
    compare(actual, ['--scene', 'scene', ...words], { scene, expected });

  test('the mistake is named, even where 5% lets it pass', () => {
    const files = { scene: '9 9\n1\n5 8 0.25 0 r\n1\n2 0\n', expected: '5 8.75 r\n' };
    const { status, stdout } = compare('5 9 r\n', ['--scene', 'scene'], files);
    expect(status).toBe(0);
    expect(stdout).toContain('With a tighter tolerance of 0.000001, 1 would be wrong.');
    expect(stdout).toContain('wall-ignores-radius: Your cells go on until their centre');
  });

  test('a mistake is not named if moving the highest id first gives the same answers', () => {
    expect(diagnosed(lagging).stdout).toContain('This file alone cannot tell');
    const report = JSON.parse(diagnosed(lagging, '--json').stdout);
    expect(report).toMatchObject({ mistakes: [], lookalikes: ['moves-at-once'] });
  });

  test('two answers that have changed places get no story', () => {
    const { stdout } = diagnosed('1 6 r\n1 6.205 r\n', '--tolerance', '0.001');
    expect(stdout).toContain('the right answers, but not in the order of the queries');
    expect(stdout).not.toMatch(/cell \d/i);
  });

  test('expected answers are checked against the rule in force', () => {
    const files = { scene: '9 9\n2\n2 2 0.5 3 r\n4 2 0.5 3 r\n1\n0.07 0\n' };
    const under = (...words) =>
      compare('2 2.0666667 r\n', ['--scene', 'scene', ...words], {
        ...files,
        expected: '2 2.0666667 g\n',
      }).stdout;
    expect(under()).toContain('Under the rule 3-70-1-10, 1 of the 1 answers');
    expect(under('--rule', '1-70-1-10')).toContain('Rule 1 turned it green');
  });

  test('answers that are only rounded are said to be so, and no cell is blamed', () => {
    const { status, stdout } = diagnosed('1 6.2 r\n1 6.0 r\n', '--tolerance', '1e-6');
    expect(status).toBe(1);
    expect(stdout).toContain('only rounded, to 1 decimal,');
    expect(stdout).not.toMatch(/cell \d/i);
  });

  test('a wrong count is said first, and no cell is blamed', () => {
    const { status, stdout } = diagnosed('1 6 r\n');
    expect(status).toBe(1);
    expect(stdout.split('\n')[0]).toMatch(/1 answer\b.* 2 /);
    expect(stdout).not.toContain('line 1: got');
    expect(stdout).not.toMatch(/cell \d/i);
  });

  test('a log is passed over, with a note', () => {
    const { status, stderr } = diagnosed(`Loaded 2 cells\n${expected}Time: 1,234 ms\n`);
    expect([status, stderr]).toEqual([0, expect.stringContaining('Passed over 2 lines')]);
  });
});

test('a terminal shows the first few wrong lines, and a pipe all of them', ({ skip }) => {
  const files = { actual: '1 1 r\n'.repeat(500), expected: '1 1 g\n'.repeat(500) };
  const cwd = scratchFolder(files);
  const screen = onTerminal('compare actual expected', cwd, skip);
  expect(screen.match(/line \d+: got/g)).toHaveLength(10);
  expect(screen).toContain('and 490 more');
  const { stdout } = rgby(['compare', 'actual', 'expected'], { cwd });
  expect(stdout.match(/line \d+: got/g)).toHaveLength(500);
});
