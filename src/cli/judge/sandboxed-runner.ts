/** `judge --sandbox`: the current folder stands for a submission. */
import { homedir, tmpdir } from 'node:os';
import { isWithin } from '../conventions/file-identity.ts';
import { printWarning } from '../conventions/print.ts';
import { folderEntries } from './download/entries.ts';
import { unpack } from './download/unpack.ts';
import { Unmarkable } from './unmarkable.ts';
import type { Runner } from './run/run-program.ts';
import { openSandbox } from './run/sandbox.ts';
import { shareCommand } from './run/shared-command.ts';
import { locateToolchain } from './run/toolchain.ts';
import { Workspace, type Files, type Host } from './run/workspace.ts';

export async function sandboxedRunner(
  words: string[],
  host: Host,
  { hidden, scratch }: { hidden: string[]; scratch: string },
): Promise<Runner> {
  const files = await currentFiles(host, hidden);
  const place = { folder: '.', hidden, isCopied: files !== undefined };
  const { command, shared, toolchain } = shareCommand(words, locateToolchain(), place);
  const wayRound = 'To run the program with your own rights, leave out --sandbox';
  const sandbox = openSandbox(toolchain, { shown: shared, hidden, wayRound });
  const workspace = Workspace.of(
    files ?? new Map<string, Uint8Array>(),
    { ...host, toolchain, sandbox },
    scratch,
  );
  return workspace.runner({ command, folder: '' });
}

/** Undefined, with a warning, for a folder that holds far more than a program. */
async function currentFiles({ encoding }: Host, skipped: string[]): Promise<Files | undefined> {
  try {
    if ([homedir(), tmpdir()].some((folder) => isWithin(folder, '.'))) {
      throw new Unmarkable('too-large', 'It holds your home or temporary folder.');
    }
    const entries = folderEntries('.', { encoding, skipped, followsTop: false });
    const { files, remarks } = await unpack(entries, { encoding, opensZips: false });
    remarks.forEach(printWarning);
    return files;
  } catch (error) {
    if (!(error instanceof Unmarkable)) throw error;
    printWarning(
      `this folder is not copied, so the program sees only what the command names. ${error.message}`,
    );
    return undefined;
  }
}
