/** Reading the files that a command is given, a chunk at a time. */
import { closeSync, openSync, readSync } from 'node:fs';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { declareInput, fileBehind, windowsDevice } from './files.ts';
import { STDIN, isTerminal, printNote } from './print.ts';
import { cannot, sleep, systemCode, tryTo } from './system.ts';

const CHUNK_BYTES = 2 ** 20;
const EMPTY_PIPE_WAIT_MS = 1;

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';

/** A file that is read a chunk at a time, once. */
export interface Input {
  /** What messages call it. */
  name: string;
  /** 0 for a pipe, whose length is not known. */
  sizeBytes: number;
  chunks: Generator<Uint8Array, undefined>;
}

export function openInput(path: string, maxBytes = MAX_FILE_BYTES): Input {
  const isStandard = path === STANDARD_INPUT;
  const name = isStandard ? say('file.standardInput') : path;
  if (isStandard && isTerminal(STDIN)) {
    printNote(message('file.typeHere', process.platform === 'win32'));
  }
  return tryTo('read', name, () => {
    const descriptor = isStandard ? STDIN : openSync(windowsDevice(path) ?? path, 'r');
    const file = fileBehind(descriptor);
    declareInput({ name, file });
    const sizeBytes = Number(file.size);
    checkSize(name, sizeBytes, maxBytes);
    return { name, sizeBytes, chunks: readChunks(descriptor, name, maxBytes) };
  });
}

/** The whole of a small file, or an `InputError` that says why not. */
export function readInput(path: string, maxBytes: number): Buffer {
  return Buffer.concat([...openInput(path, maxBytes).chunks]);
}

/** Runs a reader, which may refuse the file early, and keeps all the chunks that it took. */
export function readAndKeep<Result>(
  { name, chunks }: Input,
  read: (chunks: Iterable<Uint8Array>, options: { name: string }) => Result,
): Result & { bytes: Buffer } {
  const taken: Uint8Array[] = [];
  function* keepEach(): Generator<Uint8Array> {
    for (const chunk of chunks) {
      taken.push(chunk);
      yield chunk;
    }
  }
  return { ...read(keepEach(), { name }), bytes: Buffer.concat(taken) };
}

/** Reads the first chunk ahead, so that a file can be judged by it. `chunks` still begins with it. */
export function withStart(input: Input): Input & { start: Uint8Array } {
  const start = input.chunks.next().value ?? new Uint8Array(0);
  function* chunks(): Input['chunks'] {
    yield start;
    yield* input.chunks;
  }
  return { ...input, start, chunks: chunks() };
}

/** A file that is not an input of the command. Reading ends when the caller stops. */
export function* peekAt(path: string, action: 'read' | 'inspect' = 'read'): Input['chunks'] {
  const descriptor = tryTo(action, path, () => openSync(path, 'r'));
  yield* readChunks(descriptor, path, Infinity);
}

function* readChunks(descriptor: number, name: string, maxBytes: number): Input['chunks'] {
  let totalBytes = 0;
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
      const length = fill(descriptor, chunk);
      totalBytes += length;
      checkSize(name, totalBytes, maxBytes);
      yield new Uint8Array(chunk.buffer, 0, length);
      if (length < CHUNK_BYTES) return;
    }
  } catch (error) {
    throw cannot('read', name, error);
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

/** Reads until the chunk is full or the file ends, and returns how many bytes that was. */
function fill(descriptor: number, chunk: Uint8Array): number {
  let length = 0;
  while (length < chunk.length) {
    try {
      const count = readSync(descriptor, chunk, length, chunk.length - length, null);
      if (count === 0) break;
      length += count;
    } catch (error) {
      if (systemCode(error) === 'EOF') break;
      if (systemCode(error) !== 'EAGAIN') throw error;
      sleep(EMPTY_PIPE_WAIT_MS);
    }
  }
  return length;
}

function checkSize(name: string, sizeBytes: number, maxBytes: number): void {
  if (sizeBytes > maxBytes) throw new InputError(message('file.tooLarge', name, maxBytes));
}
