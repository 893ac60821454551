import { describe, expect, test, vi } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { Rig, refusalOf } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

async function open(setup = {}, options = {}) {
  const rig = new Rig([tally], options);
  await rig.call('create', 'tally', setup);
  return rig;
}

async function playFor(rig, speed, durationMs) {
  await rig.call('setSpeed', speed);
  await rig.call('play');
  await rig.clock.runFor(durationMs);
}

async function editAt(rig, tick, command, options) {
  await rig.call('seek', tick);
  await rig.call('send', command, options);
}

const totalOf = (rig) => rig.frame.readouts.total;

describe('the loop', () => {
  test('a world opens paused, and a paused world schedules nothing', async () => {
    const rig = await open();
    await rig.clock.runFor(1000);
    expect(rig.status).toMatchObject({ world: 'tally', tick: 0, playing: false });
    expect(rig.clock.isIdle).toBe(true);
  });

  test.each([0.25, 1, 8])('at %f times real time, slow ticks do not drift', async (speed) => {
    const rig = await open({}, { tickMs: 7 });
    await playFor(rig, speed, 9000);
    expect(rig.status.playing).toBe(true);
    await rig.clock.runFor(10_005 - rig.clock.timeMs);
    expect(rig.status.ticksPerSecond).toBeCloseTo(10 * speed, 0);
    await rig.call('pause');
    expect(rig.status).toMatchObject({ tick: 100 * speed, ticksPerSecond: 0 });
  });

  test('a world does not race to make up for a stall', async () => {
    const rig = await open();
    await playFor(rig, 1, 0);
    rig.clock.timeMs += 60_000;
    await rig.clock.runFor(50);
    expect(rig.status.tick).toBeLessThanOrEqual(2);
  });

  test('at full speed nothing is drawn until the last frame is read, but a pause is', async () => {
    const rig = await open();
    await playFor(rig, 'full', 10);
    const { draws } = rig;
    await rig.clock.runFor(1000);
    expect(rig.draws).toBe(draws);
    expect(rig.status.tick).toBe(0);
    await rig.clock.runFor(10);
    expect(rig.status.tick).toBeGreaterThan(1000);
    await rig.clock.runFor(100);
    await rig.call('pause');
    expect(rig.status.tick).toBe(rig.steps);
  });

  test('at full speed a world may space its frames out', async () => {
    const rig = await open();
    rig.world.status = () => ({ ticksPerSecond: 10, activity: 'live', frameGapMs: 100 });
    await playFor(rig, 'full', 0);
    const ticksShown = new Set();
    while (rig.clock.timeMs < 1000) {
      await rig.clock.runFor(4);
      ticksShown.add(rig.status.tick);
    }
    expect(ticksShown.size).toBeGreaterThanOrEqual(10);
    expect(ticksShown.size).toBeLessThanOrEqual(11);
  });

  test('a burst of edits is shown in one frame, before the next tick', async () => {
    const rig = await open();
    await playFor(rig, 1, 10);
    const { draws } = rig;
    for (let count = 0; count < 20; count++) await rig.call('send', { add: 1 });
    await rig.clock.runFor(1);
    expect([totalOf(rig), rig.draws]).toEqual([20, draws + 1]);
  });

  test('at full speed every slow tick is shown, in one frame with the edits that waited for it', async () => {
    const rig = await open({}, { tickMs: 30 });
    await playFor(rig, 'full', 1);
    const { draws } = rig;
    for (let tick = 1; tick <= 10; tick++) {
      await rig.call('send', { add: 100 });
      await rig.call('look', {});
      await rig.clock.runFor(1);
      expect([rig.status.tick, totalOf(rig)]).toEqual([tick, 101 * tick]);
    }
    expect(rig.draws).toBe(draws + 10);
  });

  test.each([
    [1, 100],
    ['full', 150],
  ])(
    'at speed %s, cheap ticks between dear ones are all shown, and make up the time',
    async (speed, leastTicks) => {
      const rig = await open({}, { tickMs: (steps) => (steps % 10 === 0 ? 400 : 1) });
      await playFor(rig, speed, 0);
      const shown = new Set();
      while (rig.clock.timeMs < 10_100) {
        shown.add(rig.status.tick);
        await rig.clock.runFor(16);
      }
      expect(shown.size).toBeGreaterThanOrEqual(leastTicks);
      expect(shown.size).toBe(Math.max(...shown) + 1);
    },
  );

  test('a tick with upkeep starts early, and so is shown on time', async () => {
    const hasUpkeep = (steps) => steps % 5 === 2;
    const startsMs = [];
    const rig = await open(
      {},
      { tickMs: (steps) => (startsMs.push(rig.clock.timeMs), hasUpkeep(steps) ? 70 : 10) },
    );
    rig.world.status = () => {
      const upkeep = hasUpkeep(rig.steps) ? 'tidying' : undefined;
      return { ticksPerSecond: 10, activity: 'live', upkeep };
    };
    await playFor(rig, 1, 0);
    while (rig.status.tick < 10) await rig.clock.runFor(16);
    // The first such tick shows what it costs.
    const gapsMs = startsMs.slice(1, 10).map((startMs, i) => Math.round(startMs - startsMs[i]));
    expect(gapsMs).toEqual([100, 100, 100, 100, 100, 100, 40, 160, 100]);
  });

  test('a page that takes no frames does not slow a world with dear ticks', async () => {
    const rig = await open({}, { tickMs: 20 });
    await playFor(rig, 'full', 2000);
    expect(rig.steps).toBeGreaterThan(95);
  });

  test('a busy machine gives up pictures and no tick, and tells the page of each frame', async () => {
    const rig = await open({}, { tickMs: 20, pool: { coreShare: 0.2 } });
    await playFor(rig, 'full', 0);
    const shown = new Set();
    while (rig.clock.timeMs < 4000) {
      await rig.clock.runFor(20);
      shown.add(rig.status.tick);
    }
    expect([rig.steps, shown.size]).toEqual([200, 10]);
    expect(rig.wakeUps).toBe(rig.draws);

    await rig.call('send', { add: 1000 });
    await rig.clock.runFor(1);
    expect(totalOf(rig)).toBe(1200);
  });

  test('a busy machine that keeps the pace shows every tick', async () => {
    const rig = await open({}, { tickMs: 20, pool: { coreShare: 0.2 } });
    await playFor(rig, 1, 50);
    for (let tick = 1; tick <= 5; tick++) {
      await rig.clock.runFor(100);
      expect(rig.status.tick).toBe(tick);
    }
  });

  test('a gap between frames holds at any speed, but not for an edit or a pause', async () => {
    const rig = await open();
    rig.world.status = () => ({ ticksPerSecond: 10, activity: 'live', frameGapMs: 450 });
    await playFor(rig, 1, 440);
    expect(rig.status.tick).toBe(0);
    await rig.clock.runFor(20);
    expect(rig.status.tick).toBe(4);
    await rig.call('send', { add: 100 });
    await rig.clock.runFor(100);
    expect(totalOf(rig)).toBe(104);
    await rig.call('pause');
    expect(rig.status.tick).toBe(5);
  });

  test('the page is told of a frame only if it may have stopped reading', async () => {
    const rig = await open();
    await rig.call('step');
    expect(rig.wakeUps).toBe(2);
    await playFor(rig, 1, 1000);
    await rig.call('pause');
    await rig.clock.runFor(10);
    const { wakeUps } = rig;
    expect(wakeUps).toBeLessThanOrEqual(4);
    await rig.call('send', { add: 1 });
    await rig.clock.runFor(1);
    expect(rig.wakeUps).toBe(wakeUps + 1);
  });

  test('an edit that follows at once from an answer comes before the next tick', async () => {
    const rig = await open({}, { tickMs: 100 });
    await playFor(rig, 'full', 1);
    const { value: asked } = await rig.call('ask', 'times', 1);
    await rig.clock.runFor(5);
    await rig.call('send', { add: 1000 });
    await rig.clock.runFor(1);
    expect(totalOf(rig)).toBe(asked + 1000);
  });

  test('a frozen world idles, and an edit wakes it at its usual pace', async () => {
    const rig = await open({ rate: 0 });
    await playFor(rig, 1, 5000);
    expect(rig.status).toMatchObject({ activity: 'frozen', playing: true, tick: 0 });
    expect(rig.clock.isIdle).toBe(true);
    await rig.call('send', { rate: 1 });
    await rig.clock.runFor(1050);
    expect(totalOf(rig)).toBe(10);
  });

  test('time stops when the game is over', async () => {
    const rig = await open({ goal: 5 });
    await playFor(rig, 'full', 100);
    expect(rig.status).toMatchObject({ activity: 'over', playing: false, tick: 5 });
    await rig.call('seek', 50);
    expect(rig.status.tick).toBe(5);
  });

  test('a tick that the world refuses is reported, and leaves the state before it', async () => {
    const rig = await open({ limit: 5 });
    await playFor(rig, 'full', 100);
    expect(rig.notices.map(sayMessage)).toEqual(['The total is past its limit.']);
    expect(rig.status).toMatchObject({ playing: false, tick: 5 });
    expect(totalOf(rig)).toBe(5);
  });
});

describe('seeking', () => {
  test('a step back replays little, and ends with a real step', async () => {
    const rig = await open({}, { tickMs: 10 });
    await rig.call('seek', 1000);
    for (let tick = 999; tick > 970; tick--) {
      await rig.call('stepBack');
      expect(totalOf(rig)).toBe(tick);
      expect(rig.frame.readouts.stepsSinceRestore).toBeGreaterThan(0);
      expect(rig.frame.readouts.stepsSinceRestore).toBeLessThanOrEqual(10);
    }
  });

  test('a long seek shows progress, holds other calls back, and ends at a pause', async () => {
    const rig = await open();
    const seeking = rig.start('seek', 10_000);
    const asking = rig.start('ask', 'times', 2);
    await rig.clock.runFor(1100);
    expect(rig.status.seeking.toTick).toBe(10_000);
    expect(rig.status.seeking.fraction).toBeCloseTo(0.1, 1);

    await rig.call('pause');
    await seeking;
    expect(rig.status.seeking).toBeNull();
    expect(await asking).toEqual({ ok: true, value: 2 * rig.status.tick });
  });

  test('a long seek that is sent elsewhere stays on show until it arrives or is ended', async () => {
    const rig = await open();
    void rig.start('seek', 10_000);
    await rig.clock.runFor(1100);
    const earlierGoals = new Set();
    const { draw } = rig.world;
    rig.world.draw = (reserve) => {
      earlierGoals.add(rig.status.seeking?.toTick);
      return draw(reserve);
    };
    void rig.start('setSpeed', 2);
    await rig.call('seek', 3000);
    expect([...earlierGoals]).toEqual([10_000, 3000]);
    expect(rig.status).toMatchObject({ tick: 3000, seeking: null });

    void rig.start('seek', 10_000);
    await rig.clock.runFor(1100);
    void rig.start('seek', 9000);
    await rig.call('pause');
    expect(rig.status.seeking).toBeNull();
  });

  test('a new lens does not wait for a long seek', async () => {
    const rig = await open();
    rig.world.look = vi.fn();
    void rig.start('seek', 10_000);
    await rig.clock.runFor(100);
    await rig.call('look', 'closer');
    expect(rig.world.look).toHaveBeenCalledWith('closer');
    expect(rig.steps).toBeLessThan(200);
  });

  test('of many seeks sent at once, those in the middle cost nothing', async () => {
    const rig = await open();
    await rig.call('seek', 1000);
    const restore = vi.spyOn(rig.world, 'restore');
    const ticks = [950, 850, 750, 650, 30];
    await rig.clock.settle(Promise.all(ticks.map((tick) => rig.start('seek', tick))));
    expect([rig.status.tick, rig.steps]).toEqual([30, 1030]);
    expect(restore).toHaveBeenCalledTimes(2);
  });

  test('frozen stretches are jumped, but not the edits in them', async () => {
    const rig = await open({ rate: 0 });
    await editAt(rig, 1e9, { add: 4 });
    await rig.call('seek', 0);
    await rig.call('seek', 2e9);
    expect([rig.status.tick, totalOf(rig)]).toEqual([2e9, 4]);
    expect(rig.steps).toBeLessThan(5);
  });

  test('whole cycles are jumped', async () => {
    const rig = await open({ modulus: 10 });
    await editAt(rig, 1e9 + 3, { add: 4 });
    await rig.call('seek', 0);
    await rig.call('seek', 2e9 + 1);
    expect(totalOf(rig)).toBe(5);
    // Each new stretch is lapped once for the chart, and each jump leaves a remainder to step.
    expect(rig.steps).toBe(10 + 3 + 3 + 10 + 8);
  });

  test.each([
    [-5, 0],
    [2.9, 2],
    [NaN, 7],
  ])('a seek to %f ends at %i', async (asked, tick) => {
    const rig = await open();
    await rig.call('seek', 7);
    await rig.call('seek', asked);
    expect(rig.status.tick).toBe(tick);
  });
});

describe('edits', () => {
  test('playing on replays them, a new one discards them, and undo brings them back', async () => {
    const rig = await open();
    await editAt(rig, 10, { add: 100 });
    await rig.call('seek', 20);
    await rig.call('seek', 5);
    await playFor(rig, 1, 1050);
    expect(totalOf(rig)).toBe(115);

    await editAt(rig, 5, { add: 1000 });
    await rig.call('seek', 15);
    expect([totalOf(rig), rig.status.lastTick]).toEqual([1015, 15]);

    await rig.call('undo');
    expect(rig.status).toMatchObject({ tick: 5, lastTick: 20, canRedo: true });
    expect((await rig.call('series')).columns[0].at(-1)).toBe(120);
    await rig.call('seek', 15);
    expect(totalOf(rig)).toBe(115);
  });

  test('one that is stale, malformed or refused is declined and leaves no trace', async () => {
    const rig = await open();
    const { epoch } = rig.status;
    await rig.call('seek', 3);
    const { revision } = rig.status;
    for (const input of [[{ add: 1 }, { epoch }], [{ add: NaN }], [{ add: -4 }]]) {
      expect(await rig.call('send', ...input)).toMatchObject({ ok: false });
    }
    await rig.call('pause');
    expect(rig.status).toMatchObject({ revision, canUndo: false });
    expect(totalOf(rig)).toBe(3);
  });
});

test('the series covers a long history evenly in few rows, and survives a save', async () => {
  const rig = await open({}, { tickMs: 0.01 });
  await rig.call('seek', 100_001);
  await rig.call('load', 'a.rgby', await rig.call('save'));
  const { ticks, columns } = await rig.call('series');
  expect(columns).toEqual([ticks]);
  expect([ticks[0], ticks.at(-1)]).toEqual([0, 100_001]);
  expect(ticks.length).toBeLessThan(2100);
  expect(ticks.every((tick, at) => at === 0 || tick - ticks[at - 1] <= 64)).toBe(true);
});

describe('a job', () => {
  /** Each step takes a millisecond. */
  function startCounting(rig, to) {
    const request = { to, onStep: vi.fn(() => rig.clock.timeMs++), onEnd: vi.fn() };
    return { ...request, result: rig.start('runJob', 1, 'count', request) };
  }

  test('reports its progress, while the world ticks and takes edits', async () => {
    const rig = await open();
    await playFor(rig, 1, 0);
    const { result } = startCounting(rig, 1000);
    await rig.clock.runFor(500);
    expect(await rig.call('send', { add: 100 })).toMatchObject({ ok: true });
    expect(rig.jobProgress.at(-1)).toBeCloseTo(0.5, 1);
    expect(await rig.clock.settle(result)).toEqual({ ok: true, value: 1000 });
    expect(rig.steps).toBeGreaterThanOrEqual(9);
  });

  test.each([
    ['is cancelled', (rig) => rig.runtime.cancelJob(1)],
    ['loses its world', (rig) => rig.call('create', 'tally', {})],
  ])('that %s does no more, and frees what it holds', async (_, end) => {
    const rig = await open();
    const { result, onStep, onEnd } = startCounting(rig, 1000);
    await rig.clock.runFor(100);
    await end(rig);
    onStep.mockClear();
    expect(refusalOf(await rig.clock.settle(result))).toBe('That was cancelled.');
    expect([onStep.mock.calls.length, onEnd.mock.calls.length]).toEqual([0, 1]);
  });

  test('that is refused gives the reason', async () => {
    const { result } = startCounting(await open(), 0);
    expect(refusalOf(await result)).toBe('There is nothing to count.');
  });
});

describe('opening', () => {
  test('a world that fails to open leaves the running one untouched', async () => {
    const rig = await open();
    await playFor(rig, 1, 350);
    const file = await rig.call('save');
    expect(
      [
        await rig.call('create', 'tally', { rate: NaN }),
        await rig.call('create', 'chess', {}),
        await rig.call('load', 'a.rgby', file.slice(0, 10)),
      ].map(refusalOf),
    ).toEqual([
      'The rate is not a number.',
      'There is no world called "chess".',
      'a.rgby is cut off: it ends after 10 bytes.',
    ]);
    await rig.clock.runFor(200);
    expect(rig.status).toMatchObject({ playing: true, tick: 5 });
  });

  test('a prepared world changes nothing until it is activated, and may be discarded', async () => {
    const rig = await open();
    const { runtime, clock } = rig;
    await playFor(rig, 1, 0);
    const { value: first } = await runtime.prepare({ world: 'tally', setup: { rate: 5 } });
    await clock.runFor(350);
    expect(rig.status).toMatchObject({ worldId: rig.worldId, playing: true, tick: 3 });

    await runtime.discardPrepared();
    expect(await runtime.activate(first.worldId)).toMatchObject({ ok: false });
    const { value: second } = await runtime.prepare({ world: 'tally', setup: { rate: 7 } });
    expect(new Set([rig.worldId, first.worldId, second.worldId]).size).toBe(3);
    expect(await runtime.activate(second.worldId)).toMatchObject({ ok: true });
    await runtime.step(second.worldId);
    expect([rig.status.worldId, totalOf(rig)]).toEqual([second.worldId, 7]);
  });

  test('no call that names a replaced world reaches its successor', async () => {
    const rig = await open();
    const stale = rig.worldId;
    await rig.call('create', 'tally', {});
    await editAt(rig, 5, { add: 1 });
    await rig.clock.runFor(1);
    const before = rig.status;

    const { runtime } = rig;
    const calls = [
      ['play'],
      ['step'],
      ['stepBack'],
      ['seek', 0],
      ['setSpeed', 4],
      ['undo'],
      ['redo'],
    ];
    for (const [name, ...input] of calls) await rig.clock.settle(runtime[name](stale, ...input));
    expect(await runtime.send(stale, { add: 1 })).toMatchObject({ ok: false });
    expect(await runtime.ask(stale, 'times', 2)).toMatchObject({ ok: false });
    expect(await runtime.runJob(stale, 1, 'count', {})).toMatchObject({ ok: false });
    await expect(runtime.save(stale)).rejects.toThrow('Another world');
    await expect(runtime.series(stale)).rejects.toThrow('Another world');
    await rig.clock.runFor(1000);
    expect(rig.status).toEqual(before);
    expect(totalOf(rig)).toBe(6);

    const seeking = rig.start('seek', 1000);
    await runtime.pause(stale);
    await rig.clock.settle(seeking);
    expect(rig.status.tick).toBe(1000);
  });

  test('a session saved under other rules goes on from its saved state', async () => {
    const old = await open();
    await editAt(old, 10, { add: 100 });
    const rig = new Rig([{ ...tally, rulesVersion: 2 }]);
    const { value } = await rig.call('load', 'a.rgby', await old.call('save'));
    expect(sayMessage(value.warnings[0])).toMatch(/other rules \(version 1, now 2\)/);
    await rig.call('seek', 0);
    expect(rig.status).toMatchObject({ tick: 10, firstTick: 10, canUndo: false });
    await rig.call('step');
    expect(totalOf(rig)).toBe(111);
  });

  test('undoing an edit to a reopened session does not replay its past', async () => {
    const rig = await open();
    await rig.call('seek', 5000);
    await rig.call('load', 'a.rgby', await rig.call('save'));
    await rig.call('send', { add: 1 });
    await rig.call('undo');
    expect([totalOf(rig), rig.steps]).toEqual([5000, 5000]);
  });
});
