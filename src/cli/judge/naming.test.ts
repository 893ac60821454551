/** Which mistakes are named, for the JavaScript student called in place of a process. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { IS_LONG, UNKNOWN_CASES } from './testing/cases.ts';
import { judge } from './testing/in-process.ts';
import { answer } from './testing/students/student.js';

const IDS = MISTAKES.map(({ id }) => id);

/** Each of these leaves no trace in a program that also makes one of those in its list. */
const MASKED_BY = {
  'wrong-tick': ['whole-ticks-only'],
  'query-order': ['times-without-ids'],
  'graze-blocks': ['end-of-step-only'],
  'square-corners': ['sees-centres-only', 'sees-in-circle'],
  'touch-not-seen': ['sees-centres-only', 'sees-in-circle'],
  'search-too-narrow': ['sees-centres-only'],
};

const student = (ids) => (scene) => answer(scene, ids);
const topicsOf = (ids) => [
  ...new Set(MISTAKES.filter(({ id }) => ids.includes(id)).map(({ topic }) => topic)),
];

async function expectNamed(ids) {
  const { mistakes, unnamed, faulty, text } = await judge(student(ids));
  const mustShow = (id) => !MASKED_BY[id]?.some((other) => ids.includes(other));
  const wanted = IDS.filter((id) => ids.includes(id) && (mustShow(id) || mistakes.includes(id)));
  expect({ mistakes, unnamed, faulty }).toEqual({
    mistakes: wanted,
    unnamed: [],
    faulty: topicsOf(wanted),
  });
  const examples = text()
    .split('\n\n')
    .filter((paragraph) => paragraph.includes('your answer'));
  for (const example of examples) expect(example).toMatch(/ wrong$|happens to make up for it/m);
}

test('of any six mistakes, each that no other masks is named, and costs only its topic', async () => {
  const sets = fc.shuffledSubarray(IDS, { minLength: 1, maxLength: 6 });
  const numRuns = IS_LONG ? 150 : 2;
  await fc.assert(fc.asyncProperty(sets, expectNamed), { seed: 1, numRuns, endOnFailure: true });
}, 3_000_000);

/** Within a list, none masks another. */
const LISTS = [
  'wrong-tick query-order moves-at-once sees-in-circle inclusive-threshold stale-index',
  'whole-ticks-only times-without-ids graze-blocks stops-short recolours-twice wrong-colour-counted',
  'leaves-the-world end-of-step-only float32 counts-itself sees-centres-only index-misses-cells',
  'square-corners sees-old-positions touch-not-seen recolours-in-place wall-ignores-radius search-too-narrow',
];

test('every mistake is in one of the lists', () => {
  expect(LISTS.join(' ').split(' ').sort()).toEqual(IDS.toSorted());
});

test.each(LISTS)('%s are all named', (ids) => expectNamed(ids.split(' ')));

test.each(UNKNOWN_CASES)('%s gets no name, and is shown under %s', async (id, topic, cells) => {
  const wanted = { mistakes: [], faulty: [topic], unnamed: [[topic, cells]] };
  expect(await judge(student([id]))).toMatchObject(wanted);
});

test('known mistakes are named beside unknown ones in their own topics', async () => {
  const known = ['graze-blocks', 'counts-itself', 'recolours-in-place'];
  const judged = await judge(student([...known, 'collides-as-squares', 'rule-2-first']));
  expect(judged.mistakes).toEqual(known);
  expect(judged.unnamed.map(([topic]) => topic)).toEqual(['movement', 'rule']);
});

test('a stale index is named beside an unknown mistake', async () => {
  expect((await judge(student(['stale-index', 'bounces']))).mistakes).toEqual(['stale-index']);
});

test('the report says which colour is miscounted, and which cell is missed', async () => {
  const text = (await judge(student(['wrong-colour-counted', 'index-misses-cells']))).text();
  expect(text).toContain('For a yellow cell, rule 2 counts green in place of blue.');
  expect(text).toMatch(/In tick 1, cell \d missed cell \d\. The same cells are right at a smaller/);
});
