/** What a program and its descendants are using at one moment. */
import { readFileSync, readdirSync } from 'node:fs';
import pidtree from 'pidtree';
import pidusage from 'pidusage';
import { unlessRefused } from '../../conventions/system-error.ts';

export interface Usage {
  cpuSeconds: number;
  memoryBytes: number;
  processes: number;
  threads: number;
  /** Whether a thread is running, or is waiting only for a core or the disk. */
  wantsCore: () => boolean;
}

/** Linux reports times in hundredths of a second on every machine. */
const CLOCK_TICKS_PER_SECOND = 100;

/** Elsewhere a measurement starts other programs, and may take a second. */
const REMEASURE_MS = 500;

/** Places in `/proc/PID/stat`, counted from the field after the program's name. */
const [STATE, PARENT, GROUP, FIRST_TIME, AFTER_TIMES, THREADS] = [0, 1, 2, 11, 15, 17];

/**
 * Linux tells more than the portable libraries ask it: the time of children that have ended, whose
 * an orphan is, and whether a program that gets no time wants any.
 */
export class LinuxProcesses {
  root = 0;
  readonly #mark: string;
  /** Whether each process is of the family. None is that was there before it. */
  #isMember = new Map(numberedFolders('/proc').map((pid) => [pid, false]));

  /** `mark` is a text in the environment of the family's processes. */
  constructor(mark: string) {
    this.#mark = mark;
  }

  members(): number[] {
    const [root, known] = [this.root, this.#isMember];
    const isMember = (pid: number): boolean => {
      if (known.has(pid)) return known.get(pid) === true;
      const stat = statOf(`${pid}`);
      if (!stat) return false;
      const isInGroup = pid === root || Number(stat[GROUP]) === root;
      return (
        isInGroup || isMember(Number(stat[PARENT])) || read(`${pid}/environ`).includes(this.#mark)
      );
    };
    this.#isMember = new Map(numberedFolders('/proc').map((pid) => [pid, isMember(pid)]));
    return [...this.#isMember.keys()].filter((pid) => this.#isMember.get(pid));
  }

  usage(limitBytes: number): Usage {
    const pids = this.members();
    const stats = pids.map((pid) => statOf(`${pid}`)).filter((stat) => stat !== undefined);
    const times = stats.flatMap((stat) => stat.slice(FIRST_TIME, AFTER_TIMES).map(Number));
    const resident = sum(pids.map((pid) => bytesIn(`${pid}/status`, 'VmRSS')));
    // This counts a page that forked processes share once, but it is slow to read.
    const shared = (pid: number): number =>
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
}

/**
 * Gives the last measurement, and never waits for the next. A program that cannot be measured
 * seems to use nothing, so the clock alone limits it.
 */
export class OtherProcesses {
  root = 0;
  #last: Usage = {
    cpuSeconds: 0,
    memoryBytes: 0,
    processes: 0,
    threads: 0,
    wantsCore: () => false,
  };
  #dueMs = performance.now() + REMEASURE_MS;

  usage(): Usage {
    if (performance.now() >= this.#dueMs) void this.#measure();
    return this.#last;
  }

  async #measure(): Promise<void> {
    this.#dueMs = Infinity;
    const stats = await pidtree(this.root, { root: true })
      .then((pids) => pidusage(pids))
      .then((byPid) => Object.values(byPid).filter(Boolean))
      .catch(() => []);
    pidusage.clear();
    const cpuSeconds = sum(stats.map(({ ctime }) => ctime)) / 1000;
    const hasWorked = cpuSeconds > this.#last.cpuSeconds;
    const memoryBytes = sum(stats.map(({ memory }) => memory));
    this.#last = {
      cpuSeconds,
      memoryBytes,
      processes: stats.length,
      threads: 0,
      wantsCore: () => hasWorked,
    };
    this.#dueMs = performance.now() + REMEASURE_MS;
  }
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
