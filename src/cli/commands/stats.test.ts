import { expect, test } from 'vitest';
import { contentsOf } from '../testing/files.ts';
import { PAIR } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

const stats = (input, words, cwd) => rgby(['stats', '-', ...words.split(' ')], { input, cwd });
const json = (input, words) => JSON.parse(stats(input, `${words} --json`).stdout);

/** Cell 0 goes up 0.5 in eight ticks, and rests against the wall. */
const RISER = '2 2\n1\n1 1 0.5 0 r\n';
/** It fills its world, so it cannot move. */
const STUCK = '2 2\n1\n1 1 1 0 r\n';

test('rows come from tick 0, every K ticks, and at the end', () => {
  expect(stats(PAIR, '--ticks 50 --every 20')).toEqual({
    status: 0,
    stdout: `tick,red,green,blue,yellow,moved,recoloured
0,1,0,0,1,0,0
20,1,0,0,1,1,0
40,1,0,0,1,1,0
50,1,0,0,1,0,0
`,
    stderr: '',
  });
  expect(stats(PAIR, '--ticks 0').stdout.split('\n').slice(1)).toEqual(['0,1,0,0,1,0,0', '']);
});

test('JSON has the last row, and the tick from which a world is frozen', () => {
  const counts = { red: 1, green: 0, blue: 0, yellow: 0, recoloured: 0 };
  expect([json(RISER, '--ticks 8'), json(RISER, '--ticks 15000000')]).toEqual([
    { tick: 8, ...counts, moved: 1, period: null, periodFrom: null },
    { tick: 15_000_000, ...counts, moved: 0, period: 1, periodFrom: 8 },
  ]);
});

test('and the tick at which a cycle begins', () => {
  // Four that see each other go round the colours, while a blind one far off goes up for 23 ticks.
  const flashing = [1, 2, 3, 4].map((x) => `${x} 2 0.1 9 r\n`).join('');
  const scene = `100 4\n5\n${flashing}90 2 0.5 0 r\n`;
  expect(json(scene, '--ticks 1000001')).toMatchObject({ green: 4, period: 4, periodFrom: 23 });
  expect(json(STUCK, '--ticks 1')).toMatchObject({ period: 1, periodFrom: 0 });
});

test('a rule is written as in a link, for stats, run and explain', () => {
  // Rule 2 now needs none of the previous colour, so seeing one cell of another is enough.
  const rule = ['--rule', '3-70-0-10'];
  const input = PAIR.replace('100 0', '0.1 0');
  expect(json(input, `--ticks 1 ${rule.join(' ')}`)).toMatchObject({ blue: 1, recoloured: 1 });
  expect(rgby(['run', ...rule], { input }).stdout).toMatch(/^1\.06\d* 1\.5 b\n/);
  expect(rgby(['explain', '-', '--cell', '0', '--tick', '1', ...rule], { input }).stdout).toContain(
    'Rule 2 turned it blue: 0 blue (0%) is at least 0 and under 10%.',
  );
});

test.each(['--ticks 50', '--ticks 50 --json'])(
  'with %s, --out gets what would be printed, and --threads changes none of it',
  (words) => {
    const cwd = scratchFolder({ counts: 'Old' });
    const run = stats(PAIR, `${words} --threads 2 --out counts`, cwd);
    expect(run).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(contentsOf(cwd)).toEqual({ counts: stats(PAIR, words).stdout });
  },
);

test('counts do not replace a scene, even one that comes through a pipe', () => {
  const cwd = scratchFolder({ 's.txt': PAIR });
  expect(stats(PAIR, '--ticks 5 --out s.txt', cwd).stderr).toContain('it holds a scene');
  expect(contentsOf(cwd)).toEqual({ 's.txt': PAIR });
});

test.each([
  ['--ticks 5 --rule 3-101-1-10', 'like 3-70-1-10'],
  ['--ticks 5 --every 0', 'from 1 to'],
  ['--every 2', '--ticks'],
])('%s is refused', (words, advice) => {
  expect(stats(PAIR, words)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(advice),
  });
});
