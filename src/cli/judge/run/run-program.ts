/** Runs somebody's program once, within limits, and without a shell. */
import { execFileSync, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { Socket } from 'node:net';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import { message } from '#messages/message.ts';
import { decodeText } from '#shared/decode-text.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { systemCode, tryTo, unlessRefused } from '../../conventions/system.ts';
import {
  MEGABYTE,
  Meter,
  SAMPLE_INTERVAL_MS,
  outOfMemory,
  type Limits,
  type RunFailure,
} from './meter.ts';
import { HAS_PROCESS_GROUPS, IS_LINUX, ProcessFamily } from './process-family.ts';
import { JAVA_NOTICE, hasSymptom, runtimeSettings } from './runtimes.ts';

/** What all runs on one machine have in common. */
export interface RunSettings {
  limits: Limits;
  /** The encoding of standard error. */
  encoding: string;
  /** Whether all scenes are small, so that starting quickly matters more than running quickly. */
  areRunsBrief?: boolean;
}

/** How to start a program. */
export interface Launch extends RunSettings {
  command: string[];
  /** Where it runs. The default is the current folder. */
  folder?: string;
  env: NodeJS.ProcessEnv;
  /** Whether a nonzero exit status is harmless, so that only a signal counts as a crash. */
  ignoresExitStatus?: boolean;
}

export interface Request {
  input: Uint8Array;
  maxOutputBytes: number;
  /** Asked with each sample. Once it returns true, the program is stopped. */
  isFinished?: (output: () => Buffer, seconds: number) => boolean;
}

export interface Run {
  output: Uint8Array;
  /** Its standard error, without the middle of a long one. */
  errorText: string;
  seconds: number;
  failure?: RunFailure;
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
export function runnerOf(launch: Launch): Runner {
  return (request) =>
    withTemporaryFolder((folder) =>
      run(launch, request, folder).catch((error: unknown) => {
        const code = systemCode(error);
        throw code === undefined ? error : notStarted(launch.command[0], code);
      }),
    );
}

async function run(launch: Launch, request: Request, scratch: string): Promise<Run> {
  const { limits, encoding } = launch;
  const family = new ProcessFamily();
  const { child, stdout, stderr } = start(launch, request.input, family, scratch);
  const meter = new Meter(limits);
  const closed = Promise.all([once(stdout, 'close'), once(stderr, 'close')]);

  let failure: RunFailure | undefined;
  let seconds: number | undefined;
  const stop = (cause: RunFailure): void => {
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
      const megabytes = Math.floor(request.maxOutputBytes / 1e6);
      stop({ verdict: 'endless-output', ending: { kind: 'output', megabytes } });
    }
  });
  const errors = startAndEnd(stderr);

  const sampling = setInterval(() => {
    const breach = meter.add(family.usage(limits.megabytes * MEGABYTE));
    if (breach) stop(breach);
    else if (request.isFinished?.(output, meter.seconds)) {
      seconds ??= outputSeconds;
      stop({ verdict: 'time-out', ending: { kind: 'lingering' } });
    }
  }, SAMPLE_INTERVAL_MS);

  await once(child, 'exit').finally(() => {
    clearInterval(sampling);
    family.end();
  });
  seconds ??= meter.seconds;
  await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of [stdout, stderr]) stream.destroy();

  const errorText = decodeText(errors(), encoding).replace(JAVA_NOTICE, '');
  failure ??= failureAtExit(child, errorText, launch);
  return { output: output(), errorText, seconds, failure };
}

/** The input is a file, as a shell would give it, so a program can ask for its size. */
function start(
  { command: [file, ...words], folder, env, limits, areRunsBrief }: Launch,
  input: Uint8Array,
  family: ProcessFamily,
  scratch: string,
): { child: ChildProcess; stdout: Readable; stderr: Readable } {
  fs.writeFileSync(join(scratch, 'input'), input);
  const stdin = fs.openSync(join(scratch, 'input'), 'r');
  const pipes = IS_LINUX ? namedPipes(scratch) : undefined;
  try {
    const child = spawn(file, words, {
      cwd: folder,
      env: { ...env, ...family.mark, ...runtimeSettings(env, limits.megabytes, areRunsBrief) },
      detached: HAS_PROCESS_GROUPS,
      stdio: [stdin, ...(pipes?.writeEnds ?? (['pipe', 'pipe'] as const))],
    });
    family.adopt(child);
    const [stdout, stderr] =
      pipes?.readers ?? [child.stdout, child.stderr].filter((each) => !!each);
    return { child, stdout, stderr };
  } finally {
    // The program has its own copies now, and a pipe ends only when all are closed.
    for (const descriptor of [stdin, ...(pipes?.writeEnds ?? [])]) fs.closeSync(descriptor);
  }
}

/** For standard output and error. Node would use sockets, which Linux cannot open as `/dev/stdout`. */
function namedPipes(folder: string): { readers: Readable[]; writeEnds: number[] } {
  const paths = ['output', 'error'].map((name) => join(folder, name));
  execFileSync('mkfifo', paths, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  const { O_RDONLY, O_NONBLOCK } = fs.constants;
  const readEnds = paths.map((path) => fs.openSync(path, O_RDONLY | O_NONBLOCK));
  const writeEnds = paths.map((path) => fs.openSync(path, 'w'));
  return { readers: readEnds.map((fd) => new Socket({ fd, writable: false })), writeEnds };
}

/** Collects what a stream gives, without the middle if it is long. */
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
  { limits, ignoresExitStatus }: Launch,
): RunFailure | undefined {
  if (exitCode === 0) return undefined;
  if (hasSymptom(errorText, 'out-of-memory')) return outOfMemory(limits);
  if (exitCode === null)
    return { verdict: 'crash', ending: { kind: 'signal', signal: `${signalCode}` } };
  const signal = Object.entries(constants.signals).find(
    ([, number]) => HAS_PROCESS_GROUPS && SIGNAL_STATUS + number === exitCode,
  )?.[0];
  if (ignoresExitStatus && !signal) return undefined;
  return { verdict: 'crash', ending: { kind: 'status', status: exitCode, signal } };
}

/** `code` is the operating system's, such as `ENOENT`. */
export function notStarted(file: string, code: string): InputError {
  const notFound = message(/\s/.test(file) ? 'program.inQuotes' : 'program.notFound');
  const cause = code === 'ENOENT' ? notFound : message('system.cause', code);
  return new InputError(message('program.cannotStart', quote(file), cause));
}

/** Calls `use` with a folder that only this user can enter, and removes it even after Ctrl-C. */
export async function withTemporaryFolder<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = tryTo('writeTo', tmpdir(), () => fs.mkdtempSync(join(tmpdir(), 'rgby-')));
  const stopWatching = onExit(() => remove(folder), { alwaysLast: true });
  try {
    return await use(folder);
  } finally {
    remove(folder);
    stopWatching();
  }
}

/** Windows holds on to a folder for a moment after a program in it has been killed. */
function remove(folder: string): void {
  const tryRemoving = (): void =>
    unlessRefused(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  tryRemoving();
  if (!fs.existsSync(folder)) return;
  // A program may have made a folder that cannot be written to.
  spawnSync('chmod', ['-R', 'u+rwx', folder]);
  tryRemoving();
}
