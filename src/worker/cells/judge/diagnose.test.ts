import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { answer } from '#cli/judge/testing/students/student.js';
import { sayMessage } from '#messages/say.ts';
import { describeDiagnosis } from '#shared/cells/diagnosis.ts';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { complete } from '#shared/steps.ts';
import { answerQueries } from '../answer-queries.ts';
import { CellEngine } from '../engine/engine.ts';
import { diagnose } from './diagnose.ts';
import { MISTAKES } from './mistakes.ts';
import { plainAnswers } from './testing/plain-answers.ts';

const TIGHT = { absolute: 1e-6 };
const SCENE = generateScene({ pattern: 'random', seed: 3, cells: 40 }, 120);

function rightAnswers(scene) {
  return answerQueries(new CellEngine({ ...scene, rule: DEFAULT_RULE }), scene.queries);
}

function inputFor(scene, given, tolerance = TIGHT) {
  return { scene, rule: DEFAULT_RULE, given, expected: rightAnswers(scene), tolerance };
}

function diagnosed(scene, given, tolerance = TIGHT, maxCost = undefined) {
  const { mistakes, ...rest } = complete(diagnose(inputFor(scene, given, tolerance), maxCost));
  return { ...rest, ids: mistakes.map(({ id }) => id) };
}

const studentAnswers = (scene, ...ids) => readAnswers(answer(writeScene(scene), ids));

/** The right answers, but for `count` of those that a tick changes, which come a tick early. */
function someEarly(scene, count) {
  const given = rightAnswers(scene);
  const seconds = scene.queries.seconds.map((time) => Math.max(time - 1 / 15, 0));
  const early = rightAnswers({ ...scene, queries: { ...scene.queries, seconds } });
  const isAlone = (time) => seconds.filter((other) => other === time).length === 1;
  const rows = [...seconds.keys()].filter(
    (row) => isAlone(seconds[row]) && early.x[row] !== given.x[row],
  );
  expect(rows.length).toBeGreaterThan(count);
  for (const row of rows.slice(0, count)) {
    for (const column of ['x', 'y', 'colour']) given[column][row] = early[column][row];
  }
  return given;
}

test('the ids are those that programs rely on', () => {
  const ids = `
    wrong-tick query-order float32 moves-at-once stops-short graze-blocks end-of-step-only
    wall-ignores-radius sees-centres-only sees-in-circle square-corners touch-not-seen
    search-too-narrow counts-itself sees-old-positions recolours-in-place recolours-twice
    inclusive-threshold times-without-ids whole-ticks-only leaves-the-world wrong-colour-counted
    stale-index index-misses-cells`.match(/\S+/g);
  expect(MISTAKES.map(({ id }) => id).sort()).toEqual(ids.sort());
});

test('no two mistakes set the same quirk, so any can be combined', () => {
  const quirks = MISTAKES.flatMap(({ variants }) => [...new Set(variants.flatMap(Object.keys))]);
  expect(quirks).toEqual([...new Set(quirks)]);
});

test.each([
  ['random', 150],
  ['frost', 100],
  ['loom', 100],
])("without quirks, the plain program gives the engine's bits on %s", (pattern, cells) => {
  const scene = generateScene({ pattern, seed: 1, cells }, 300);
  expect(plainAnswers(scene)).toEqual(rightAnswers(scene));
});

test.each([
  [['stops-short']],
  [['wall-ignores-radius', 'counts-itself']],
  [['wrong-tick', 'wall-ignores-radius', 'sees-in-circle']],
])('%s is named from the answers to any scene', (ids) => {
  expect(diagnosed(SCENE, studentAnswers(SCENE, ...ids))).toMatchObject({ outcome: 'named', ids });
});

test('a diagnosis says which colour is miscounted', () => {
  const scene = generateScene({ pattern: 'random', seed: 3, cells: 60 }, 200);
  const input = inputFor(scene, studentAnswers(scene, 'wrong-colour-counted'));
  const [{ does }] = describeDiagnosis(complete(diagnose(input))).mistakes;
  expect(sayMessage(does)).toBe(
    'Your rule counts the wrong colour. For a yellow cell, rule 2 counts green in place of blue.',
  );
});

test('a few answers from the tick before are wrong-tick, even within the tolerance', () => {
  expect(diagnosed(SCENE, someEarly(SCENE, 3), { percent: 5 }).ids).toEqual(['wrong-tick']);
});

test('nothing is named if one answer is not reproduced, however loose the tolerance', () => {
  const { scene } = readScene('9 9\n1\n5 0.5 0.5 0 g\n2\n1 0\n2 0');
  const named = (text) => diagnosed(scene, readAnswers(text), { percent: 5 });
  expect(named('5 0 g\n5 0 g').ids).toEqual(['wall-ignores-radius']);
  expect(named('5 0 g\n5.002 0 g')).toMatchObject({ outcome: 'unexplained', ids: [] });
});

describe('where one file cannot tell, nothing is named', () => {
  const outcomeOf = (scene, answers) => diagnosed(readScene(scene).scene, readAnswers(answers));

  test('a cell that is past its place at the wall may be on its way through', () => {
    expect(outcomeOf('9 9\n1\n5 1 0.5 0 g\n1\n0.8 0', '5 0.2 g')).toEqual({
      outcome: 'ambiguous',
      ids: [],
      lookalikes: ['leaves-the-world', 'wall-ignores-radius'],
    });
  });

  test('a disc that touches the view may be missed for want of an epsilon', () => {
    const scene = '20 20\n4\n5 5 0.5 2.1 r\n4 6 0.1 0 r\n6 6 0.1 0 r\n7.4 5 0.3 0 r\n1\n0.07 0';
    const { ids, lookalikes } = outcomeOf(scene, `5 ${5 + 1 / 15} r`);
    expect(ids).toEqual([]);
    expect(lookalikes).toEqual(expect.arrayContaining(['sees-centres-only', 'touch-not-seen']));
  });

  test('a wrong new colour is no second change', () => {
    const scene = '20 20\n4\n5 5 0.5 3 b\n4 7 0.1 0 b\n6 7 0.1 0 b\n7 5 0.1 0 b\n1\n0.07 0';
    expect(outcomeOf(scene, `${5 - 1 / 15} 5 r`).ids).toEqual([]);
  });

  test('two answers that have changed places are said to have', () => {
    const given = rightAnswers(SCENE);
    for (const column of Object.values(given)) [column[3], column[8]] = [column[8], column[3]];
    expect(diagnosed(SCENE, given, TIGHT, 1e6)).toMatchObject({ outcome: 'reordered', ids: [] });
  });
});

test('a cell that has gone right through the wall leaves the world', () => {
  const { scene } = readScene('9 9\n1\n5 1 0.5 0 g\n1\n2 0');
  expect(diagnosed(scene, readAnswers('5 -1 g')).ids).toEqual(['leaves-the-world']);
});

test('the search stops at its limit, and its progress only grows', () => {
  const given = studentAnswers(SCENE, 'green-is-slow');
  const steps = diagnose(inputFor(SCENE, given), 1e6);
  const shares = [];
  let step = steps.next();
  for (; !step.done; step = steps.next()) shares.push(step.value);
  expect(step.value.outcome).toBe('unfinished');
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual(shares.filter((share) => share <= 1).sort());
});

test('a world that has frozen is not run to a far query', () => {
  const { scene } = readScene('9 9\n1\n5 1 0.5 0 g\n2\n2 0\n1000000 0');
  const given = readAnswers('5 0 g\n5 0 g');
  expect(diagnosed(scene, given, TIGHT, 1e6).ids).toEqual(['wall-ignores-radius']);
});

test("eight early answers to the course's sample3 are wrong-tick", ({ skip }) => {
  const file = new URL('../../../../../shared/course/sample3.txt', import.meta.url);
  skip(!existsSync(file), "the course's files are not in ../shared/course");
  const { scene } = readScene(readFileSync(file));
  expect(diagnosed(scene, someEarly(scene, 8), { percent: 5 }).ids).toEqual(['wrong-tick']);
});
