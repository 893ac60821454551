/** Judging, with the JavaScript student called in place of a process. */
import { describe, expect, test } from 'vitest';
import { DEFAULT_SEED, builtInTests } from './built-in-tests.ts';
import { countPassed, judgeProgram } from './judge-program.ts';
import { reportText } from './report/report.ts';
import { DEFAULT_TOLERANCE } from './test-case.ts';
import { NAMED_CASES, UNKNOWN_CASES } from './testing/cases.ts';
import { answer } from './testing/students/student.js';

const tests = builtInTests(DEFAULT_SEED);

/** `program` turns a scene's text into its output, or into the fields of a `Run`. */
async function judge(program, tolerance = DEFAULT_TOLERANCE) {
  const run = async (input) => {
    const result = program(input.toString());
    const fields = typeof result === 'string' ? { output: Buffer.from(result) } : result;
    return { output: Buffer.alloc(0), errorTail: '', seconds: 0, ...fields };
  };
  const judgement = await judgeProgram(run, { tests, tolerance, measuresSpeed: false });
  return {
    passed: countPassed(judgement),
    verdicts: judgement.results.map(({ verdict }) => verdict),
    ids: judgement.diagnosis.mistakes.map(({ id }) => id),
    cells: judgement.exhibits.map(({ name, result }) => [name, result.test.scene.cells.x.length]),
    report: reportText(judgement, tolerance),
  };
}

const student = (ids) => (scene) => answer(scene, ids);
const cellsIn = (scene) => Number(scene.split('\n')[1]);
const printing = (print, ids) => (scene) =>
  answer(scene, ids).replace(/\d[\d.e-]*/g, (number) => print(Number(number)));

test.each(NAMED_CASES.map((ids) => [ids]))('%s is named exactly, even at 5%', async (ids) => {
  const judged = await judge(student(ids), { percent: 5 });
  expect(judged.ids).toEqual(ids);
  expect(judged.passed).toBeLessThan(tests.length);
  for (const id of ids) expect(judged.report).toContain(`\n${id}: Your `);
});

test.each(UNKNOWN_CASES)('%s is given no name, and is shrunk to %i cells', async (id, cells) => {
  expect(await judge(student([id]))).toMatchObject({ ids: [], cells: [['unexplained', cells]] });
});

test('a known mistake beside an unknown one is not named', async () => {
  const judged = await judge(student(['counts-itself', 'green-is-slow']));
  expect(judged).toMatchObject({ ids: [], cells: [['unexplained', 1]] });
});

test('one cell that is a tick behind the others is not taken for wrong-tick', async () => {
  const isLate = (row) => row === 150;
  const judged = await judge((scene) => {
    const early = answer(scene.replace(/^0\.08(\d*) (?=\d+$)/gm, '0.01$1 ')).split('\n');
    const rows = answer(scene).split('\n');
    return rows.map((text, row) => (isLate(row) ? early[row] : text)).join('\n');
  });
  expect(judged.ids).toEqual([]);
  expect(judged.passed).toBeLessThan(tests.length);
});

describe('rounding', () => {
  test.each([
    ['three decimals', (number) => number.toFixed(3)],
    ['six digits', (number) => number.toPrecision(6)],
  ])('%s pass', async (_, print) => {
    expect((await judge(printing(print))).passed).toBe(tests.length);
  });

  test('two decimals fail as only rounded, and hide no mistake', async () => {
    const print = (number) => number.toFixed(2);
    const right = await judge(printing(print));
    expect(right).toMatchObject({ ids: [], cells: [] });
    expect(right.report).toContain('only rounded, to 2 decimals');
    expect((await judge(printing(print, ['stops-short']))).ids).toEqual(['stops-short']);
  });
});

describe('a program that gives no answers', () => {
  const failing = (verdict, when, ids) => (scene) =>
    when(scene)
      ? { failure: { verdict, what: 'failed' }, errorTail: 'at Tree.split\n' }
      : answer(scene, ids);

  test('has its crash shrunk, and its mistake named from the other tests', async () => {
    const judged = await judge(failing('crash', (scene) => cellsIn(scene) > 16, ['float32']));
    expect(judged.ids).toEqual(['float32']);
    expect(judged.cells).toContainEqual(['crash', 17]);
    expect(judged.report).toContain('at Tree.split');
  });

  test('is given up on only if it has to be stopped in all its first tests, or in ten', async () => {
    const always = await judge(failing('time-out', () => true));
    expect(always.verdicts.filter((verdict) => verdict !== 'not-run')).toHaveLength(3);
    const sometimes = await judge(failing('time-out', (scene) => cellsIn(scene) === 4));
    expect(sometimes.verdicts).toContain('time-out');
    expect(sometimes.verdicts).not.toContain('not-run');
    const often = await judge(failing('endless-output', (scene) => cellsIn(scene) > 2));
    expect(often.verdicts.filter((verdict) => verdict === 'endless-output')).toHaveLength(10);
  });

  test('is told of a missing answer, and no mistake is named', async () => {
    const judged = await judge((scene) => answer(scene).replace(/.*\n/, ''));
    expect(judged).toMatchObject({ passed: 0, ids: [], cells: [['bad-output', 1]] });
  });
});
