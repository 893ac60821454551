import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { linkChoices, readCellLink, writeLink } from './link.ts';
import { DEFAULT_SAMPLE, SAMPLES, sampleWith } from './patterns/samples.ts';
import { DEFAULT_RULE } from './scene.ts';

const read = (query, content) => readCellLink(new URLSearchParams(query), content).setup;
const RULE = { ownAtLeast: 2, ownOverPercent: 60, previousAtLeast: 0, previousUnderPercent: 25 };

test('a link to a generated world is written and read in the released form', () => {
  const recipe = { pattern: 'loom', seed: 7, cells: 900, version: 1 };
  const query = 'rule=2-60-0-25&pattern=loom&seed=7&version=1&cells=900';
  expect(String(new URLSearchParams(writeLink({ recipe, rule: RULE }).parameters))).toBe(query);
  expect(read(query)).toEqual({ from: 'recipe', recipe, rule: RULE });
});

test('a link carries a density and a sight, and either may be left out', () => {
  const recipe = { pattern: 'random', seed: 7, version: 1, crowding: { density: 12.5, sight: 0 } };
  expect(read(writeLink({ recipe, rule: DEFAULT_RULE }).parameters).recipe).toEqual(recipe);
  expect(read('pattern=random&sight=3').recipe.crowding).toEqual({ density: 35, sight: 3 });
});

test('a scene travels as content, and the standard rule is left unsaid', () => {
  const { parameters, content } = writeLink({ scene: '9 9\n0\n', rule: DEFAULT_RULE });
  expect(parameters).toEqual({});
  expect(new TextDecoder().decode(read('', content).bytes)).toBe('9 9\n0\n');
});

test.each(SAMPLES)('a link to $name is still that sample, with its pace and advice', (sample) => {
  const { recipe } = read(writeLink({ recipe: sample.recipe, rule: DEFAULT_RULE }).parameters);
  expect(sampleWith(recipe)).toBe(sample);
  expect(sampleWith({ ...recipe, cells: recipe.cells + 1 })).toBeUndefined();
});

test('a sample has its own rule, unless the link gives one or spells out the recipe', () => {
  expect(Object.values(read('sample=coral').rule)).toEqual([3, 70, 8, 75]);
  expect(read('sample=coral&rule=2-60-0-25').rule).toEqual(RULE);
  // A link leaves the standard rule unsaid, so this is how the sample is shared under that one.
  const { recipe } = read('sample=coral');
  expect(read(writeLink({ recipe, rule: DEFAULT_RULE }).parameters).rule).toBeUndefined();
});

test('a link needs no title to name a sample, even an edited one', () => {
  const titleOf = (query, content) =>
    sayMessage(readCellLink(new URLSearchParams(query), content).title);
  const { recipe } = read('sample=coral');
  const run = { recipe, rule: DEFAULT_RULE, edits: [{ tick: 0, command: {}, joined: false }] };
  const [{ parameters }] = linkChoices({ tick: 0, rule: DEFAULT_RULE, scene: '9 9\n0\n', run });
  const content = new TextEncoder().encode('9 9\n0\n');
  expect(titleOf(writeLink(run).parameters)).toBe('Coral');
  expect(titleOf(parameters, content)).toBe('Coral');
  expect(read(parameters, content)).toMatchObject({ bytes: content, rule: undefined });
  expect(titleOf('', content)).toBe('Shared scene');
});

test('a link that names nothing opens the default sample', () => {
  expect(read('world=cells').recipe).toEqual(DEFAULT_SAMPLE.recipe);
});

test.each([
  ['sample=nonesuch', /sample is "nonesuch".*one of .*million/],
  ['pattern=loom&cells=1e9', /cells is "1e9".*whole number/],
  ['pattern=loom&seed=', /seed is ""/],
  ['pattern=random&density=thick', /density is "thick".*a number/],
  ['rule=3-170-1-10', /rule is "3-170-1-10"/],
  ['rule=3-70-1', /like 3-70-1-10/],
])('%s is refused', (query, message) => {
  expect(() => read(query)).toThrow(message);
});
