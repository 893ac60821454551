import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareAnswers } from '#shared/cells/compare-answers.ts';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { DEFAULT_RULE, tickAt } from '#shared/cells/scene.ts';
import { Oracle } from '#worker/cells/engine/testing/oracle.ts';
import { MISTAKES } from '#worker/cells/mistakes/catalogue.ts';
import { plainAnswers } from '#worker/cells/mistakes/testing/plain-answers.ts';
import { DEFAULT_SEED, builtInTests } from './built-in-tests.ts';
import { toDraft } from './scenes/draft.ts';
import { isLegal } from './simpler-scenes.ts';
import { answer } from './testing/students/student.js';

/** Whole-number sizes and counts, plain decimals, single spaces, and nothing else. */
const STRICTEST_FORM = /^\d+ \d+\n\d+\n(([\d.]+ ){4}[rgby]\n)+\d+\n([\d.]+ \d+\n)+$/;

const USUAL = builtInTests(DEFAULT_SEED);
const OTHER = builtInTests(2026);

describe.each([
  ['the usual tests', USUAL],
  ['those of another seed', OTHER],
])('%s', (_, tests) => {
  test('are small, legal and in the strictest form', () => {
    for (const { name, input, scene } of tests) {
      expect(input.toString(), name).toMatch(STRICTEST_FORM);
      expect(scene.cells.x.length, name).toBeLessThanOrEqual(200);
      expect(isLegal(toDraft(scene)), name).toBe(true);
    }
  });

  test('fail every variant of a mistake on its own scene, at twice the 5%', () => {
    for (const { id, sceneName, variants } of MISTAKES) {
      const { scene, expected } = tests.find(({ name }) => name === sceneName);
      for (const variant of variants) {
        const { wrong } = compareAnswers(plainAnswers(scene, [variant]), expected, { percent: 10 });
        expect(wrong, id).toBeGreaterThan(0);
      }
    }
  });

  test('include a world in which nothing moves, while its colours change', () => {
    const { scene, expected } = tests.find(({ name }) => name === 'jam');
    expect([...expected.x]).toEqual(Array.from(scene.queries.id, (id) => scene.cells.x[id]));
    expect([new Set(expected.y).size, new Set(expected.colour).size]).toEqual([1, 4]);
  });

  test.each([1e-12, 1e-6])('pass a right program whose epsilon is %d', (epsilon) => {
    const fails = ({ scene, expected }) =>
      compareAnswers(plainAnswers(scene, [{ epsilon }]), expected, { absolute: 0.001 }).wrong > 0;
    expect(tests.filter(fails).map(({ name }) => name)).toEqual([]);
  });

  test('take every colour through every outcome of the move and of the rule', () => {
    const reached = new Set();
    for (const { scene } of tests) {
      const oracle = new Oracle({ ...toDraft(scene), rule: DEFAULT_RULE });
      for (let tick = tickAt(Math.max(...scene.queries.seconds)); tick > 0; tick--) {
        for (const { id, before, after, stoppedBy, outcome } of oracle.step()) {
          const obstacle = stoppedBy?.kind === 'cell' ? stoppedBy.id < id : stoppedBy?.kind;
          const hasMoved = before.x !== after.x || before.y !== after.y;
          reached
            .add(`${before.colour} ${obstacle} ${hasMoved}`)
            .add(`${before.colour} ${outcome}`);
        }
      }
    }
    // A full step; a wall, a lower id or a higher id, after part of a step or none; three outcomes.
    expect(reached.size).toBe(4 * (1 + 3 * 2 + 3));
  });
});

test('another seed gives other scenes under the same names', () => {
  expect(OTHER.map(({ name }) => name)).toEqual(USUAL.map(({ name }) => name));
  expect(OTHER.filter(({ input }, at) => input.equals(USUAL[at].input))).toEqual([]);
});

describe('the samples', () => {
  const folder = new URL('../../../samples/', import.meta.url);
  const text = (name) => readFileSync(new URL(name, folder), 'utf8');

  test.each(readdirSync(folder).filter((name) => name.endsWith('.txt')))(
    '%s is in the strictest form',
    (name) => expect(text(name)).toMatch(STRICTEST_FORM),
  );

  test.each(['graze-blocks', 'wall-ignores-radius', 'reverse-order'])(
    'head-on catches %s',
    (id) => {
      const given = readAnswers(answer(text('head-on.txt'), [id]));
      const tolerance = id === 'reverse-order' ? { absolute: 0.001 } : { percent: 5 };
      const { wrong } = compareAnswers(given, readAnswers(text('head-on.out')), tolerance);
      expect(wrong).toBeGreaterThan(0);
    },
  );
});
