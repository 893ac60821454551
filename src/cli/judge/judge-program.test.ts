/** Judging, with a function called in place of a process. */
import { describe, expect, test } from 'vitest';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { PAIR, PAIR_ANSWERS } from '../testing/pair.ts';
import { IS_LONG } from './testing/cases.ts';
import { judge } from './testing/in-process.ts';
import { load } from './testing/solutions/slips.js';
import { answer } from './testing/students/student.js';

const student = (ids) => (scene) => answer(scene, ids);
const cellsIn = (scene) => Number(scene.split('\n')[1]);
const printing = (print, ids) => (scene) =>
  answer(scene, ids).replace(/\d[\d.e-]*/g, (number) => print(Number(number)));
const edited = (from, to) => load('grid', { from, to });

test('the score is the mean of the topics, which come first in the report', async () => {
  const { score, topics, text } = await judge(student(['query-order', 'counts-itself']));
  const lost = topics.map(({ id, passed, total }) => [id, total - passed]);
  expect(Object.fromEntries(lost)).toEqual({
    output: 0,
    time: 1,
    movement: 0,
    sight: 1,
    rule: 0,
    index: 0,
  });
  expect(score).toBeCloseTo((100 * (4 + 7 / 8 + 6 / 7)) / 6);
  expect(text()).toMatch(/^Reading and printing +4 of 4\nTime and order +7 of 8 +query-order\n/);
});

describe('a right program passes', () => {
  test.each(
    [
      ['with three decimals', printing((number) => number.toFixed(3))],
      ['with six digits', printing((number) => number.toPrecision(6))],
      ['with an epsilon of 1e-12', edited('EPS = 1e-9', 'EPS = 1e-12')],
      ['with an epsilon of 1e-6', edited('EPS = 1e-9', 'EPS = 1e-6')],
    ].filter((_, at) => IS_LONG || at % 2 === 0),
  )('%s', async (_, program) => {
    expect((await judge(program)).faulty).toEqual([]);
  });
});

test('two decimals cost one test, as only rounded, and hide no mistake', async () => {
  const judged = await judge(printing((number) => number.toFixed(2), ['moves-at-once']));
  expect(judged).toMatchObject({ faulty: ['output', 'movement'], mistakes: ['moves-at-once'] });
  expect(judged.text()).toContain('only rounded, to 2 decimals');
});

test.each([
  [
    'a whole percentage',
    '100 * own > ownPercent * seen',
    'Math.round((100 * own) / seen) > ownPercent',
  ],
  [
    'a flag that is never reset',
    '(cell.colour = colours[id])',
    '(cell.changed ||= cell.colour !== (cell.colour = colours[id]))',
  ],
])('%s costs the rule, and not the index', async (_, from, to) => {
  expect(await judge(edited(from, to))).toMatchObject({ faulty: ['rule'], mistakes: [] });
});

test('a loose tolerance hides no mistake', async () => {
  const judged = await judge(student(['stops-short']), { tolerance: { percent: 5 } });
  expect(judged.mistakes).toEqual(['stops-short']);
});

describe('under another rule', () => {
  const rule = { ownAtLeast: 2, ownOverPercent: 60, previousAtLeast: 1, previousUnderPercent: 20 };
  const settings = { exam: createExam(rule, 5) };
  const obeying = (program) => (scene) => program(scene, Object.values(rule));

  test('its thresholds are tested', async () => {
    const inclusive = obeying(edited('100 * own >', '100 * own >='));
    const wanted = { mistakes: ['inclusive-threshold'], unnamed: [], faulty: ['rule'] };
    expect(await judge(inclusive, settings)).toMatchObject(wanted);
  });

  test('the standard solution fails the rule, and no mistake is named', async () => {
    const { mistakes, unnamed } = await judge(load('grid'), settings);
    expect([mistakes, unnamed.map(([topic]) => topic)]).toEqual([[], ['rule']]);
  });
});

describe('an allowed mistake', () => {
  const allowed = ['query-order', 'graze-blocks'];

  test('costs nothing, and is mentioned', async () => {
    const judged = await judge(student(allowed), { allowed });
    expect(judged).toMatchObject({ score: 100, mistakes: [], allowed });
  });

  test('hides no other', async () => {
    const judged = await judge(student([...allowed, 'stops-short']), { allowed });
    expect(judged).toMatchObject({ faulty: ['movement'], mistakes: ['stops-short'] });
  });

  test("passes a teacher's test too", async () => {
    const [{ scene }, expected] = [readScene(PAIR), readAnswers(PAIR_ANSWERS)];
    const tests = [{ name: 'pair', input: Buffer.from(PAIR), scene, expected }];
    expect((await judge(student(['query-order']), { tests, allowed })).score).toBe(100);
    expect((await judge(student(['query-order']), { tests })).score).toBe(0);
  });
});

describe('a program that gives no answers', () => {
  const failing = (verdict, when, ids) => (scene) =>
    when(scene)
      ? {
          failure: { verdict, ending: { kind: 'status', status: 1 } },
          errorText: 'at Tree.split\n',
        }
      : answer(scene, ids);

  test('has its crash shrunk, and its mistake named from the other scenes', async () => {
    const judged = await judge(failing('crash', (scene) => cellsIn(scene) > 16, ['float32']));
    expect(judged.mistakes).toEqual(['float32']);
    expect(judged.unnamed).toContainEqual(['index', 17]);
    expect(judged.text()).toContain('at Tree.split');
  });

  test('has an unreadable answer cut down, and loses only the topic in which it came', async () => {
    const judged = await judge(
      edited(
        'if (ahead > 0 &&',
        'if (ahead === 0 && side === reach) cell.x = NaN;\nif (ahead > 0 &&',
      ),
    );
    expect(judged).toMatchObject({ faulty: ['movement'], unnamed: [['movement', 2]] });
  });

  test('is not run for ever if it has to be stopped often', async () => {
    expect((await judge(failing('time-out', () => true))).runs).toBe(1);
    const often = await judge(failing('endless-output', (scene) => cellsIn(scene) > 4));
    expect(often.tests.map(({ verdict }) => verdict)).toContain('not-run');
    expect(often.text()).toContain('not examined: it did not answer earlier scenes');
  });

  test('is told of a missing answer, and why no topic counts', async () => {
    const judged = await judge((scene) => answer(scene).replace(/.*\n/, ''));
    expect(judged).toMatchObject({ score: 0, mistakes: [] });
    expect(judged.text()).toContain('The output has 3 answers, but 4 were expected.');
    expect(judged.text()).toMatch(/Sight +0 of 7 +not examined: it did not answer the first scene/);
  });
});
