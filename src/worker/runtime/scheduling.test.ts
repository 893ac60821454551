import { expect, onTestFinished, test, vi } from 'vitest';
import * as format from '#shared/session/format.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

/**
 * A world at full speed, whose file takes 100 ms to write, under a page that takes every frame at
 * once. `gaps` has what happened between one frame and the next.
 */
async function running({ hasUpkeep, tickMs = 20, drawMs = 0 }) {
  const rig = new Rig([tally], { tickMs });
  await rig.call('create', 'tally', {});
  const newGap = () => ({ upkeep: 0, snapshots: 0, writingMs: 0 });
  const gaps = [newGap()];
  const { world } = rig;
  const { step, snapshot, status, draw } = world;
  world.status = () => ({ ...status(), upkeep: hasUpkeep(rig.steps) ? 'tidying' : undefined });
  world.snapshot = () => (gaps.at(-1).snapshots++, (rig.clock.timeMs += 2), snapshot());
  world.step = () => {
    void rig.frame;
    if (hasUpkeep(rig.steps)) gaps.at(-1).upkeep++;
    step();
  };
  world.draw = (reserve) => {
    rig.clock.timeMs += drawMs;
    gaps.push(newGap());
    return draw(reserve);
  };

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

test.each([
  ['one tick', { tickMs: 20 }],
  ['several ticks', { tickMs: 6, drawMs: 10 }],
])('a gap of %s has one snapshot, short slice of a save, or upkeep', async (_, costs) => {
  const { rig, gaps } = await running({ ...costs, hasUpkeep: (tick) => tick % 7 < 2 });
  await rig.call('save');
  const loads = gaps.map((gap) => gap.snapshots + Math.sign(gap.writingMs) + Math.sign(gap.upkeep));
  expect(Math.max(...loads)).toBe(1);
  expect(Math.max(...gaps.map(({ writingMs }) => writingMs))).toBeLessThanOrEqual(10);
  expect(gaps.filter(({ snapshots }) => snapshots > 0).length).toBeGreaterThan(1);
});

test('a world whose every tick has upkeep still gets keyframes, and is saved', async () => {
  const { rig, gaps } = await running({ hasUpkeep: () => true });
  await rig.clock.runFor(1000);
  expect(gaps.some(({ snapshots }) => snapshots > 0)).toBe(true);
  const saved = vi.fn();
  void rig.start('save').then(saved);
  await rig.clock.runFor(10_000);
  expect(saved).toHaveBeenCalled();
});

test.each([['pause'], ['send', { add: 1 }]])('%s does not wait for a save', async (...call) => {
  const { rig } = await running({ hasUpkeep: () => true });
  void rig.start('save');
  const { steps } = rig;
  await rig.call(...call);
  expect(rig.steps).toBeLessThanOrEqual(steps + 1);
});
