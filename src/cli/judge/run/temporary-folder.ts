import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { attempt, unlessRefused } from '../../conventions/system-error.ts';

/** Lends `work` a folder that only this user can enter, and removes it even after Ctrl-C. */
export async function withTemporaryFolder<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = attempt(`write to ${tmpdir()}`, () => mkdtempSync(join(tmpdir(), 'rgby-')));
  const stopWatching = onExit(() => remove(folder), { alwaysLast: true });
  try {
    return await work(folder);
  } finally {
    remove(folder);
    stopWatching();
  }
}

/** Windows holds on to a folder for a moment after a program in it has been killed. */
function remove(folder: string): void {
  const tryRemoving = (): void =>
    unlessRefused(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  tryRemoving();
  if (!existsSync(folder)) return;
  // A program may have made a folder that cannot be written to.
  spawnSync('chmod', ['-R', 'u+rwx', folder]);
  tryRemoving();
}
