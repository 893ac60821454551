/** A section of a session file: its unpacked length, then its bytes, deflated if they are fewer. */
import { Inflate, deflateSync } from 'fflate';
import { message } from '#messages/message.ts';
import type { ByteReader, ByteWriter } from '#shared/bytes.ts';

/** No deflated section unpacks to more than this, so a small file cannot claim much memory. */
export const MAX_DEFLATED_BYTES = 2 ** 22;

/** A piece this long inflates to a megabyte at most. */
const PIECE_BYTES = 1024;

/** Bytes, or a writer that holds them and has not yet copied them. */
export type SectionContent = Uint8Array | ByteWriter;

export function writeSection(
  writer: ByteWriter,
  content: SectionContent,
  deflateUpTo: number,
): void {
  writer.u32(content.byteLength).column(content.byteLength > deflateUpTo ? content : pack(content));
}

function pack(content: SectionContent): Uint8Array {
  const bytes = content instanceof Uint8Array ? content : content.finish();
  const deflated = deflateSync(bytes);
  return deflated.length < bytes.length ? deflated : bytes;
}

export function readSection(reader: ByteReader): Uint8Array {
  const length = reader.u32();
  const packed = reader.column(Uint8Array, length);
  if (packed.length === length) return packed;

  reader.check(length <= MAX_DEFLATED_BYTES, message('damage.sectionTooLarge', length));
  const bytes = inflateExactly(packed, length);
  if (!bytes) throw reader.damaged(message('damage.sectionSize'));
  return bytes;
}

function inflateExactly(packed: Uint8Array, length: number): Uint8Array | null {
  const bytes = new Uint8Array(length);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    // This throws once the output is full, which ends a stream that would go on and on.
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let offset = 0; offset < packed.length; offset += PIECE_BYTES) {
      const end = offset + PIECE_BYTES;
      inflater.push(packed.subarray(offset, end), end >= packed.length);
    }
  } catch {
    return null;
  }
  return filled === length ? bytes : null;
}
