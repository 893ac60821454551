/** Runs somebody's program once, within limits, and without a shell. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { causeOf, systemCode } from '../../conventions/system-error.ts';
import {
  MEGABYTE,
  Meter,
  SAMPLE_INTERVAL_MS,
  outOfMemory,
  type Failure,
  type Limits,
} from './meter.ts';
import { HAS_PROCESS_GROUPS, ProcessFamily } from './process-family.ts';
import { openStreams } from './standard-streams.ts';
import { withTemporaryFolder } from './temporary-folder.ts';

export interface Program {
  command: string[];
  /** Where it runs. The default is the current folder. */
  folder?: string;
  env: NodeJS.ProcessEnv;
  limits: Limits;
  /** Of its standard error. */
  encoding: string;
  areRunsBrief?: boolean;
  /** Whether only a signal makes a crash. */
  ignoresExitStatus?: boolean;
}

export interface Request {
  input: Uint8Array;
  maxOutputBytes: number;
  /** Asked with each sample. Once it says yes, the program is stopped as having lingered. */
  isFinished?: (output: () => Buffer, seconds: number) => boolean;
}

export interface Run {
  output: Uint8Array;
  /** Its standard error, without the middle of a long one. */
  errorText: string;
  seconds: number;
  failure?: Failure;
}

export type Runner = (request: Request) => Promise<Run>;

const ERROR_START_BYTES = 8000;
/** Enough for the 1,024 lines that follow Java's `StackOverflowError`. */
const ERROR_END_BYTES = 200_000;
/** How long to wait for the output of an ended program, which a stray child may hold open. */
const DRAIN_MS = 1000;
/** A shell and bubblewrap report a signal as this plus its number. */
const SIGNAL_STATUS = 128;

/** The runner throws an `InputError` if the program cannot be started. */
export function runnerOf(program: Program): Runner {
  return (request) =>
    withTemporaryFolder((folder) =>
      run(program, request, folder).catch((error: unknown) => {
        const code = systemCode(error);
        throw code === undefined ? error : notStarted(program.command[0], code);
      }),
    );
}

async function run(program: Program, request: Request, scratch: string): Promise<Run> {
  const { limits, encoding } = program;
  const family = new ProcessFamily();
  const { child, stdout, stderr } = start(program, request.input, family, scratch);
  const meter = new Meter(limits);
  const closed = Promise.all([once(stdout, 'close'), once(stderr, 'close')]);

  let failure: Failure | undefined;
  let seconds: number | undefined;
  const stop = (cause: Failure): void => {
    failure ??= cause;
    family.end();
  };

  let chunks: Buffer[] = [];
  let [outputBytes, outputSeconds] = [0, 0];
  const output = (): Buffer => (chunks = chunks.length === 1 ? chunks : [Buffer.concat(chunks)])[0];
  stdout.on('data', (chunk: Buffer) => {
    outputBytes += chunk.length;
    outputSeconds = meter.seconds;
    if (outputBytes <= request.maxOutputBytes) chunks.push(chunk);
    else {
      const what = `printed over ${Math.floor(request.maxOutputBytes / 1e6)} MB`;
      stop({ verdict: 'endless-output', what });
    }
  });
  const errors = startAndEnd(stderr);

  const sampling = setInterval(() => {
    const breach = meter.add(family.usage(limits.megabytes * MEGABYTE));
    if (breach) stop(breach);
    else if (request.isFinished?.(output, meter.seconds)) {
      seconds ??= outputSeconds;
      stop({ verdict: 'time-out', what: 'went on running after its answers' });
    }
  }, SAMPLE_INTERVAL_MS);

  await once(child, 'exit').finally(() => {
    clearInterval(sampling);
    family.end();
  });
  seconds ??= meter.seconds;
  await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of [stdout, stderr]) stream.destroy();

  const errorText = new TextDecoder(encoding).decode(errors()).replace(JAVA_NOTICE, '');
  failure ??= failureAtExit(child, errorText, program);
  return { output: output(), errorText, seconds, failure };
}

function start(
  program: Program,
  input: Uint8Array,
  family: ProcessFamily,
  scratch: string,
): { child: ChildProcess; stdout: Readable; stderr: Readable } {
  const {
    command: [file, ...words],
    folder,
    env,
  } = program;
  const { stdio, readers, release } = openStreams(input, scratch);
  try {
    const child = spawn(file, words, {
      cwd: folder,
      env: { ...env, ...family.mark, ...runtimeSettings(program) },
      detached: HAS_PROCESS_GROUPS,
      stdio,
    });
    family.adopt(child);
    const [stdout, stderr] = readers ?? [child.stdout, child.stderr].filter((each) => !!each);
    return { child, stdout, stderr };
  } finally {
    release();
  }
}

/** Java announces on standard error that it has taken these settings. */
const JAVA_NOTICE = /^Picked up _JAVA_OPTIONS: .*\s*/gm;

/**
 * Java would size its heap by the machine, and let garbage pile up past the limit. In a brief run
 * its second compiler takes a third of the time, and gains none. Python would hold back the
 * answers of a program that never ends.
 */
function runtimeSettings({ limits: { megabytes }, env, areRunsBrief }: Program): NodeJS.ProcessEnv {
  const heap = Math.max(Math.floor(0.85 * megabytes) - 80, 16);
  const compilers = areRunsBrief ? '-XX:TieredStopAtLevel=1' : '';
  return {
    _JAVA_OPTIONS: `-Xms${Math.min(heap, 64)}m -Xmx${heap}m ${compilers} ${env._JAVA_OPTIONS ?? ''}`,
    PYTHONUNBUFFERED: '1',
  };
}

function startAndEnd(stream: Readable): () => Buffer {
  let kept = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    kept = Buffer.concat([kept, chunk]);
    if (kept.length <= ERROR_START_BYTES + ERROR_END_BYTES) return;
    const [first, last] = [kept.subarray(0, ERROR_START_BYTES), kept.subarray(-ERROR_END_BYTES)];
    kept = Buffer.concat([first, Buffer.from('\n'), last]);
  });
  return () => kept;
}

function failureAtExit(
  { exitCode, signalCode }: ChildProcess,
  errorText: string,
  { limits, ignoresExitStatus }: Program,
): Failure | undefined {
  if (exitCode === 0) return undefined;
  if (errorText.includes('OutOfMemoryError: Java heap space')) return outOfMemory(limits);
  if (signalCode) return { verdict: 'crash', what: `was ended by ${signalCode}` };
  const signal = Object.entries(constants.signals).find(
    ([, number]) => HAS_PROCESS_GROUPS && SIGNAL_STATUS + number === exitCode,
  );
  if (ignoresExitStatus && !signal) return undefined;
  const meaning = signal ? `, which stands for ${signal[0]}` : '';
  return { verdict: 'crash', what: `ended with exit status ${exitCode}${meaning}` };
}

export function notStarted(file: string, code: string): InputError {
  const cause = code === 'ENOENT' ? 'there is no such program' : causeOf(code);
  const advice =
    code === 'ENOENT' && /\s/.test(file)
      ? '. No shell is involved, so give the command as separate words, without quotes'
      : '';
  return new InputError(`cannot start ${quote(file)}: ${cause}${advice}`);
}
