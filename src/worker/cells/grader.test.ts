import { expect, test } from 'vitest';
import { complete } from '#shared/steps.ts';
import { bytesOf, openScene } from './testing/open-scene.ts';

/** Two blind cells that go a metre a second: red 0 up, and yellow 1 to the right. */
const SCENE = '100 100\n2\n10 10 1 0 r\n50 50 2 0 y\n3\n30 0\n2 1\n20 1\n';
const RIGHT = '10 40 r\n52 50 y\n70 50 y\n';
const ONE_TICK_EARLY = `10 ${40 - 1 / 15} r\n${52 - 1 / 15} 50 y\n${70 - 1 / 15} 50 y\n`;

const submission = (text, tolerance = { percent: 5 }) => ({
  name: 'answers.txt',
  bytes: bytesOf(text),
  tolerance,
});
const grade = (...given) => complete(openScene(SCENE).jobs.grade(submission(...given)));
const diagnose = (...given) => complete(openScene(SCENE).jobs.diagnose(submission(...given)));

test('wrong lines are listed earliest first, with what it takes to draw their cells', () => {
  expect(grade('10 40 b\n\n70 50 y\n70 50 y\n').earliest).toMatchObject([
    {
      line: 3,
      query: { id: 1, tick: 30 },
      radius: 2,
      given: { x: 70, y: 50, colour: 3 },
      expected: { x: expect.closeTo(52), y: 50, colour: 3 },
    },
    { line: 1, query: { id: 0, tick: 450 }, radius: 1, given: { colour: 2 } },
  ]);
});

test('the tolerance decides what is wrong, and a loose one says what it hides', () => {
  expect(grade(ONE_TICK_EARLY)).toMatchObject({
    wrong: 0,
    precision: { code: 'compare.tighter', values: ['0.000001', 3] },
  });
  expect(grade(ONE_TICK_EARLY, { absolute: 0.001 })).toMatchObject({ total: 3, wrong: 3 });
  expect(grade(RIGHT)).toMatchObject({ wrong: 0, precision: undefined });
});

test('a mistake is named even where the tolerance hides it', () => {
  expect(diagnose(ONE_TICK_EARLY).mistakes).toMatchObject([{ id: 'wrong-tick' }]);
  expect(diagnose(RIGHT).outcome).toBe('right');
});

test.each([
  ['a missing answer', '52 50 y\n70 50 y\n'],
  ['an extra answer', `${RIGHT}1 1 r\n`],
  ['a spoilt answer', '10 40 r\n52 NaN y\n70 50 y\n'],
])('%s blames no cell', (_, text) => {
  expect(grade(text)).toEqual({ kind: 'malformed', fault: expect.any(Object) });
});

test('the scene is run once for all files and tolerances, but a cancelled run counts for nothing', () => {
  const { jobs } = openScene(SCENE);
  const cancelled = jobs.grade(submission(RIGHT));
  while (!cancelled.next().value);
  cancelled.return();

  expect(complete(jobs.grade(submission(RIGHT))).wrong).toBe(0);
  expect([...jobs.grade(submission(ONE_TICK_EARLY, { absolute: 0.001 }))]).toEqual([0]);
});
