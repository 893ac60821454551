import { InputError } from '#shared/input-error.ts';
import { MAX_JSON_BYTES } from '#shared/limits.ts';

/** Reads UTF-8, or the UTF-16 that a redirection in Windows PowerShell writes. */
export function parseJsonFile(bytes: Uint8Array, fileName: string): unknown {
  if (bytes.length > MAX_JSON_BYTES) {
    throw new InputError(`${fileName} is too large: the limit is ${MAX_JSON_BYTES} bytes`);
  }
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.trim() === '') throw new InputError(`${fileName} is empty`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const position = /position (\d+)/.exec(cause);
    const line = position ? `, line ${text.slice(0, Number(position[1])).split('\n').length}` : '';
    throw new InputError(`${fileName}${line}: not JSON (${cause.replace(/[\p{Cc}\s]+/gu, ' ')})`);
  }
}
