/** Where results go. */
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { fileAt, fileBehind, isSameFile } from './file-identity.ts';
import { STDOUT, print } from './print.ts';
import { startProgress } from './progress.ts';
import { declareOutput } from './protect-inputs.ts';
import { replaceFile } from './replace-file.ts';
import { asInputError } from './system-error.ts';
import { windowsDevice } from './windows-device.ts';

/** The path that stands for standard output. */
const STANDARD_OUTPUT = '-';

/**
 * Writes text to standard output, or to the file `out`, which appears whole or not at all.
 * Ctrl-C waits for the current chunk, so do any long work before this call.
 */
export async function writeOutput(text: Iterable<string>, out = STANDARD_OUTPUT): Promise<void> {
  const chunks = withProgress(text);
  try {
    if (isStandardOutput(out)) {
      for (const chunk of chunks) print(chunk);
    } else if (isDevice(out)) {
      await fs.promises.writeFile(windowsDevice(out) ?? out, chunks);
    } else {
      await replaceFile(out, chunks);
    }
  } catch (error) {
    throw asInputError(error, `write ${out}`);
  }
}

/** Refuses a file that cannot be written, or that is an input. Call it before any long work. */
export function checkWritable(out: string): void {
  if (out === STANDARD_OUTPUT || windowsDevice(out)) return;
  if (out === '') throw new InputError('the name of the file to write is empty');
  try {
    const existing = fileAt(out);
    if (existing?.isDirectory()) throw new InputError(`cannot write ${out}: it is a folder`);
    if (existing) declareOutput({ name: out, file: existing });
    fs.accessSync(existing ? out : dirname(out), fs.constants.W_OK);
  } catch (error) {
    throw asInputError(error, `write ${out}`);
  }
}

/** Makes a folder for results, with any above it. Call it before any long work. */
export function makeFolder(folder: string): void {
  if (folder === '') throw new InputError('the name of the folder to write to is empty');
  try {
    if (fileAt(folder)?.isDirectory() === false) {
      throw new InputError(`cannot write to ${folder}: it is not a folder`);
    }
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw asInputError(error, `write to ${folder}`);
  }
}

/** Also true of `/dev/stdout`. It must not be replaced, or a shell's `>>` would lose the old text. */
export function isStandardOutput(out: string): boolean {
  if (out === STANDARD_OUTPUT) return true;
  const file = windowsDevice(out) ? undefined : fileAt(out);
  return file !== undefined && isSameFile(file, fileBehind(STDOUT));
}

/** Whether results that go to `out` would take the place of a file. */
export function replacesFile(out: string): boolean {
  return !isStandardOutput(out) && !isDevice(out) && fileAt(out) !== undefined;
}

/** A device or a named pipe must be written to, not replaced. */
function isDevice(out: string): boolean {
  return windowsDevice(out) !== undefined || fileAt(out)?.isFile() === false;
}

function* withProgress(chunks: Iterable<string>): Generator<string> {
  const progress = startProgress('Writing');
  let written = 0;
  for (const chunk of chunks) {
    progress.update(written, 0);
    yield chunk;
    written += chunk.length;
  }
  progress.finish();
}
