/**
 * The content of a link, as it stands after the `#`:
 *
 *     v1.<length in bytes>.<XXH32 in hexadecimal>.<DEFLATE, in base64url>
 */
import { deflateSync, inflateSync } from 'fflate';
import { message } from '#messages/message.ts';
import { hashBytes } from './hash.ts';
import { InputError } from './input-error.ts';
import { MAX_LINK_CHARACTERS, MAX_LINK_CONTENT_BYTES } from './limits.ts';

const VERSION = 1;

export function packLinkContent(content: Uint8Array): string {
  if (content.length > MAX_LINK_CONTENT_BYTES) throw new InputError(message('link.worldTooLarge'));
  const data = toBase64Url(deflateSync(content, { level: 9 }));
  const packed = `v${VERSION}.${content.length}.${hashBytes(content).toString(16)}.${data}`;
  if (packed.length > MAX_LINK_CHARACTERS) throw new InputError(message('link.worldTooLarge'));
  return packed;
}

export function unpackLinkContent(packed: string): Uint8Array<ArrayBuffer> {
  if (Number(/^v(\d+)\./.exec(packed)?.[1]) > VERSION) {
    throw new InputError(message('link.newer'));
  }
  const parts = /^v1\.(\d+)\.([\da-f]{1,8})\.([\w-]+)$/.exec(packed);
  if (!parts) throw new InputError(message('link.damaged'));
  const [, length, hash, data] = parts;
  if (packed.length > MAX_LINK_CHARACTERS || Number(length) > MAX_LINK_CONTENT_BYTES) {
    throw new InputError(message('link.contentTooLarge'));
  }

  // Inflating into a given buffer drops what does not fit, so a false length cannot exhaust memory.
  const content = new Uint8Array(Number(length));
  try {
    inflateSync(fromBase64Url(data), { out: content });
  } catch {
    throw new InputError(message('link.damaged'));
  }
  if (hashBytes(content) !== parseInt(hash, 16)) throw new InputError(message('link.damaged'));
  return content;
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
