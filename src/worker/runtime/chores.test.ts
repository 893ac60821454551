import { expect, onTestFinished, test, vi } from 'vitest';
import * as format from '#shared/session/format.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

/** A world at full speed, whose file takes 100 ms to write. `gaps` has what followed each tick. */
async function running(hasUpkeep) {
  const rig = new Rig([tally], { tickMs: 20 });
  await rig.call('create', 'tally', {});
  const gaps = [];
  const { step, snapshot, status } = rig.world;
  rig.world.status = () => ({
    ...status(),
    upkeep: hasUpkeep(gaps.length) ? 'tidying' : undefined,
  });
  rig.world.step = () => {
    gaps.push({ hadUpkeep: hasUpkeep(gaps.length), snapshots: 0, writingMs: 0 });
    step();
  };
  rig.world.snapshot = () => (gaps.at(-1).snapshots++, snapshot());

  const writing = vi.spyOn(format, 'writeSession').mockImplementation(function* () {
    for (let left = 100; left > 0; left--) {
      rig.clock.timeMs++;
      gaps.at(-1).writingMs++;
      yield;
    }
  });
  onTestFinished(() => writing.mockRestore());

  await rig.call('setSpeed', 'full');
  await rig.call('play');
  await rig.clock.runFor(200);
  return { rig, gaps };
}

test('a snapshot or a short slice of a save has a gap to itself, after a tick without upkeep', async () => {
  const { rig, gaps } = await running((tick) => tick % 3 !== 0);
  await rig.call('save');
  const chores = gaps.map(({ snapshots, writingMs }) => snapshots + Math.sign(writingMs));
  expect(Math.max(...chores)).toBe(1);
  expect(gaps.filter(({ hadUpkeep }, at) => hadUpkeep && chores[at] > 0)).toEqual([]);
  expect(Math.max(...gaps.map(({ writingMs }) => writingMs))).toBeLessThanOrEqual(10);
  expect(gaps.filter(({ snapshots }) => snapshots > 0).length).toBeGreaterThan(5);
});

test('a world whose every tick has upkeep still gets keyframes, and is saved', async () => {
  const { rig, gaps } = await running(() => true);
  await rig.clock.runFor(1000);
  expect(gaps.some(({ snapshots }) => snapshots > 0)).toBe(true);
  const saved = vi.fn();
  void rig.start('save').then(saved);
  await rig.clock.runFor(10_000);
  expect(saved).toHaveBeenCalled();
});

test.each([['pause'], ['send', { add: 1 }]])(
  '%s does not wait for a save to begin',
  async (...call) => {
    const { rig } = await running(() => true);
    void rig.start('save');
    const { steps } = rig;
    await rig.call(...call);
    expect(rig.steps).toBeLessThanOrEqual(steps + 1);
  },
);
