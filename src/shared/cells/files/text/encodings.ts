/**
 * The encodings that files are read in. Released versions read exactly these, so none may go, and
 * none is to be added: on files this short, guessing among more misreads colour words.
 */

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Decodes UTF-8, or else GBK, or else Western European text. */
export function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    // GBK would join a no-break space after a digit and the next letter into one rare character.
    const isWestern = bytes.some((byte, at) => byte === 0xa0 && (at === 0 || bytes[at - 1] < 0x40));
    try {
      if (!isWestern) return new TextDecoder('gb18030', { fatal: true }).decode(bytes);
    } catch {
      // It is not GBK either.
    }
    return new TextDecoder('latin1').decode(bytes);
  }
}

/**
 * Which UTF-16 a file is in, if either. This must be known before the file can be cut at line ends.
 * Without a byte-order mark, it shows in the zero byte that it gives each ASCII character.
 */
export function utf16Of(start: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  if (!start.includes(0)) return undefined;
  const zeros = [0, 0];
  start.forEach((byte, at) => (zeros[at % 2] += byte === 0 ? 1 : 0));
  if (Math.max(...zeros) < start.length / 4) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}
