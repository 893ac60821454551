/**
 * The reader's first stage: from a file's bytes to blocks of plain text. Outside comments a block is
 * UTF-8 without look-alikes, so the later stages know nothing of encodings.
 */
import { cutIntoBlocks, join, type TextOptions, type TextSource } from './blocks.ts';
import { commentStart, lineEnd, lineStart } from './lines.ts';
import { plainText } from './plain-text.ts';

export function* readText(source: TextSource, options: TextOptions): Generator<Uint8Array> {
  for (const block of cutIntoBlocks(source, options)) {
    const start = firstLineToDecode(block);
    if (start === undefined) yield block;
    else
      yield join([
        block.subarray(0, start),
        new TextEncoder().encode(plainText(block.subarray(start))),
      ]);
  }
}

/**
 * Comments are passed over, because one typed in another editor says nothing of the rows' encoding.
 */
function firstLineToDecode(block: Uint8Array): number | undefined {
  const words = new DataView(block.buffer, block.byteOffset, block.length);
  for (let at = skipAscii(words, 0); at < block.length; at = skipAscii(words, lineEnd(block, at))) {
    const start = lineStart(block, at);
    if (commentStart(block, start, at) === at) return start;
  }
  return undefined;
}

/** Every byte of a file passes through here, so it takes sixteen at a time. */
function skipAscii(bytes: DataView, start: number): number {
  const end = bytes.byteLength;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const first = bytes.getInt32(at, true) | bytes.getInt32(at + 4, true);
    const second = bytes.getInt32(at + 8, true) | bytes.getInt32(at + 12, true);
    if (((first | second) & 0x80808080) !== 0) break;
  }
  while (at < end && bytes.getUint8(at) < 0x80) at++;
  return at;
}
