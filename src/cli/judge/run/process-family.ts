/**
 * A program with every process that it started: what they use, and their end, when asked for and
 * whenever `rgby` itself ends. The program must be started `detached` where there are process
 * groups, and with its family's `mark` in its environment.
 */
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { onExit } from 'signal-exit';
import { unlessRefused } from '../../conventions/system-error.ts';
import { LinuxProcesses, portableUsage, type Usage } from './usage.ts';

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';
export const IS_LINUX = process.platform === 'linux';

const MARK_NAME = 'RGBY_JUDGE_RUN';

export class ProcessFamily {
  /** Children inherit this, so it finds those that have left the program's process group. */
  readonly mark = { [MARK_NAME]: randomUUID() };
  readonly #linux = IS_LINUX ? new LinuxProcesses(this.mark[MARK_NAME]) : undefined;
  #pid = 0;
  /** Undefined unless the program is running. */
  #stopWatching: (() => void) | undefined;

  adopt(pid: number): void {
    this.#pid = pid;
    this.#stopWatching = onExit(() => this.end());
  }

  /** Memory is measured with more care once it seems to be over `limitBytes`. */
  async usage(limitBytes: number): Promise<Usage> {
    return this.#linux?.usage(this.#pid, limitBytes) ?? portableUsage(this.#pid);
  }

  end(): void {
    if (!this.#stopWatching) return;
    this.#stopWatching();
    this.#stopWatching = undefined;
    if (HAS_PROCESS_GROUPS) kill(-this.#pid);
    else spawnSync('taskkill', ['/pid', `${this.#pid}`, '/t', '/f'], { stdio: 'ignore' });
    // A process may start another while the list is read, so it is read until it has none new.
    const killed = new Set<number>();
    for (let before = -1; killed.size > before;) {
      before = killed.size;
      for (const pid of this.#linux?.members(this.#pid) ?? []) {
        kill(pid);
        killed.add(pid);
      }
    }
  }
}

/** It may have ended already, or be somebody else's. */
function kill(pid: number): void {
  unlessRefused(() => process.kill(pid, 'SIGKILL'));
}
