import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '#shared/random.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { WORLDS, toState, withRule } from '#worker/cells/engine/testing/worlds.ts';
import { Pool } from './pool.ts';
import { PassHistory } from './sharing.ts';
import { UNCLAIMED, signalOf } from './task-board.ts';

const PROGRAM = {};
const TASKS = 768;

/**
 * A host of 32 cores, whose clock moves only as tasks say. Its helpers take no tasks, but show
 * whether they were started and woken.
 */
function fakeHost(options) {
  let nowMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());

  const helpers = [];
  const warn = vi.fn();
  const spawn = ({ onReady }) => {
    const helper = { onReady, assign: (given) => Object.assign(helper, given), terminate() {} };
    helpers.push(helper);
    return helper;
  };
  const settings = { threads: 32, cores: 32, exact: false, checkEveryMs: Infinity, ...options };
  const pool = new Pool({ ...settings, spawn, warn });
  const history = new PassHistory();
  const signals = () => helpers.map(({ board, thread }) => board?.[signalOf(thread)]);

  /** Runs a pass that costs `costMs`, and tells how many helpers it woke and claims it took. */
  function run(costMs, { pass = 0, tasks = TASKS, extraMs = () => 0 } = {}) {
    const before = signals();
    const done = [];
    const unclaimed = new Set();
    const runTask = (_, task) => {
      nowMs += costMs / tasks + extraMs(task);
      done.push(task);
      unclaimed.add(helpers[0]?.board?.[UNCLAIMED]);
    };
    pool.run(PROGRAM, runTask, pass, tasks, history);
    expect(done).toEqual([...Array(tasks).keys()]);
    const woken = signals().filter((count, at) => count !== before[at]).length;
    return { woken, claims: unclaimed.size };
  }

  const repeat = (times, ...pass) => Array.from({ length: times }, () => run(...pass)).at(-1);
  const threads = () => {
    for (const { onReady } of helpers) onReady();
    return pool.threadsFor(history);
  };
  const rest = (restMs) => (nowMs += restMs);
  return { pool, helpers, warn, run, repeat, threads, rest };
}

describe('on 32 cores', () => {
  test('passes of a few microseconds never start a helper', () => {
    const { helpers, repeat, threads } = fakeHost();
    repeat(3000, 0.03, { tasks: 16 });
    expect([helpers.length, threads()]).toEqual([0, 1]);
  });

  test('passes of 0.3 ms start none in a short run, and a few in a long one', () => {
    const { helpers, repeat, threads } = fakeHost();
    repeat(50, 0.3, { tasks: 64 });
    expect(helpers.length).toBe(0);
    expect(repeat(2000, 0.3, { tasks: 64 }).woken).toBe(3);
    expect([helpers.length, threads()]).toEqual([3, 4]);
  });

  test('passes of 30 ms soon have every core, and no more', () => {
    const { helpers, repeat, threads } = fakeHost();
    expect(repeat(50, 30).woken).toBe(31);
    expect([helpers.length, threads()]).toEqual([31, 32]);
  });

  test('a pass of many seconds does not wait for its end to start more helpers', () => {
    const { pool, run } = fakeHost();
    pool.warmUp(2);
    expect(run(7000).woken).toBe(31);
  });

  test('runs in which the owner lost its core now and then start no helper', () => {
    const { helpers, run, repeat } = fakeHost();
    for (let round = 0; round < 100; round++) {
      repeat(5, 0.02, { tasks: 16 });
      run(40, { tasks: 16 });
    }
    expect(helpers.length).toBe(0);
  });

  test('each kind of pass wakes only the helpers that it can use', () => {
    const { pool, run } = fakeHost();
    pool.warmUp();
    const tick = () => [
      run(30, { pass: 0 }).woken,
      run(0.02, { pass: 1 }).woken,
      run(0.3, { pass: 2 }).woken,
      run(30, { pass: 3, tasks: 2 }).woken,
    ];
    tick();
    expect(tick()).toEqual([31, 0, 3, 1]);
  });

  test('a pass that is far dearer than last time wakes helpers on its way', () => {
    const { pool, run, repeat } = fakeHost();
    pool.warmUp();
    expect(repeat(5, 0.02).woken).toBe(0);
    expect(run(30).woken).toBe(31);
  });

  test('the count of threads falls when the world settles', () => {
    const { pool, repeat, threads } = fakeHost();
    pool.warmUp();
    repeat(3, 30);
    expect(threads()).toBe(32);
    repeat(40, 0.02);
    expect(threads()).toBe(1);
  });

  test('cheap tasks are claimed many at a time, and dear ones singly', () => {
    const { pool, repeat } = fakeHost();
    pool.warmUp();
    expect(repeat(3, 0.3, { pass: 0 }).claims).toBeLessThan(20);
    expect(repeat(3, 30, { pass: 1 }).claims).toBe(TASKS);
  });

  test('a helper that is left asleep is not taken for dead', () => {
    const { pool, helpers, warn, run, repeat, threads } = fakeHost({ checkEveryMs: 0.01 });
    pool.warmUp();
    threads();
    for (let round = 0; round < 100; round++) {
      run(0.3);
      for (const { heartbeat } of helpers.slice(0, 3)) heartbeat[0]++;
    }
    expect(warn).not.toHaveBeenCalled();
    // The three that are woken now fall silent.
    repeat(100, 0.3);
    expect(warn).toHaveBeenCalled();
  });

  test('a named count shares even the cheapest pass, with a thread for each task at most', () => {
    const { helpers, run } = fakeHost({ exact: true });
    expect([run(0.001, { tasks: 1 }).woken, helpers.length]).toEqual([0, 0]);
    expect([run(0.001, { tasks: 5 }).woken, helpers.length]).toEqual([4, 4]);
    expect([run(0.001).woken, helpers.length]).toEqual([31, 31]);
  });

  test.each([
    [100, 0, 1],
    [6000, 0, 16],
    [20_000, 2, 64],
  ])(
    'a world of %i cells opens with %i helpers, and at most %i tasks a pass',
    (cells, early, tasks) => {
      const { pool, helpers } = fakeHost();
      let mostTasks = 0;
      pool.onPass = (timing) => (mostTasks = Math.max(mostTasks, timing.tasks));
      const world = WORLDS['blind and all-seeing cells'](Random.fromSeed(1), cells);
      new CellEngine(toState(withRule(world)), { pool }).dispose();
      expect(helpers.length).toBe(early);
      expect(mostTasks).toBeLessThanOrEqual(tasks);
    },
  );
});

describe('when one task in a pass takes 20 ms', () => {
  /** A scheduler interrupts another task each time. */
  function interrupted() {
    let tasksRun = 0;
    return { tasks: 48, extraMs: () => (++tasksRun % 49 === 0 ? 20 : 0) };
  }

  test('another each time, helpers that gain nothing sleep until the machine is quiet', () => {
    const { pool, repeat, threads } = fakeHost({ threads: 2 });
    pool.warmUp();
    expect(repeat(100, 5, interrupted()).woken).toBe(0);
    expect(threads()).toBe(1);
    expect(pool.coreShare).toBeCloseTo(5 / 25, 1);
    expect(repeat(250, 5, { tasks: 48 }).woken).toBe(1);
    expect([threads(), pool.coreShare]).toEqual([2, 1]);
  });

  test('the same each time, it is the world that is uneven', () => {
    const { pool, repeat } = fakeHost({ threads: 2 });
    pool.warmUp();
    const uneven = { tasks: 48, extraMs: (task) => (task === 7 ? 20 : 0) };
    expect([repeat(120, 5, uneven).woken, pool.coreShare]).toEqual([1, 1]);
  });

  test('a named count of threads is kept', () => {
    const { repeat } = fakeHost({ threads: 2, exact: true });
    expect(repeat(120, 5, interrupted()).woken).toBe(1);
  });

  test('a pool that has had no pass for a while no longer calls the machine busy', () => {
    const { pool, repeat, rest } = fakeHost({ threads: 2 });
    repeat(80, 5, interrupted());
    expect(pool.coreShare).toBeLessThan(1);
    rest(5000);
    expect(pool.coreShare).toBe(1);
  });
});
