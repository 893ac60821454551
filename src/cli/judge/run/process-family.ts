/**
 * A program with every process that it started: what they use, and their end, when asked for and
 * whenever `rgby` itself ends. The program must be started `detached` where there are process
 * groups, and with its family's `mark` in its environment.
 */
import { spawnSync, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { onExit } from 'signal-exit';
import { unlessRefused } from '../../conventions/system-error.ts';
import { LinuxProcesses, OtherProcesses, type Usage } from './usage.ts';

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';
export const IS_LINUX = process.platform === 'linux';

const MARK_NAME = 'RGBY_JUDGE_RUN';

export class ProcessFamily {
  /** Children inherit this, so it finds those that have left the program's process group. */
  readonly mark = { [MARK_NAME]: randomUUID() };
  readonly #processes = IS_LINUX ? new LinuxProcesses(this.mark[MARK_NAME]) : new OtherProcesses();
  /** Undefined unless the program has been started, and not yet ended. */
  #end: (() => void) | undefined;

  adopt(child: ChildProcess): void {
    const { pid } = child;
    if (pid === undefined) return;
    const stopWatching = onExit(() => this.end());
    this.#processes.root = pid;
    this.#end = () => {
      stopWatching();
      if (HAS_PROCESS_GROUPS) kill(-pid);
      else if (isRunning(child)) spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f']);
      child.kill('SIGKILL');
      this.#killStrays();
    };
  }

  /** Memory is measured with more care once it seems to be over `limitBytes`. */
  usage(limitBytes: number): Usage {
    return this.#processes.usage(limitBytes);
  }

  end(): void {
    this.#end?.();
    this.#end = undefined;
  }

  /** A process may start another while the list is read, so it is read until it has none new. */
  #killStrays(): void {
    if (!(this.#processes instanceof LinuxProcesses)) return;
    const killed = new Set<number>();
    for (let before = -1; killed.size > before;) {
      before = killed.size;
      for (const pid of this.#processes.members()) {
        kill(pid);
        killed.add(pid);
      }
    }
  }
}

function isRunning({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode === null && signalCode === null;
}

/** It may have ended already, or be somebody else's. */
function kill(pid: number): void {
  unlessRefused(() => process.kill(pid, 'SIGKILL'));
}
