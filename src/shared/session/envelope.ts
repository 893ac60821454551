/**
 * The outside of a session file, which tells a whole one from one that is cut off, damaged or newer.
 *
 *   8 bytes of signature | u32 format version | u32 length of the body | u32 hash of the body | body
 */
import { message } from '#messages/message.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { hashBytes, hashInSteps } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { SIGNATURE, startsAsSession } from './signature.ts';

const FORMAT_VERSION = 2;

const VERSION_AT = 8;
const LENGTH_AT = 12;
const HASH_AT = 16;
const BODY_AT = 20;

/** Whether a file is to be opened, or refused, as a session: its bytes or its name say it is one. */
export function isMeantAsSession(fileName: string, bytes: Uint8Array): boolean {
  return startsAsSession(bytes) || /\.rgby$/i.test(fileName);
}

/** `writeBody` goes on where the header ends, so that a large body is copied only once. */
export function* seal(
  writeBody: (writer: ByteWriter) => void,
  version = FORMAT_VERSION,
): Steps<Uint8Array<ArrayBuffer>> {
  const writer = new ByteWriter();
  for (const byte of SIGNATURE) writer.u8(byte);
  writeBody(writer.u32(version).u32(0).u32(0));

  const file = yield* writer.finishInSteps();
  const header = new DataView(file.buffer);
  header.setUint32(LENGTH_AT, file.length - BODY_AT, true);
  header.setUint32(HASH_AT, yield* hashInSteps(file.subarray(BODY_AT)), true);
  return file;
}

/** Checks a session's header, for which its start is enough, and returns the length that it gives. */
export function sessionLength(fileName: string, start: Uint8Array): number {
  if (start.length === 0) throw new InputError(message('session.empty', fileName));
  if (!startsAsSession(start)) throw new InputError(message('session.notOne', fileName));
  if (start.length < BODY_AT) {
    throw new InputError(message('session.cutOffInHeader', fileName, start.length));
  }

  const reader = readerOf(fileName, start);
  for (const byte of SIGNATURE) reader.check(reader.u8() === byte, message('damage.signature'));
  const version = reader.u32();
  if (version > FORMAT_VERSION) {
    throw new InputError(message('session.newerFormat', fileName, version, FORMAT_VERSION));
  }
  reader.check(version > 0, message('damage.versionZero'));
  return BODY_AT + reader.u32();
}

/** Checks a file from the outside, and returns a reader that stands at its body. */
export function unseal(fileName: string, file: Uint8Array): ByteReader {
  const length = sessionLength(fileName, file);
  if (file.length > MAX_FILE_BYTES) throw new InputError(message('session.tooLarge', fileName));

  const reader = readerOf(fileName, file.subarray(HASH_AT));
  const isIntact = reader.u32() === hashBytes(file.subarray(BODY_AT));
  if (!isIntact && file.length < length) {
    throw new InputError(message('session.cutOff', fileName, file.length, length));
  }
  reader.check(isIntact && file.length === length, message('damage.checksum'));
  return reader;
}

/** The file must have been unsealed. */
export function formatVersionOf({ buffer, byteOffset }: Uint8Array): number {
  return new DataView(buffer, byteOffset).getUint32(VERSION_AT, true);
}

export function readerOf(fileName: string, bytes: Uint8Array): ByteReader {
  return new ByteReader(bytes, message('common.verbatim', fileName));
}
