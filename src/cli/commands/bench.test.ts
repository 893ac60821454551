import { expect, test } from 'vitest';
import { PAIR } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';
import { parseCellCounts } from './bench.ts';

const bench = (line, options) => rgby(['bench', '--time-limit', '1', ...line.split(' ')], options);

test('--cells gives a row for each size, and marks what could only be estimated', () => {
  const { status, stdout, stderr } = bench('--cells 200000,20');
  expect([status, stderr]).toEqual([0, '']);
  const [headings, small, large] = stdout
    .split('\n')
    .slice(1)
    .map((line) => line.split(/ +/));
  expect([headings, small[0], large[0]]).toEqual([
    ['cells', 'kd', 'quad', 'brute'],
    '20',
    '200000',
  ]);
  for (const figure of small) expect(Number(figure)).toBeGreaterThan(0);
  expect(large[3]).toMatch(/^~0\.0*[1-9]/);
  expect(stdout).toContain('~ marks an estimate');
});

test('its JSON has the same, and an estimate there has no ticks', () => {
  const { cells, results } = JSON.parse(bench('--cells 20,200000 --json').stdout);
  expect(cells).toBe(200_000);
  expect(results.map((rate) => `${rate.cells} ${rate.index} ${rate.threads}`)).toEqual(
    [20, 200_000].flatMap((size) => ['kd', 'quad', 'brute'].map((index) => `${size} ${index} 1`)),
  );
  for (const { ticksPerSecond } of results) expect(ticksPerSecond).toBeGreaterThan(0);
  expect(results[0].estimatedFrom).toBeNull();
  expect(results[5]).toMatchObject({ ticks: 0, estimatedFrom: expect.any(Number) });
});

test('without it, a scene gets a line for each index and thread count', () => {
  const { stdout, stderr } = bench('-', { input: '2 2\n1\n1 1 1 0 r\n' });
  expect(stdout).toMatch(/^1 cells\nindex +threads +ticks +ticks\/s\n(\w+ +\d+ +1 +[\d.]+\n){3,}$/);
  expect(stderr).toContain('frozen after 1 tick');
});

test('with a file, --cells takes parts of it, and no more cells than it has', () => {
  const cwd = scratchFolder({ 'pair.txt': PAIR });
  expect(bench('pair.txt --cells 1,2', { cwd }).stdout).toMatch(/pair\.txt\n.*\n1 .*\n2 /);
  expect(bench('pair.txt --cells 1,3', { cwd })).toMatchObject({
    status: 2,
    stderr: 'rgby: --cells asks for 3, but pair.txt has only 2 cells\n',
  });
});

test('a list is sorted, with each number once, and a second flag adds to it', () => {
  expect(parseCellCounts('2e3, 200,2000', [400, 200])).toEqual([200, 400, 2000]);
});

test('a list that could be one number is read as two, with a note', () => {
  expect(bench('--cells 2,100').stderr).toContain('For one, write 2100');
});

test.each([
  ['200,,x', 'Item 2 is empty'],
  ['200,x', 'Item 2 is "x". Expected a whole number from 1 to 4000000'],
  ['0', 'Item 1 is "0"'],
  ['1.5', 'Item 1 is "1.5"'],
  ['4000001', 'from 1 to 4000000'],
  ['2,000', 'write 2000 and not 2,000'],
  ['1,2,3,4,5,6,7,8,9,10,11,12,13', 'at most 12 numbers, not 13'],
])('--cells %s is refused', (list, message) => {
  expect(bench(`--cells ${list}`)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
