/** Makes the private copy of a source file acceptable here, where it was so on its author's Windows. */
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { Files } from '../run/workspace.ts';
import { outlineOf } from './java-source.ts';
import { C_FILES, isSourceName } from './languages.ts';
import { sourceOf } from './source.ts';

const DECLARES_ENCODING = /^(.*\r?\n)?#.*coding[:=](?!\s*utf)/i;

export function mendSources(files: Files): void {
  const sources = [...files].filter(([path]) => isSourceName(path) || path.endsWith('.sh'));
  const names = sources.map(([path]) => posix.basename(path));
  for (const [path, content] of sources) {
    const bytes = Buffer.from(getBOMEncoding(content) ? legacyHookDecode(content) : content);
    files.delete(path);
    const proper = properPath(path, bytes);
    // Where that is taken, the file's own name serves as a folder for it.
    const free = files.has(proper) ? posix.join(path, posix.basename(proper)) : proper;
    files.set(free, Buffer.from(mended(path, bytes, names), 'latin1'));
  }
}

/** A character for each byte, so that whatever else the file holds stays as it is. */
function mended(path: string, bytes: Buffer, names: string[]): string {
  const text = bytes.toString('latin1');
  if (path.endsWith('.sh')) return text.replaceAll('\r\n', '\n');
  if (C_FILES.test(path)) {
    return text
      .replace(/\bvoid(?=\s+main\s*\()/, 'int')
      .replace(/(?<=#\s?include\s{0,9}")[^"\n]+/g, (included) => asSpelt(included, names));
  }
  const isRefused = /\.py$/i.test(path) && !isUtf8(bytes) && !DECLARES_ENCODING.test(text);
  return isRefused ? `# coding: gb18030\n${text}` : text;
}

/** Windows takes either slash, and either case. */
function asSpelt(included: string, names: string[]): string {
  return included.replaceAll('\\', '/').replace(/[^/]+$/, (name) => {
    const alike = names.find((each) => each.toLowerCase() === name.toLowerCase());
    return names.includes(name) ? name : (alike ?? name);
  });
}

/** A browser or an upload form may have made `Main (1).java` of it. */
function properPath(path: string, bytes: Buffer): string {
  const type = path.endsWith('.java') && outlineOf(sourceOf(path, bytes)).publicType;
  return type ? posix.join(path, `../${type}.java`) : path;
}
