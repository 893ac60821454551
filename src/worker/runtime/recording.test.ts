import { expect, test, vi } from 'vitest';
import { message } from '#messages/message.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

const JOB = 1;

/** The tally runs at ten ticks a second. */
async function openTally(setup = {}, kind = tally) {
  const rig = new Rig([kind]);
  await rig.call('create', 'tally', setup);
  return rig;
}

const totals = (frames) => frames.map(({ drawn }) => drawn?.readouts.total);

/** A tally whose copies can be seen to be freed. */
function watchedTwins() {
  const dispose = vi.fn();
  const kind = { ...tally, open: (snapshot) => ({ ...tally.open(snapshot), dispose }) };
  return { kind, dispose };
}

test('frames are evenly spaced in time, from the first tick at rest to the last', async () => {
  const rig = await openTally();
  const frames = await rig.record({ fromTick: 3, toTick: 5, framesPerSecond: 40 });
  expect(frames.map(({ tick }) => tick)).toEqual([3, 4, 4, 4, 4, 5, 5, 5, 5]);
  expect(frames.map(({ glide }) => glide)).toEqual(
    [1, 0.25, 0.5, 0.75, 1, 0.25, 0.5, 0.75, 1].map((glide) => expect.closeTo(glide, 9)),
  );
  expect(totals(frames).filter((total) => total !== undefined)).toEqual([3, 4, 5]);
});

test('a fast pace passes over ticks, but not over their edits or the last tick', async () => {
  const rig = await openTally();
  await rig.call('seek', 2);
  await rig.call('send', { add: 100 });
  const frames = await rig.record({ fromTick: 0, toTick: 10, framesPerSecond: 10, pace: 4 });
  expect(totals(frames)).toEqual([0, 104, 108, 110]);
});

test('five minutes of ticks give exactly five minutes of frames', async () => {
  const rig = await openTally();
  const frames = await rig.record({ fromTick: 0, toTick: 3000, framesPerSecond: 10 });
  expect(frames.map(({ tick }) => tick)).toEqual([...Array(3001).keys()]);
});

test('recording past the end of the history changes nothing that is saved or shown', async () => {
  const rig = await openTally();
  await rig.call('seek', 4);
  await rig.call('send', { add: 100 });
  await rig.call('send', { add: 1000 });
  await rig.call('undo');
  await rig.call('seek', 2);
  const [saved, status] = [await rig.call('save'), rig.status];

  const frames = await rig.record({ fromTick: 3, toTick: 6, framesPerSecond: 10 });
  expect(totals(frames)).toEqual([3, 104, 105, 106]);
  await rig.call('pause');
  expect(rig.status).toEqual(status);
  expect(await rig.call('save')).toEqual(saved);
});

test('an edit that is undone meanwhile stays in the recording', async () => {
  const rig = await openTally();
  await rig.call('seek', 1);
  await rig.call('send', { add: 100 });
  rig.start('startRecording', JOB, { fromTick: 0, toTick: 1, framesPerSecond: 10, pace: 1 });
  await rig.call('undo');
  await rig.recordFrame(JOB);
  expect((await rig.recordFrame(JOB)).value.drawn.readouts.total).toBe(101);
});

test('a game that ends early ends the recording three seconds later', async () => {
  const rig = await openTally({ goal: 2 });
  const frames = await rig.record({ fromTick: 0, toTick: 50, framesPerSecond: 10 });
  expect(frames).toHaveLength(3 + 30);
  expect(frames.at(-1)).toMatchObject({ tick: 2, glide: expect.closeTo(31, 9) });
});

test('a stretch after the end of a game, or through a tick that is refused, says so', async () => {
  const request = { fromTick: 7, toTick: 50, framesPerSecond: 10 };
  await expect((await openTally({ goal: 5 })).record(request)).rejects.toThrow('ends at tick 5');
  await expect((await openTally({ limit: 9 })).record(request)).rejects.toThrow('past its limit');
});

test.each([
  ['cancelling', (rig) => rig.runtime.cancelJob(JOB)],
  ['opening another world', (rig) => rig.call('create', 'tally', {})],
])('%s stops the way to a far tick, and frees the copy once', async (_, interrupt) => {
  const { kind, dispose } = watchedTwins();
  const rig = await openTally({}, kind);
  const request = { fromTick: 1e9, toTick: 1e9 + 1, framesPerSecond: 10, pace: 1 };
  rig.start('startRecording', JOB, request);
  const first = rig.runtime.recordFrame(JOB);
  await rig.clock.runFor(100);
  expect(rig.jobProgress.at(-1)).toBeCloseTo(rig.steps / 1e9, 12);

  await interrupt(rig);
  const cancelled = { ok: false, reason: message('job.cancelled') };
  expect(await rig.clock.settle(first)).toEqual(cancelled);
  expect(await rig.recordFrame(JOB)).toEqual(cancelled);
  rig.runtime.cancelJob(JOB);
  expect(dispose).toHaveBeenCalledOnce();
});
