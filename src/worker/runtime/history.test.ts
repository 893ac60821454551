import { expect, test } from 'vitest';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

test.each([
  ['frozen stretch', { rate: 0 }, (tick) => (tick < 500_001 ? 0 : 4)],
  ['cycle', { modulus: 7 }, (tick) => (tick + (tick < 500_001 ? 0 : 4)) % 7],
])('a %s that is jumped is charted as if it had been run', async (_, setup, totalAt) => {
  const rig = new Rig([tally]);
  await rig.call('create', 'tally', setup);
  await rig.call('seek', 500_001);
  await rig.call('send', { add: 4 });
  await rig.call('seek', 1_000_000);
  const { ticks, columns } = await rig.call('series');
  expect(columns).toEqual([ticks.map(totalAt)]);
  expect(ticks.length).toBeLessThan(2100);
  expect(ticks.every((tick, at) => at === 0 || tick - ticks[at - 1] <= 512)).toBe(true);
});
