import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareAnswers } from '#shared/cells/answers.ts';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { parseRule } from '#shared/cells/rule.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { toLayout } from '#worker/cells/judge/layout.ts';
import { sightRooms } from '#worker/cells/judge/rooms/sights.ts';
import { builtInTests } from './test-case.ts';
import { answer } from './testing/students/student.js';

/** Whole-number sizes and counts, plain decimals, single spaces, and nothing else. */
const STRICTEST_FORM = /^\d+ \d+\n\d+\n(([\d.]+ ){4}[rgby]\n)+\d+\n([\d.]+ \d+\n)+$/;

const USUAL = await builtInTests(createExam(DEFAULT_RULE));
const OTHER = await builtInTests(createExam(DEFAULT_RULE, 2026));

/** No cell overlaps a wall or another cell. */
function isLegal({ width, height, cells }) {
  return cells.every(({ x, y, radius }, id) => {
    const isClear = (other) => Math.hypot(other.x - x, other.y - y) >= other.radius + radius - 1e-9;
    const toWall = Math.min(x, y, width - x, height - y);
    return toWall >= radius - 1e-9 && cells.slice(0, id).every(isClear);
  });
}

test('the scenes are legal and in the strictest form, and brute force can finish them', () => {
  for (const { name, input, scene } of [...USUAL, ...OTHER]) {
    expect(input.toString(), name).toMatch(STRICTEST_FORM);
    expect(isLegal(toLayout(scene)), name).toBe(true);
    const pairs = scene.cells.x.length ** 2 * Math.floor(15 * Math.max(...scene.queries.seconds));
    expect(pairs, name).toBeLessThan(1_300_000);
  }
});

test('no cell overlaps another under a rule that needs many in view', () => {
  const rule = parseRule('100-50-100-50');
  const rooms = sightRooms(createExam(rule).counts, [0, 1, 2, 3], rule, Random.fromSeed(1));
  const overlaps = ({ cells }) => {
    const { x, y, radius } = cells.at(-1);
    return cells
      .slice(0, -1)
      .some((cell) => Math.hypot(cell.x - x, cell.y - y) < cell.radius + radius);
  };
  expect([rooms.length > 0, rooms.filter(overlaps).length]).toEqual([true, 0]);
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
