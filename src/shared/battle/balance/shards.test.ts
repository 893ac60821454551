import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mergeShards, readShard } from './shards.ts';

const stored = (index) =>
  JSON.parse(
    readFileSync(new URL(`../testing/shard-${index}-of-2-v1.json`, import.meta.url), 'utf8'),
  );
const [FIRST, SECOND] = [stored(1), stored(2)];

const merge = (...reports) =>
  mergeShards(
    reports.map((report, at) => readShard(Buffer.from(JSON.stringify(report)), `${at}.json`)),
  );
const inShard = (report, shard) => ({ ...report, shard: { ...report.shard, ...shard } });

test('the stored shards of version 1 merge, in any order', () => {
  const merged = merge(SECOND, FIRST);
  expect(merged).toEqual(merge(FIRST, SECOND));
  expect(merged).toMatchObject({ runs: 20, seed: 7, brothers: FIRST.brothers + SECOND.brothers });
  expect(merged.units[3].damage).toBe(FIRST.units[3].damage + SECOND.units[3].damage);
});

test.each([
  [[FIRST, SECOND, FIRST], 'shard 1/2 is repeated: in 0.json and in 2.json'],
  [[SECOND], 'missing from the 2 shards: 1'],
  [
    [inShard(FIRST, { count: 1e6, totalRuns: 1e7 })],
    '2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 999989 more',
  ],
  [[FIRST, { ...SECOND, seed: 8 }], '1.json has another seed (8) than 0.json (7)'],
  [[FIRST, { ...SECOND, rosterHash: 1 }], '1.json has another roster'],
  [[FIRST, { ...SECOND, rulesVersion: 2 }], '1.json has another version of the rules'],
  [[FIRST, inShard(SECOND, { count: 3, totalRuns: 30 })], '1.json has another number of runs'],
  [[inShard(FIRST, { totalRuns: 40 })], '0.json has 10 of the 20 matches of shard 1/2'],
  [[inShard(FIRST, { index: 3 })], '0.json claims to be shard 3 of 2'],
  [[{ ...FIRST, draws: 5 }], '0.json: its wins and draws do not add up to its 10 runs'],
  [[{ ...FIRST, runs: -1 }], '0.json is not what rgby battle --json writes: runs'],
])('merging refuses shards that do not make one experiment: %#', (reports, message) => {
  expect(() => merge(...reports)).toThrow(message);
});
