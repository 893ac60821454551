/**
 * Writes a file whole or not at all, by way of a draft beside it. A signal handler cannot run during
 * synchronous work, so the program has none while it computes, and Ctrl-C ends it at once. Only
 * here, while a draft exists, is there one.
 */
import * as fs from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { causeOf, systemCode } from './system-error.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function replaceFile(
  out: string,
  chunks: Iterable<string | Uint8Array>,
): Promise<void> {
  const path = followLinks(out);
  const draft = join(dirname(path), `.rgby-${process.pid}-${Date.now()}.tmp`);
  const stop = (signal: NodeJS.Signals): void => {
    fs.rmSync(draft, { force: true });
    stopListening();
    process.kill(process.pid, signal);
  };
  const stopListening = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    await writeDraft(draft, chunks, fs.statSync(path, { throwIfNoEntry: false })?.mode);
    putInPlace(draft, path);
  } finally {
    stopListening();
  }
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

async function writeDraft(
  draft: string,
  chunks: Iterable<string | Uint8Array>,
  mode?: number,
): Promise<void> {
  try {
    // Created synchronously, so that a handler cannot run just before the draft comes to exist.
    fs.writeFileSync(draft, '', { flag: 'wx', mode });
    await fs.promises.writeFile(draft, chunks, { flag: 'r+' });
    if (mode !== undefined) fs.chmodSync(draft, mode);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** A finished draft may have taken hours, so it is kept whatever happens here. */
function putInPlace(draft: string, path: string): void {
  try {
    fs.renameSync(draft, path);
  } catch (error) {
    const code = systemCode(error);
    if (code === undefined) throw error;
    // Windows replaces no file that is open, and reports that as a lack of permission.
    const seemsOpen = process.platform === 'win32' && code === 'EPERM';
    const cause = seemsOpen ? 'another program seems to have it open' : causeOf(code);
    const kept = keepBeside(draft, path);
    throw new InputError(`cannot replace ${path}: ${cause}. The results are in ${kept}`);
  }
}

/** Gives the draft a free name such as `answers-2.txt` if it can, and returns where it is. */
function keepBeside(draft: string, path: string): string {
  const { dir, name, ext } = parse(path);
  try {
    for (let copy = 2; ; copy++) {
      const spare = join(dir, `${name}-${copy}${ext}`);
      if (fs.lstatSync(spare, { throwIfNoEntry: false })) continue;
      fs.renameSync(draft, spare);
      return spare;
    }
  } catch {
    return draft;
  }
}
