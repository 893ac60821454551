/**
 * Ends a program together with every process that it started, when asked to and whenever `rgby`
 * itself ends. The program must be started `detached` where there are process groups, and with
 * its family's `mark` in its environment.
 */
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { unlessRefused } from '../conventions/system-error.ts';

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

const MARK_NAME = 'RGBY_JUDGE_RUN';
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

const living = new Set<ProcessFamily>();
let isListening = false;

export class ProcessFamily {
  /** Children inherit this, so it finds those that have left the program's process group. */
  readonly mark = { [MARK_NAME]: randomUUID() };
  #pid: number | undefined;

  constructor() {
    listenForTheEnd();
  }

  adopt(pid: number | undefined): void {
    this.#pid = pid;
    living.add(this);
  }

  end(): void {
    if (!living.delete(this) || this.#pid === undefined) return;
    if (HAS_PROCESS_GROUPS) kill(-this.#pid);
    else spawnSync('taskkill', ['/pid', `${this.#pid}`, '/t', '/f'], { stdio: 'ignore' });
    if (process.platform === 'linux') killMarked(`${MARK_NAME}=${this.mark[MARK_NAME]}`);
  }
}

/** The listeners stay for good: one that is taken away may lose a signal that has just come. */
function listenForTheEnd(): void {
  if (isListening) return;
  isListening = true;
  const endAll = (): void => living.forEach((family) => family.end());
  process.on('exit', endAll);
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => {
      endAll();
      process.kill(process.pid, signal);
    });
  }
}

/** A process may start another while the list is read, so it is read until it has none new. */
function killMarked(mark: string): void {
  const killed = new Set<number>();
  for (let before = -1; killed.size > before;) {
    before = killed.size;
    for (const pid of unlessRefused(() => readdirSync('/proc'))?.map(Number) ?? []) {
      if (Number.isNaN(pid) || killed.has(pid)) continue;
      if (!unlessRefused(() => readFileSync(`/proc/${pid}/environ`))?.includes(mark)) continue;
      kill(pid);
      killed.add(pid);
    }
  }
}

/** It may have ended already, or be somebody else's. */
function kill(pid: number): void {
  unlessRefused(() => process.kill(pid, 'SIGKILL'));
}
