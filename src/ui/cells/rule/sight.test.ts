import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { parseRule } from '#shared/cells/rule.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { meanSeen } from '#worker/cells/questions.ts';
import { crowdingFor, describeShortfall } from './sight.ts';

test.each([
  ['3-70-8-75', 7.6, 'about 8 others on average: too few for Coral, which needs about 20.'],
  ['30-70-1-10', 1, 'about 1 other on average: too few for rule 1, which needs at least 30.'],
  // Two of ten are not under 20%.
  ['3-70-2-20', 10, 'too few for rule 2, which needs at least 11.'],
  ['0-50-0-50', 0.2, 'hardly any others'],
])('under %s, cells that see %d are too few', (rule, seen, words) => {
  expect(sayMessage(describeShortfall(parseRule(rule), seen))).toContain(words);
});

test.each([
  ['3-70-1-10', 0],
  ['3-70-8-75', 21],
  ['3-70-2-20', 11],
  // A half that can never apply asks for nothing.
  ['50-100-1-50', 3],
  ['3-70-50-0', 3],
])('under %s, nothing is said of cells that see %d', (rule, seen) => {
  expect(describeShortfall(parseRule(rule), seen)).toBeUndefined();
});

test.each(['4-65-2-20', '20-70-1-10', '21-70-1-10', '3-70-9-5', '2000-70-1-10'])(
  'in the random world that is offered for %s, cells see enough',
  (text) => {
    const rule = parseRule(text);
    const recipe = { pattern: 'random', seed: 1, cells: 5000, crowding: crowdingFor(rule) };
    const engine = new CellEngine({ ...generateArena(recipe), rule });
    expect(describeShortfall(rule, meanSeen(engine))).toBeUndefined();
    engine.dispose();
  },
);

test('no world is offered for a rule that needs more than it could hold', () => {
  expect(crowdingFor(parseRule('5000-70-1-10'))).toBeUndefined();
});
