import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { answer } from '#cli/judge/testing/students/student.js';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { complete } from '#shared/steps.ts';
import { answerQueries } from '../answer-queries.ts';
import { CellEngine } from '../engine/engine.ts';
import { MISTAKES } from './catalogue.ts';
import { diagnose } from './diagnose.ts';
import { plainAnswers } from './testing/plain-answers.ts';

const TIGHT = { absolute: 1e-6 };
const SCENE = generateScene({ pattern: 'random', seed: 3, cells: 40 }, 120);

function rightAnswers(scene) {
  return answerQueries(new CellEngine({ ...scene, rule: DEFAULT_RULE }), scene.queries);
}

function diagnosed(scene, given, tolerance = TIGHT, maxWork = undefined) {
  const attempts = [{ scene, given, expected: rightAnswers(scene) }];
  const { mistakes, ...rest } = complete(diagnose(attempts, tolerance, maxWork));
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
  expect(MISTAKES.map(({ id }) => id).join(' ')).toBe(
    'wrong-tick query-order float32 moves-at-once stops-short graze-blocks end-of-step-only ' +
      'wall-ignores-radius sees-centres-only sees-in-circle square-corners touch-not-seen ' +
      'search-too-narrow counts-itself sees-old-positions recolours-in-place recolours-twice ' +
      'inclusive-threshold',
  );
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

test('a few answers from the tick before are wrong-tick, even within the tolerance', () => {
  expect(diagnosed(SCENE, someEarly(SCENE, 3), { percent: 5 }).ids).toEqual(['wrong-tick']);
});

test('nothing is named if one answer is not reproduced, however loose the tolerance', () => {
  const { scene } = readScene('9 9\n1\n5 0.5 0.5 0 g\n2\n1 0\n2 0');
  const named = (text) => diagnosed(scene, readAnswers(text), { percent: 5 });
  expect(named('5 0 g\n5 0 g').ids).toEqual(['wall-ignores-radius']);
  expect(named('5 0 g\n5.002 0 g')).toMatchObject({ outcome: 'unexplained', ids: [] });
});

test('mistakes that these answers cannot tell apart are all mentioned', () => {
  const { scene } = readScene(MISTAKES.find(({ id }) => id === 'square-corners').scene);
  const { ids, lookalikes } = diagnosed(scene, studentAnswers(scene, 'square-corners'));
  expect([...ids, ...lookalikes]).toEqual(
    expect.arrayContaining(['square-corners', 'counts-itself']),
  );
  expect(ids).toHaveLength(1);
});

test('the search stops at its limit, and its progress only grows', () => {
  const given = studentAnswers(SCENE, 'green-is-slow');
  const steps = diagnose([{ scene: SCENE, given, expected: rightAnswers(SCENE) }], TIGHT, 1e6);
  const shares = [];
  let step = steps.next();
  for (; !step.done; step = steps.next()) shares.push(step.value);
  expect(step.value.outcome).toBe('unfinished');
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual(shares.filter((share) => share <= 1).sort());
});

test('a world that has frozen is not run to a far query', () => {
  const { scene } = readScene('9 9\n1\n5 1 0.5 0 g\n1\n1000000 0');
  expect(diagnosed(scene, readAnswers('5 0 g'), TIGHT, 1e6).ids).toEqual(['wall-ignores-radius']);
});

test("eight early answers to the course's sample3 are wrong-tick", ({ skip }) => {
  const file = new URL('../../../../../shared/course/sample3.txt', import.meta.url);
  skip(!existsSync(file), "the course's files are not in ../shared/course");
  const { scene } = readScene(readFileSync(file));
  expect(diagnosed(scene, someEarly(scene, 8), { percent: 5 }).ids).toEqual(['wrong-tick']);
});
