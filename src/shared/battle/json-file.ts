import { message } from '#messages/message.ts';
import { decodeText } from '#shared/decode-text.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_JSON_BYTES } from '#shared/limits.ts';

/** The value in a roster's or a shard's file, or an `InputError` that names the line. */
export function parseJsonFile(bytes: Uint8Array, fileName: string): unknown {
  if (bytes.length > MAX_JSON_BYTES) {
    throw new InputError(message('file.jsonTooLarge', fileName, MAX_JSON_BYTES));
  }
  const text = decodeText(bytes);
  if (text.trim() === '') throw new InputError(message('file.empty', fileName));
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const position = /position (\d+)/.exec(cause);
    const line = position ? text.slice(0, Number(position[1])).split('\n').length : undefined;
    const oneLine = cause.replace(/[\p{Cc}\s]+/gu, ' ');
    throw new InputError(message('file.notJson', fileName, line, oneLine));
  }
}
