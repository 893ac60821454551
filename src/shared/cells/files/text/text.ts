/**
 * The reader's first stage: from a file's bytes to blocks of plain text. Outside comments a block is
 * UTF-8 without look-alikes, so the later stages know nothing of encodings.
 */
import { cutIntoBlocks, join, type ReadOptions, type TextSource } from './blocks.ts';
import { COMMENT, lineEnd, lineStart } from './lines.ts';
import { plainText } from './plain-text.ts';

export function* readText(source: TextSource, options: ReadOptions): Generator<Uint8Array> {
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

/** Comments are passed over, because one typed in another editor says nothing of the rows' encoding. */
function firstLineToDecode(block: Uint8Array): number | undefined {
  const words = new DataView(block.buffer, block.byteOffset, block.length);
  for (let at = skipAscii(words, 0); at < block.length; at = skipAscii(words, lineEnd(block, at))) {
    const start = lineStart(block, at);
    if (!COMMENT.test(plainText(block.subarray(start, at)))) return start;
  }
  return undefined;
}

function skipAscii(bytes: DataView, start: number): number {
  const end = bytes.byteLength;
  let at = start;
  while (at + 4 <= end && (bytes.getInt32(at, true) & 0x80808080) === 0) at += 4;
  while (at < end && bytes.getUint8(at) < 0x80) at++;
  return at;
}
