/** Every single slip in three right solutions must cost marks, and none may get a false name. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { IS_LONG } from './testing/cases.ts';
import { judge } from './testing/in-process.ts';
import { SLIPS, SOLUTIONS, load } from './testing/solutions/slips.js';

/** These need a long run, a large crowd or a small world, or mimic a mistake of the rule. */
const HARDEST = [
  'rebuilt-once-a-second',
  'at-most-256-neighbours',
  'no-allowance-for-the-step',
  'parent-keeps-its-points',
];

test.runIf(IS_LONG).each(SOLUTIONS)('the right %s passes every test', async (solution) => {
  expect(await judge(load(solution))).toMatchObject({ score: 100, failures: [] });
});

const slips = SLIPS.filter(({ name }) => IS_LONG || HARDEST.includes(name));
const named = [];

test.each(slips)('$name in the $solution is caught', async (slip) => {
  const { faulty, failures, mistakes } = await judge(load(slip.solution, slip));
  expect(failures).not.toEqual([]);
  expect(slip.ids).toEqual(expect.arrayContaining(mistakes));
  if (HARDEST.includes(slip.name)) expect(faulty).toEqual(['index']);
  if (mistakes.length > 0) named.push(slip);
});

test.runIf(IS_LONG)('the manual says how many are named', () => {
  const manual = readFileSync(new URL('../../../docs/teachers.md', import.meta.url), 'utf8');
  expect(manual).toContain(`All ${SLIPS.length} are caught, and ${named.length} are named`);
});
