import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { sessionLength } from '#shared/session/envelope.ts';
import { withStart, type Input } from './input.ts';

/**
 * A session's bytes, if its header is valid. It keeps one byte more than the header promises, so
 * that a file which is too long can be told from a whole one.
 */
export function readSessionBytes(input: Input): Uint8Array {
  const { name, sizeBytes, start, chunks } = withStart(input);
  const room = Math.min(sessionLength(name, start) + 1, sizeBytes || MAX_FILE_BYTES);
  const bytes = allocate(name, room);
  let length = 0;
  for (const chunk of chunks) {
    const part = chunk.subarray(0, room - length);
    bytes.set(part, length);
    length += part.length;
    if (length === room) break;
  }
  return bytes.subarray(0, length);
}

function allocate(name: string, length: number): Uint8Array {
  try {
    return new Uint8Array(length);
  } catch {
    throw new InputError(message('file.noMemory', name, Math.ceil(length / 2 ** 20)));
  }
}
