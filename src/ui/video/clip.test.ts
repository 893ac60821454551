import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { clipFault, offeredRanges, sizeWithin } from './clip.ts';

const offered = (status, subject) =>
  offeredRanges({ firstTick: 0, activity: 'live', ...status }, subject, { usualSeconds: 10 });

test.each([
  ['a fresh world', { tick: 0, lastTick: 0 }, [0, 100]],
  ['a world at the end of its history', { tick: 500, lastTick: 500 }, [450, 550]],
  ['a world that was sent back', { tick: 200, lastTick: 500 }, [200, 300]],
  ['a history that starts late', { tick: 310, firstTick: 300, lastTick: 310 }, [300, 400]],
  ['a frozen world', { tick: 900, lastTick: 900, activity: 'frozen' }, [0, 100]],
  ['a finished game', { tick: 500, lastTick: 500, activity: 'over' }, [400, 500]],
  ['a short finished game', { tick: 16, lastTick: 16, activity: 'over' }, [0, 16]],
  ['a steered game', { tick: 480, lastTick: 500, isPlayedByHand: true }, [400, 500]],
  ['a steered game yet to start', { tick: 0, lastTick: 0, isPlayedByHand: true }, [0, 100]],
])('the default range of %s', (_, { isPlayedByHand, ...status }, [fromTick, toTick]) => {
  const subject = { ticksPerSecond: 10, isPlayedByHand };
  expect(offered(status, subject).usual).toEqual({ fromTick, toTick });
});

test.each([
  ['a world that has played', { tick: 500, lastTick: 500 }, [0, 100]],
  ['a history that starts late', { tick: 900, firstTick: 300, lastTick: 900 }, [300, 400]],
  ['a finished game, which is all of it', { tick: 9, lastTick: 500, activity: 'over' }, [0, 500]],
])('the range from the start of %s', (_, status, [fromTick, toTick]) => {
  expect(offered(status, { ticksPerSecond: 10 }).fromStart).toEqual({ fromTick, toTick });
});

test.each([
  { shape: [16, 9], size: [1280, 720] },
  { shape: [9, 16], size: [720, 1280] },
  { shape: [0.3, 0.3], size: [720, 720] },
  { shape: [1001, 720], size: [1002, 720] },
  { shape: [1e6, 1], size: [1280, 320] },
])('a view of $shape is recorded at $size', ({ shape: [width, height], size }) => {
  const limit = { longPx: 1280, shortPx: 720 };
  expect(Object.values(sizeWithin(limit, { width, height }))).toEqual(size);
});

test.each([
  [{ fromTick: NaN }, 'From tick must be a whole number from 5'],
  [{ fromTick: 4 }, 'From tick must be a whole number from 5'],
  [{ toTick: 20.5 }, 'To tick must be a whole number'],
  [{ toTick: 1e16 }, 'To tick must be a whole number'],
  [{ toTick: 10 }, 'To tick must come after From tick, which is 10.'],
  [{ toTick: 311 }, 'at most 30 seconds. End it by tick 310'],
  [{ toTick: 611, pace: 2 }, 'End it by tick 610'],
  [{ toTick: 310 }, undefined],
])('a clip with %o has the fault %o', (changes, fault) => {
  const format = { name: 'GIF', maxSeconds: 30 };
  const clip = { fromTick: 10, toTick: 20, pace: 1, format, ...changes };
  const found = clipFault(clip, 5, 10);
  expect(found && sayMessage(found)).toEqual(fault && expect.stringContaining(fault));
});
