import { expect, test } from 'vitest';
import { Random } from '#shared/random.ts';
import { MachineLoad } from './machine-load.ts';

/** Models of a machine: the share of a core that each of so many threads gets. */
const quiet = () => 1;
const byThread = (cores, others) => (threads) => Math.min(1, cores / (threads + others));
const byProgram = (cores, others) => (threads) => Math.min(1, cores / (1 + others) / threads);

/** Runs passes of 10 ms on a machine, and returns the number of threads that each had. */
function runFor(load, seconds, shareOf) {
  return Array.from({ length: 100 * seconds }, () => {
    const { threads } = load;
    load.notePass(10, 10 * threads, 10 * threads * (1 - shareOf(threads)));
    return threads;
  });
}

const shareWith = (counts, wanted) =>
  counts.filter((count) => count === wanted).length / counts.length;

test('a page on a quiet machine never tries fewer threads, nor after one bad moment', () => {
  const load = new MachineLoad(8, true);
  const counts = [
    ...runFor(load, 10, () => 0.8),
    ...runFor(load, 0.4, () => 0.1),
    ...runFor(load, 10, quiet),
  ];
  expect([shareWith(counts, 8), load.coreShare]).toEqual([1, 1]);
});

test.each([
  ['2 cores, shared by program with 12', 2, byProgram(2, 12), 1],
  ['2 cores, shared by thread with 1', 2, byThread(2, 1), 1],
  ['2 cores, shared by thread with 12', 2, byThread(2, 12), 2],
  ['16 cores, shared by program with 3', 16, byProgram(16, 3), 4],
])('%s others: it mostly uses the threads that pay, and later all', (_, cores, machine, best) => {
  const load = new MachineLoad(cores, false);
  runFor(load, 4, machine);
  expect(shareWith(runFor(load, 60, machine), best)).toBeGreaterThan(0.7);
  runFor(load, 6, quiet);
  expect([shareWith(runFor(load, 10, quiet), cores), load.coreShare]).toEqual([1, 1]);
});

test('lucky windows do not keep threads that gain nothing', () => {
  const random = Random.fromSeed(1);
  const load = new MachineLoad(2, false);
  const counts = Array.from({ length: 300 }, () => {
    const luck = random.between(0.6, 1.6);
    return runFor(load, 0.4, (threads) => luck * byProgram(2, 12)(threads));
  });
  expect(shareWith(counts.flat(), 1)).toBeGreaterThan(0.8);
});
