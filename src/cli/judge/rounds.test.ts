/** The page's judge, which gets outputs a round at a time, against the command's. */
import { expect, test } from 'vitest';
import { DEFAULT_TOLERANCE } from '#shared/cells/answers.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { examineOutputs } from '#worker/cells/judge/rounds/examine-outputs.ts';
import { IS_LONG } from './testing/cases.ts';
import { judge } from './testing/in-process.ts';
import { SLIPS, load } from './testing/solutions/slips.js';
import { answer } from './testing/students/student.js';

const terms = { exam: createExam(DEFAULT_RULE), tolerance: DEFAULT_TOLERANCE, allowed: [] };
const first = await examineOutputs(terms, new Map());

const namedIn = ({ failures }) => failures.flatMap(({ mistake }) => mistake ?? []);
const faultyIn = ({ topics }) =>
  topics
    .filter(({ tests }) => tests.some(({ verdict }) => verdict !== 'passed'))
    .map(({ id }) => id);

/**
 * What stands after each round, and the command's verdict, which every round must agree with, but for
 * the topics in `blamedOnIndex`.
 */
async function roundsOf(solve, blamedOnIndex = []) {
  const printed = new Map();
  const program = (text) => printed.get(text) ?? printed.set(text, solve(text)).get(text);
  const wanted = await judge(program);
  const faulty = wanted.faulty.filter((id) => !blamedOnIndex.includes(id));
  const rounds = [];
  for (let standing = first; standing.awaited.length > 0; rounds.push(standing)) {
    const outputs = standing.scenes.map(({ name, bytes }) => [
      name,
      Buffer.from(program(Buffer.from(bytes).toString())),
    ]);
    standing = await examineOutputs(terms, new Map(outputs));
    const isSettled = (id) => !standing.unsettled.includes(id);
    expect(wanted.mistakes).toEqual(expect.arrayContaining(namedIn(standing)));
    expect(faultyIn(standing).filter(isSettled)).toEqual(faulty.filter(isSettled));
  }
  expect(namedIn(rounds.at(-1))).toEqual(wanted.mistakes);
  return { rounds, wanted };
}

/** For each program, how many of its mistakes are named after each round. */
test.each([
  ['', [0]],
  ['query-order stops-short sees-in-circle', [3]],
  ['counts-itself graze-blocks square-corners', [2, 3]],
  ['stops-short index-misses-cells', [1, 2]],
  ...(IS_LONG
    ? [
        ['whole-ticks-only moves-at-once', [0, 2]],
        ['reverse-order', [0, 0]],
      ]
    : []),
])(
  'a program with the mistakes [%s] gets every verdict that the command gives',
  async (ids, named) => {
    const { rounds, wanted } = await roundsOf((scene) => answer(scene, ids.match(/\S+/g) ?? []));
    expect(rounds.map((standing) => namedIn(standing).length)).toEqual(named);
    expect(rounds.at(-1).topics.flatMap(({ tests }) => tests)).toEqual(wanted.tests);
  },
);

test('a second round finds which test on a sheet gets no answers', async () => {
  const failsOnSpecks = (scene) => (/ 0\.00390625 \S+ [rgby]\n/.test(scene) ? '' : answer(scene));
  const { rounds, wanted } = await roundsOf(failsOnSpecks);
  expect(rounds).toHaveLength(2);
  expect(rounds[1].topics.flatMap(({ tests }) => tests)).toEqual(wanted.tests);
});

test('without outputs, nothing is settled', () => {
  expect(first).toMatchObject({ failures: [], unsettled: first.topics.map(({ id }) => id) });
});

test.runIf(IS_LONG).each(MISTAKES)('$id is named in two rounds at most', async ({ id }) => {
  const { rounds } = await roundsOf((scene) => answer(scene, [id]));
  expect(rounds.length).toBeLessThanOrEqual(2);
});

/** This index fails even among a few cells. The command asks those by themselves, and the page does not. */
const BLAMED_ON_INDEX = { 'one-side-searched': ['sight'] };

test.runIf(IS_LONG).each(SLIPS)('$name in the $solution gets the same names', async (slip) => {
  await roundsOf(load(slip.solution, slip), BLAMED_ON_INDEX[slip.name]);
});
