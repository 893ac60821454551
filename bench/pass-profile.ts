import { Pass } from '#build/cells-kernel.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { startTable } from './table.ts';

export interface PassProfile {
  elapsedMs: number;
  /** The time of all threads together, in passes and outside them. */
  threadMs: number;
  /** The time outside passes, and in passes of a single task: more cores cannot shorten it. */
  oneThreadMs: number;
  outsideMs: number;
  /** By the pass's name in the kernel. */
  passes: Map<string, { runs: number; elapsedMs: number; threadMs: number }>;
}

const PASS_NAMES = new Map<number, string>(Object.entries(Pass).map(([name, at]) => [at, name]));

/** Times `action`, and every pass that it runs on the pool. */
export function profilePasses(pool: Pool, action: () => void): PassProfile {
  const passes: PassProfile['passes'] = new Map();
  const all = { elapsedMs: 0, threadMs: 0, unsharedMs: 0 };
  pool.onPass = ({ pass, tasks, elapsedMs, threadMs }) => {
    const name = PASS_NAMES.get(pass) ?? `pass ${pass}`;
    const total = passes.get(name) ?? { runs: 0, elapsedMs: 0, threadMs: 0 };
    passes.set(name, total);
    total.runs++;
    for (const sums of [total, all]) {
      sums.elapsedMs += elapsedMs;
      sums.threadMs += threadMs;
    }
    if (tasks <= 1) all.unsharedMs += threadMs;
  };
  const startMs = performance.now();
  action();
  const elapsedMs = performance.now() - startMs;
  pool.onPass = undefined;

  const outsideMs = elapsedMs - all.elapsedMs;
  const oneThreadMs = outsideMs + all.unsharedMs;
  return { elapsedMs, threadMs: all.threadMs + outsideMs, oneThreadMs, outsideMs, passes };
}

/** A table of the passes, the dearest first. */
export function printProfile(title: string, profile: PassProfile, ticks: number): void {
  const row = startTable(title, 'Runs', 'Elapsed, ms a tick', 'Work, ms a tick', 'Share of work');
  const passes = [...profile.passes].sort(([, a], [, b]) => b.threadMs - a.threadMs);
  for (const [name, { runs, elapsedMs, threadMs }] of passes) {
    row(name, runs, elapsedMs / ticks, threadMs / ticks, percent(threadMs / profile.threadMs));
  }
  const { outsideMs, threadMs } = profile;
  row('Outside passes', '', outsideMs / ticks, outsideMs / ticks, percent(outsideMs / threadMs));
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
