/**
 * Where results go. A signal handler cannot run during synchronous work, so the program has none
 * while it computes, and Ctrl-C ends it at once. Only here, while a draft file exists, is there one.
 */
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { STDOUT, print } from './print.ts';
import { startProgress } from './progress.ts';
import { asInputError } from './system-error.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Writes text to standard output, or to the file `out`, which appears whole or not at all.
 * Ctrl-C waits for the current chunk, so do any long work before this call.
 */
export async function writeOutput(text: Iterable<string>, out?: string): Promise<void> {
  const chunks = withProgress(text);
  try {
    const existing = out === undefined ? undefined : fs.statSync(out, { throwIfNoEntry: false });
    if (out === undefined || out === '-' || (existing && isStandardOutput(existing))) {
      for (const chunk of chunks) print(chunk);
    } else if (!existing || existing.isFile()) {
      await replaceFile(followLinks(out), chunks, existing?.mode);
    } else {
      // A device or a named pipe must be written to, not replaced.
      await fs.promises.writeFile(out, chunks);
    }
  } catch (error) {
    throw asInputError(error, `write ${out ?? 'the results'}`);
  }
}

/** True of `/dev/stdout`. It must not be replaced, or a shell's `>>` would lose the old text. */
function isStandardOutput(file: fs.Stats): boolean {
  const { dev, ino } = fs.fstatSync(STDOUT);
  return ino !== 0 && file.ino === ino && file.dev === dev;
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

export function checkWritable(out: string): void {
  if (out === '-') return;
  if (out === '') throw new InputError('the name of the file to write is empty');
  try {
    const existing = fs.statSync(out, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError(`cannot write ${out}: it is a folder`);
    fs.accessSync(existing ? out : dirname(out), fs.constants.W_OK);
  } catch (error) {
    throw asInputError(error, `write ${out}`);
  }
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

async function replaceFile(path: string, chunks: Iterable<string>, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.rgby-${process.pid}-${Date.now()}.tmp`);
  const cleanUp = (): void => {
    fs.rmSync(draft, { force: true });
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    // Created synchronously, so that the handler cannot run just before the draft comes to exist.
    fs.writeFileSync(draft, '', { flag: 'wx', mode });
    await fs.promises.writeFile(draft, chunks, { flag: 'r+' });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    cleanUp();
  }
}
