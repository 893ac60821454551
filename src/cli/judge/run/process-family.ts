/**
 * Measures a program with every process that it started, and kills them all, on request or when `rgby`
 * itself ends. Start the program `detached` where there are process groups, and with its family's
 * `mark` in its environment.
 */
import { spawnSync, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import pidtree from 'pidtree';
import pidusage from 'pidusage';
import { onExit } from 'signal-exit';
import { unlessRefused } from '../../conventions/system.ts';

/** What a program and its descendants are using at one moment. */
export interface Usage {
  cpuSeconds: number;
  memoryBytes: number;
  processes: number;
  threads: number;
  /** Whether a thread is running, or is waiting only for a core or the disk. */
  wantsCore: () => boolean;
}

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';
export const IS_LINUX = process.platform === 'linux';

const MARK_NAME = 'RGBY_JUDGE_RUN';

/** Linux reports times in hundredths of a second on every machine. */
const CLOCK_TICKS_PER_SECOND = 100;

/** Outside Linux a measurement starts other programs, and may take a second. */
const REMEASURE_MS = 500;

/** Places in `/proc/PID/stat`, counted from the field after the program's name. */
const [STATE, PARENT, GROUP, FIRST_TIME, AFTER_TIMES, THREADS] = [0, 1, 2, 11, 15, 17];

export class ProcessFamily {
  /** Children inherit this, so it finds those that have left the program's process group. */
  readonly mark = { [MARK_NAME]: randomUUID() };
  /** On Linux, whether each process is of the family. Those that were there before it are not. */
  #isMember = new Map(numberedFolders('/proc').map((pid) => [pid, false]));
  #root = 0;
  #portableUsage: (() => Usage) | undefined;
  /** Undefined unless the program has been started, and not yet ended. */
  #end: (() => void) | undefined;

  adopt(child: ChildProcess): void {
    const { pid } = child;
    if (pid === undefined) return;
    const stopWatching = onExit(() => this.end());
    this.#root = pid;
    if (!IS_LINUX) this.#portableUsage = watchUsage(pid);
    this.#end = () => {
      stopWatching();
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (HAS_PROCESS_GROUPS) kill(-pid);
      else if (isRunning) spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']);
      child.kill('SIGKILL');
      if (IS_LINUX) this.#killStrays();
    };
  }

  /** Memory is measured with more care once it seems to be over `limitBytes`. */
  usage(limitBytes: number): Usage {
    return this.#portableUsage?.() ?? linuxUsage(this.#members(), limitBytes);
  }

  end(): void {
    this.#end?.();
    this.#end = undefined;
  }

  /** A process may start another while the list is read, so it is read until it has none new. */
  #killStrays(): void {
    const killed = new Set<number>();
    for (let before = -1; killed.size > before;) {
      before = killed.size;
      for (const pid of this.#members()) {
        kill(pid);
        killed.add(pid);
      }
    }
  }

  #members(): number[] {
    const [root, known] = [this.#root, this.#isMember];
    const mark = this.mark[MARK_NAME];
    const isMember = (pid: number): boolean => {
      if (known.has(pid)) return known.get(pid) === true;
      const stat = statOf(`${pid}`);
      if (!stat) return false;
      const isInGroup = pid === root || Number(stat[GROUP]) === root;
      return isInGroup || isMember(Number(stat[PARENT])) || read(`${pid}/environ`).includes(mark);
    };
    this.#isMember = new Map(numberedFolders('/proc').map((pid) => [pid, isMember(pid)]));
    return [...this.#isMember.keys()].filter((pid) => this.#isMember.get(pid));
  }
}

/**
 * Reads `/proc`, which tells more than `pidusage` does: the CPU time of children that have ended, and
 * whether a program is idle or only waiting for a core.
 */
function linuxUsage(pids: number[], limitBytes: number): Usage {
  const stats = pids.map((pid) => statOf(`${pid}`)).filter((stat) => stat !== undefined);
  const times = stats.flatMap((stat) => stat.slice(FIRST_TIME, AFTER_TIMES).map(Number));
  const resident = sum(pids.map((pid) => bytesIn(`${pid}/status`, 'VmRSS')));
  // This counts a page that forked processes share once, but it is slow to read.
  const shared = (pid: number): number =>
    // eslint-disable-next-line rgby/no-sentences -- the name of a field in /proc
    bytesIn(`${pid}/smaps_rollup`, 'Pss') || bytesIn(`${pid}/status`, 'VmRSS');
  const isBusy = (pid: number): boolean =>
    numberedFolders(`/proc/${pid}/task`).some((thread) =>
      /[RD]/.test(statOf(`${pid}/task/${thread}`)?.[STATE] ?? ''),
    );
  return {
    cpuSeconds: sum(times) / CLOCK_TICKS_PER_SECOND,
    memoryBytes: resident > limitBytes && pids.length > 1 ? sum(pids.map(shared)) : resident,
    processes: stats.length,
    threads: sum(stats.map((stat) => Number(stat[THREADS]))),
    wantsCore: () => pids.some(isBusy),
  };
}

/**
 * For other systems than Linux. The function gives the last measurement, and never waits for the next.
 * A program that cannot be measured seems to use nothing, so the clock alone limits it.
 */
export function watchUsage(root: number): () => Usage {
  let last = { cpuSeconds: 0, memoryBytes: 0, processes: 0 };
  let hasRun = false;
  let dueMs = performance.now() + REMEASURE_MS;
  const measure = async (): Promise<void> => {
    dueMs = Infinity;
    const stats = await pidtree(root, { root: true })
      .then((pids) => pidusage(pids))
      .then((byPid) => Object.values(byPid).filter(Boolean))
      .catch(() => []);
    pidusage.clear();
    const cpuSeconds = sum(stats.map(({ ctime }) => ctime)) / 1000;
    const memoryBytes = sum(stats.map(({ memory }) => memory));
    hasRun = cpuSeconds > last.cpuSeconds;
    last = { cpuSeconds, memoryBytes, processes: stats.length };
    dueMs = performance.now() + REMEASURE_MS;
  };
  return () => {
    if (performance.now() >= dueMs) void measure();
    return { ...last, threads: 0, wantsCore: () => hasRun };
  };
}

/** Empty once the process has gone. */
function read(path: string): string {
  return unlessRefused(() => readFileSync(`/proc/${path}`, 'utf8')) ?? '';
}

function statOf(path: string): string[] | undefined {
  const text = read(`${path}/stat`);
  return text ? text.slice(text.lastIndexOf(')') + 2).split(' ') : undefined;
}

function bytesIn(path: string, field: string): number {
  return 1024 * Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(read(path))?.[1] ?? 0);
}

function numberedFolders(folder: string): number[] {
  return (unlessRefused(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** It may have ended already, or be somebody else's. */
function kill(pid: number): void {
  unlessRefused(() => process.kill(pid, 'SIGKILL'));
}
