/** Makes the private copy of a source file acceptable here, where it was so on its author's Windows. */
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { Files } from '../run/workspace.ts';
import { outlineOf } from './java-source.ts';

const SOURCE = /\.(java|c|cc|cpp|cxx|h|hh|hpp|py|[cm]?js|sh)$/i;
const DECLARES_ENCODING = /^(.*\r?\n)?#.*coding[:=](?!\s*utf)/i;

export function mendSources(files: Files): void {
  for (const [path, content] of [...files].filter(([path]) => SOURCE.test(path))) {
    const bytes = Buffer.from(getBOMEncoding(content) ? legacyHookDecode(content) : content);
    files.delete(path);
    const proper = properPath(path, bytes);
    files.set(files.has(proper) ? path : proper, Buffer.from(mended(path, bytes), 'latin1'));
  }
}

/** A character for each byte, so that whatever else the file holds stays as it is. */
function mended(path: string, bytes: Buffer): string {
  const text = bytes.toString('latin1');
  if (/\.sh$/i.test(path)) return text.replaceAll('\r\n', '\n');
  if (/\.c\w*$/i.test(path)) return text.replace(/\bvoid(?=\s+main\s*\()/, 'int');
  const isRefused = /\.py$/i.test(path) && !isUtf8(bytes) && !DECLARES_ENCODING.test(text);
  return isRefused ? `# coding: gb18030\n${text}` : text;
}

/** A browser or an upload form may have made `Main (1).java` of it. */
function properPath(path: string, bytes: Buffer): string {
  const type = path.endsWith('.java') && outlineOf({ path, text: bytes.toString() }).publicType;
  return type ? posix.join(path, `../${type}.java`) : path;
}
