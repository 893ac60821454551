/** Runs somebody's program once, within limits. No shell is involved, and no sandbox. */
import { execa } from 'execa';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { causeOf } from '../conventions/system-error.ts';
import { HAS_PROCESS_GROUPS, ProcessFamily } from './process-family.ts';

export interface Program {
  command: string[];
  /** Where it runs. The default is the current folder. */
  folder?: string;
  timeLimitSeconds: number;
}

interface Run {
  output: Uint8Array;
  /** The end of its standard error. */
  errorTail: string;
  seconds: number;
  /** Why its output does not count, with the words that go after "The program". */
  failure?: { verdict: 'crash' | 'time-out' | 'endless-output'; what: string };
}

export type Runner = (input: Uint8Array, maxOutputBytes: number) => Promise<Run>;

const ERROR_TAIL_BYTES = 2000;
/** How long to wait for the output of an ended program, which a stray child may hold open. */
const DRAIN_MS = 1000;
const CLOCK_INTERVAL_MS = 20;
const LONGEST_ATTENDED_MS = 200;

/** The runner throws an `InputError` if the program cannot be started. */
export function runnerOf(program: Program): Runner {
  return (input, maxOutputBytes) => runProgram(program, input, maxOutputBytes);
}

async function runProgram(
  { command: [file, ...words], folder, timeLimitSeconds }: Program,
  input: Uint8Array,
  maxOutputBytes: number,
): Promise<Run> {
  const family = new ProcessFamily();
  const startMs = performance.now();
  const child = execa(file, words, {
    cwd: folder,
    env: family.mark,
    detached: HAS_PROCESS_GROUPS,
    input,
    buffer: false,
    reject: false,
    cleanup: false,
  });
  family.adopt(child.pid);

  let failure: Run['failure'];
  const stop = (verdict: 'time-out' | 'endless-output', what: string): void => {
    failure ??= { verdict, what };
    family.end();
  };
  let timer = afterAttending(1000 * timeLimitSeconds, () =>
    stop('time-out', `was still running after ${timeLimitSeconds} s`),
  );

  const chunks: Buffer[] = [];
  let outputBytes = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    outputBytes += chunk.length;
    if (outputBytes <= maxOutputBytes) chunks.push(chunk);
    else stop('endless-output', `printed over ${Math.floor(maxOutputBytes / 1e6)} MB`);
  });
  let errorTail = Buffer.alloc(0);
  child.stderr.on('data', (chunk: Buffer) => {
    errorTail = Buffer.concat([errorTail, chunk]).subarray(-ERROR_TAIL_BYTES);
  });

  let seconds = 0;
  child.once('exit', () => {
    seconds = (performance.now() - startMs) / 1000;
    family.end();
    clearInterval(timer);
    timer = afterAttending(DRAIN_MS, () => child.stdio.forEach((stream) => stream.destroy()));
  });
  const { code, exitCode, signal } = await child;
  clearInterval(timer);
  family.end();

  if (child.pid === undefined) throw notStarted(file, code);
  if (signal !== undefined) failure ??= { verdict: 'crash', what: `was ended by ${signal}` };
  if (exitCode !== 0) failure ??= { verdict: 'crash', what: `ended with exit status ${exitCode}` };
  return { output: Buffer.concat(chunks), errorTail: errorTail.toString(), seconds, failure };
}

/**
 * Like `setTimeout`, but without the time in which this process is busy or suspended. A program may
 * be waiting for it then, to take its output, and must not time out for that.
 */
function afterAttending(delayMs: number, action: () => void): NodeJS.Timeout {
  let [leftMs, lastMs] = [delayMs, performance.now()];
  return setInterval(() => {
    const nowMs = performance.now();
    leftMs -= Math.min(nowMs - lastMs, LONGEST_ATTENDED_MS);
    lastMs = nowMs;
    if (leftMs <= 0) action();
  }, CLOCK_INTERVAL_MS);
}

function notStarted(file: string, code = 'EINVAL'): InputError {
  const cause = code === 'ENOENT' ? 'there is no such program' : causeOf(code);
  const advice =
    code === 'ENOENT' && /\s/.test(file)
      ? '. No shell is involved, so give the command as separate words, without quotes'
      : '';
  return new InputError(`cannot start ${quote(file)}: ${cause}${advice}`);
}
