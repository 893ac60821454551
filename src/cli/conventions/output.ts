/** Where results go: to standard output, or to a file that appears whole or not at all. */
import * as fs from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { declareOutput, fileAt, fileBehind, isSameFile, windowsDevice } from './files.ts';
import { STDOUT, print } from './print.ts';
import { startProgress } from './progress.ts';
import { cannot, systemCause, systemCode, tryTo, unlessRefused } from './system.ts';

/** The path that stands for standard output. */
const STANDARD_OUTPUT = '-';

/** Ctrl-C waits for the current chunk, so do any long computing before this call. */
export async function writeOutput(text: Iterable<string>, out = STANDARD_OUTPUT): Promise<void> {
  const chunks = withProgress(text);
  try {
    const destination = destinationOf(out);
    if (destination === 'stdout') for (const chunk of chunks) print(chunk);
    else if (destination === 'device')
      await fs.promises.writeFile(windowsDevice(out) ?? out, chunks);
    else await replaceFile(out, chunks);
  } catch (error) {
    throw cannot('write', out, error);
  }
}

/** Refuses a file that cannot be written, or that is an input. Call it before a long run. */
export function checkWritable(out: string): void {
  if (out === STANDARD_OUTPUT || windowsDevice(out)) return;
  if (out === '') throw new InputError(message('output.unnamedFile'));
  const existing = tryTo('write', out, () => fileAt(out));
  if (existing?.isDirectory()) throw new InputError(message('output.isFolder', out));
  if (existing) declareOutput({ name: out, file: existing });
  tryTo('write', out, () => fs.accessSync(existing ? out : dirname(out), fs.constants.W_OK));
}

/** Makes a folder for results, with any above it. Call it before a long run. */
export function makeFolder(folder: string): void {
  if (folder === '') throw new InputError(message('output.unnamedFolder'));
  tryTo('writeTo', folder, () => {
    if (fileAt(folder)?.isDirectory() === false) {
      throw new InputError(message('output.isNoFolder', folder));
    }
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
  });
}

/**
 * Only an `old-file` may be replaced. A device or a named pipe must be written to, and so must
 * `/dev/stdout`, or a shell's `>>` would lose the old text.
 */
export function destinationOf(
  out = STANDARD_OUTPUT,
): 'stdout' | 'device' | 'old-file' | 'new-file' {
  if (out === STANDARD_OUTPUT) return 'stdout';
  if (windowsDevice(out)) return 'device';
  const file = fileAt(out);
  if (!file) return 'new-file';
  if (isSameFile(file, fileBehind(STDOUT))) return 'stdout';
  return file.isFile() ? 'old-file' : 'device';
}

function* withProgress(chunks: Iterable<string>): Generator<string> {
  const progress = startProgress(message('progress.writing'));
  let written = 0;
  for (const chunk of chunks) {
    progress.update(written, 0);
    yield chunk;
    written += chunk.length;
  }
  progress.finish();
}

/** Writes a draft beside the file, and then renames it. */
export async function replaceFile(
  out: string,
  chunks: Iterable<string | Uint8Array>,
): Promise<void> {
  const path = followLinks(out);
  const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
  const draft = join(dirname(path), `.rgby-${process.pid}-${Date.now()}.tmp`);
  const discard = (): void => fs.rmSync(draft, { force: true });
  // While a signal has a handler, Ctrl-C cannot stop synchronous code. So this one is brief.
  const stopWatching = onExit(discard);
  try {
    // Created synchronously, so that `discard` cannot run just before the draft comes to exist.
    fs.writeFileSync(draft, '', { flag: 'wx', mode });
    await fs.promises.writeFile(draft, chunks, { flag: 'r+' });
    if (mode !== undefined) fs.chmodSync(draft, mode);
  } catch (error) {
    discard();
    throw error;
  } finally {
    stopWatching();
  }
  putInPlace(draft, path);
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/** The results may have taken hours, so if the rename fails, they are kept under another name. */
function putInPlace(draft: string, path: string): void {
  try {
    fs.renameSync(draft, path);
  } catch (error) {
    // Windows replaces no file that is open, and reports that as a lack of permission.
    const seemsOpen = process.platform === 'win32' && systemCode(error) === 'EPERM';
    const cause = seemsOpen ? message('system.seemsOpen') : systemCause(error);
    const kept = unlessRefused(() => {
      const isTaken = (name: string): boolean => !!fs.lstatSync(name, { throwIfNoEntry: false });
      const spare = freeName(path, (name) => name === path || isTaken(name));
      fs.renameSync(draft, spare);
      return spare;
    });
    throw new InputError(message('output.notReplaced', path, cause, kept ?? draft));
  }
}

/** The first of `marks.csv`, `marks-2.csv`, `marks-3.csv` and so on that is not in use. */
export function freeName(wanted: string, isInUse: (path: string) => boolean): string {
  const { ext } = parse(wanted);
  const stem = wanted.slice(0, wanted.length - ext.length);
  let path = wanted;
  for (let copy = 2; isInUse(path); copy++) path = `${stem}-${copy}${ext}`;
  return path;
}
