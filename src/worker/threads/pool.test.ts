import { expect, onTestFinished, test, vi } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { Random } from '#shared/random.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { WORLDS, toState, withRule } from '#worker/cells/engine/testing/worlds.ts';
import { spawnNodeHelper } from './node/node-pool.ts';
import { Pool } from './pool.ts';
import { scriptOf, spawnRealHelper } from './testing/helper-scripts.ts';

const STATE = toState(withRule(WORLDS['blind and all-seeing cells'](Random.fromSeed(1), 900)));

const spawnBroken = (events) => spawnNodeHelper(scriptOf('throw new Error("Broken")'), events);
const spawnHung = () => ({ assign() {}, terminate() {} });

/** A pool of two threads. Its helpers come from `spawners` in order, and the last is used again. */
function poolOf(spawners, options) {
  const made = { helpers: [], warnings: [], onCountChange: vi.fn() };
  const spawn = (events) => {
    made.helpers.push((spawners[made.helpers.length] ?? spawners.at(-1))(events));
    return made.helpers.at(-1);
  };
  const warn = (warning) => made.warnings.push(sayMessage(warning));
  const { onCountChange } = made;
  const pool = new Pool({
    threads: 2,
    cores: 2,
    exact: true,
    spawn,
    warn,
    onCountChange,
    ...options,
  });
  onTestFinished(() => pool.stop());
  return { ...made, pool, threads: () => pool.threadsAlive };
}

/** Runs passes without ever taking an event, as the command does. */
function workUntil(pool, isDone) {
  const engine = new CellEngine(STATE, { pool });
  for (const endMs = Date.now() + 50_000; !isDone() && Date.now() < endMs;) engine.load(STATE);
  expect(isDone()).toBe(true);
}

function expectHelperToWork(pool) {
  const before = pool.tasksRun.byHelpers;
  workUntil(pool, () => pool.tasksRun.byHelpers > before);
}

test('a helper counts only once it has started', async () => {
  const { pool, threads, onCountChange, warnings } = poolOf([spawnRealHelper]);
  pool.warmUp();
  expect(threads()).toBe(1);
  await pool.start();
  expect([threads(), onCountChange.mock.calls.length, warnings]).toEqual([2, 1, []]);
});

test('a pass that the owner begins alone, and a helper joins, changes no bit', async () => {
  const { pool } = poolOf([spawnRealHelper], { exact: false });
  await pool.start();
  const state = toState(withRule(WORLDS['blind and all-seeing cells'](Random.fromSeed(1), 4000)));
  const bytesAfterTick = (options) => {
    const engine = new CellEngine(state, options);
    engine.step();
    const { x, y, colour } = engine.snapshot().cells;
    engine.dispose();
    return Buffer.concat([x, y, colour].map(({ buffer }) => Buffer.from(buffer)));
  };
  const expected = bytesAfterTick();

  // A new engine has timed no pass, so it begins each alone.
  for (let run = 0; run < 2000 && pool.tasksRun.byHelpers < 100; run++) {
    expect(bytesAfterTick({ pool }).equals(expected), `run ${run}`).toBe(true);
  }
  expect(pool.tasksRun.byHelpers).toBeGreaterThanOrEqual(100);
});

test('one that fails to start is reported, and its replacement works', async () => {
  const { pool, threads, warnings } = poolOf([spawnBroken, spawnRealHelper]);
  await pool.start();
  expect(warnings).toEqual([expect.stringMatching(/did not start. Another is being started/)]);
  expect(threads()).toBe(2);
  expectHelperToWork(pool);
});

test.each([
  ['fails', spawnBroken, {}],
  ['hangs', spawnHung, { checkEveryMs: 1 }],
])(
  'if every helper %s as it starts, the pool goes on alone and says so',
  async (_, spawn, options) => {
    const { pool, threads, helpers, warnings } = poolOf([spawn], options);
    await pool.start();
    expect(warnings).toEqual([
      expect.stringContaining('Another is being started'),
      expect.stringContaining('goes on without it'),
    ]);
    expect([threads(), helpers.length]).toEqual([1, 4]);
    workUntil(pool, () => pool.tasksRun.byOwner > 0);
    expect(pool.tasksRun.byHelpers).toBe(0);
  },
);

test('so it does if the host refuses to make threads', async () => {
  const refuse = () => {
    throw new Error('EAGAIN');
  };
  const { pool, threads, warnings } = poolOf([refuse]);
  await pool.start();
  expect([threads(), warnings.at(-1)]).toEqual([1, expect.stringContaining('goes on without it')]);
  workUntil(pool, () => pool.tasksRun.byOwner > 0);
});

test('one that hangs as it starts is found by an owner that takes no events', () => {
  const { pool, threads, warnings } = poolOf([spawnHung], { checkEveryMs: 1 });
  workUntil(pool, () => warnings.length > 0);
  expect([threads(), warnings[0]]).toEqual([1, expect.stringContaining('did not start')]);
});

test('one that dies while idle is reported at once, and replaced', async () => {
  const { pool, threads, helpers, warnings } = poolOf([spawnRealHelper]);
  await pool.start();
  helpers[0].terminate();
  await vi.waitUntil(() => warnings.length > 0, { timeout: 30_000 });
  expect(warnings).toEqual([expect.stringContaining('stopped between tasks')]);
  await pool.start();
  expect([threads(), helpers.length]).toEqual([2, 2]);
  expectHelperToWork(pool);
});

test('so is one whose death raises no event, once there is work for it', async () => {
  const deaths = vi.fn();
  const spawnUnheard = (events) => spawnRealHelper({ ...events, onDeath: deaths });
  const { pool, threads, helpers, warnings } = poolOf([spawnUnheard], { checkEveryMs: 100 });
  await pool.start();
  helpers[0].terminate();
  await vi.waitUntil(() => deaths.mock.calls.length > 0, { timeout: 30_000 });

  workUntil(pool, () => warnings.length > 0);
  expect(warnings).toEqual([expect.stringContaining('stopped between tasks')]);
  expectHelperToWork(pool);
  expect(threads()).toBe(2);
});
