import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skipWithoutParallel } from '../testing/parallel.ts';
import { RGBY, rgby, scratchFolder } from '../testing/rgby.ts';

const SMALL_ROSTER = readFileSync(
  new URL('../../shared/battle/testing/roster-v1.json', import.meta.url),
  'utf8',
);

function battle(words, cwd) {
  const { status, stdout, stderr } = rgby(['battle', '--json', ...words.split(' ')], { cwd });
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

test('with the standard roster the fight is fair, decisive, and about a minute long', () => {
  const { runs, brothers, draws, ticks } = battle('--runs 2000');
  expect(Math.abs(brothers / runs - 0.5)).toBeLessThan(0.03);
  expect(draws / runs).toBeLessThan(0.01);
  expect(Math.abs(ticks.total / runs / 20 - 60)).toBeLessThan(10);
});

test('--stop-at ends at the same match on any number of threads, as a run of that length does', () => {
  const cwd = scratchFolder({ 'small.json': SMALL_ROSTER });
  const stopped = battle('--roster small.json --stop-at 100 --threads 3', cwd);
  const whole = battle(`--roster small.json --runs ${stopped.runs} --threads 1`, cwd);
  const shorter = battle(`--roster small.json --runs ${stopped.runs - 1}`, cwd);
  expect({ ...stopped, shard: whole.shard }).toEqual(whole);
  expect([whole, shorter].map(({ brothers, demons }) => Math.max(brothers, demons))).toEqual([
    101, 100,
  ]);
});

test('shards run under GNU parallel merge into the totals of one run', ({ skip }) => {
  skipWithoutParallel(skip);
  const cwd = scratchFolder({ 'small.json': SMALL_ROSTER });
  const experiment = '--roster small.json --runs 101 --seed 9';
  const job = `"$NODE" "$RGBY" battle ${experiment} --shard {}/3 --threads 1 --json > shard-{}.json`;
  const env = { ...process.env, NODE: process.execPath, RGBY, PARALLEL_HOME: cwd };
  expect(spawnSync('parallel', [job, ':::', '1', '2', '3'], { cwd, env }).status).toBe(0);
  expect(battle('--merge shard-3.json shard-1.json shard-2.json', cwd)).toEqual(
    battle(experiment, cwd),
  );
});

test('the printed roster is the one in use, and the report reads as text', () => {
  const cwd = scratchFolder({ 'mine.json': rgby(['battle', '--print-roster']).stdout });
  const { stdout } = rgby(['battle', '--runs', '5', '--roster', 'mine.json'], { cwd });
  expect(stdout).toBe(rgby(['battle', '--runs', '5']).stdout);
  expect(stdout).toMatch(
    /^The brothers win [\d.]+% \(95% interval [\d.]+% to [\d.]+%\)\nMatches 5:/,
  );
  expect(stdout).toMatch(/^Snake Spirit +\d+ +\d+ +[\d.]+%$/m);
});

test.each([
  ['--roster bad.json', 'bad.json: brothers, unit 1 ("Grandfather"): dodge must be'],
  ['--shard 1/2 --stop-at 5', 'cannot be used with'],
  ['--shard 0/2', 'I from 1 to N'],
  ['--merge bad.json', 'bad.json is not what rgby battle --json writes'],
])('%s is refused', (words, message) => {
  const cwd = scratchFolder({ 'bad.json': SMALL_ROSTER.replace('"dodge": 0.1', '"dodge": 7') });
  const { status, stdout, stderr } = rgby(['battle', ...words.split(' ')], { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});
