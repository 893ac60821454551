import { beforeEach, expect, test, vi } from 'vitest';
import { Job, throttled } from './job.ts';

beforeEach(() => {
  const createElement = () => ({
    getAttribute() {},
    setAttribute() {},
    removeAttribute() {},
    append() {},
  });
  vi.stubGlobal('document', { createElement });
});

/** Starts a task that the test ends by hand. */
function start(job) {
  const task = {};
  task.outcome = job.run(
    (context) =>
      new Promise((resolve, reject) => Object.assign(task, context, { resolve, reject })),
  );
  return task;
}

test('a task shows its progress for as long as it runs, and gives its value', async () => {
  const onChange = vi.fn();
  const job = new Job({ onChange });
  const task = start(job);
  task.onProgress(0.5);
  expect(job.bar).toMatchObject({ value: 0.5, hidden: false });
  task.resolve('done');
  expect(await task.outcome).toBe('done');
  expect(job.bar.hidden).toBe(true);
  expect(onChange.mock.calls).toEqual([[true], [false]]);
});

test('a new task cancels the last, whose progress and value then count for nothing', async () => {
  const job = new Job();
  const [first, second] = [start(job), start(job)];
  expect([first.signal.aborted, second.signal.aborted]).toEqual([true, false]);
  first.onProgress(0.9);
  first.resolve('stale');
  expect(await first.outcome).toBeUndefined();
  expect(job).toMatchObject({ isRunning: true, bar: { value: 0 } });
});

test('an error is passed on, unless its task was cancelled', async () => {
  const job = new Job();
  const [cancelled, failed] = [start(job), start(job)];
  cancelled.reject(new Error('Aborted'));
  expect(await cancelled.outcome).toBeUndefined();
  failed.reject(new Error('Broken'));
  await expect(failed.outcome).rejects.toThrow('Broken');
  expect(job.isRunning).toBe(false);
});

test('once its signal aborts, a job cancels its task and starts no other', async () => {
  const view = new AbortController();
  const job = new Job({ signal: view.signal });
  const task = start(job);
  view.abort();
  expect(task.signal.aborted).toBe(true);
  expect(await job.run(() => Promise.resolve('late'))).toBeUndefined();
});

test('a throttled task runs at once, and once more for all the requests during its rest', async () => {
  vi.useFakeTimers();
  const task = vi.fn(async () => {});
  const refresh = throttled(new AbortController().signal, task, () => 500);
  for (let count = 0; count < 3; count++) refresh.request();
  await vi.advanceTimersByTimeAsync(499);
  expect(task).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(5000);
  expect(task).toHaveBeenCalledTimes(2);
  vi.useRealTimers();
});
