/** What a folder or a zip holds, as one flat list. No link is followed, and nothing is read yet. */
import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { fileAt, isSameFile } from '../../conventions/file-identity.ts';
import { unlessRefused } from '../../conventions/system-error.ts';

export interface Entry {
  /** Its parts. One from a zip may be absolute, with an empty first part, or may have `..`. */
  path: string[];
  kind: 'file' | 'folder' | 'link';
  bytes: number;
  /** A file's content, or the path of a link's target from the link's folder. It may throw. */
  read: () => Promise<Buffer>;
}

/** What version control, macOS and Windows leave among people's files. */
const LITTER = /^(\.git|\.svn|__MACOSX|\.DS_Store|\._.*|desktop\.ini|Thumbs\.db)$/;

const UNICODE_PATH_FIELD = 0x7075;
const [KIND_BITS, LINK_KIND] = [0o170000, 0o120000];

/**
 * `skipped` are files and folders to leave out. With `followsTop`, links that lie directly in the
 * folder are followed, since those are its owner's.
 */
export function* folderEntries(
  top: string,
  options: { encoding: string; skipped: string[]; followsTop: boolean },
): Generator<Entry> {
  const skipped = options.skipped.flatMap((path) => unlessRefused(() => fileAt(path)) ?? []);
  // Paths are bytes here, since a name that is not UTF-8 cannot be opened as text.
  function* walk(folder: Buffer, above: string[], names: Buffer[]): Generator<Entry> {
    for (const name of names.sort((a, b) => a.compare(b))) {
      const path = [...above, decodeName(name, options.encoding)];
      if (LITTER.test(path[above.length])) continue;
      const place = Buffer.concat([folder, Buffer.from(sep), name]);
      const read = (): Promise<Buffer> => fs.promises.readFile(place);
      const look = options.followsTop && above.length === 0 ? fs.statSync : fs.lstatSync;
      const stats = unlessRefused(() => look(place, { bigint: true }));
      if (stats && skipped.some((each) => isSameFile(each, stats))) continue;
      const inner = stats?.isDirectory() && unlessRefused(() => fs.readdirSync(place, 'buffer'));
      if (inner) {
        yield { path, kind: 'folder', bytes: 0, read };
        yield* walk(place, path, inner);
      } else if (stats?.isSymbolicLink()) {
        yield {
          path,
          kind: 'link',
          bytes: 0,
          read: () => Promise.resolve(targetOf(place, folder)),
        };
      } else if (!stats || stats.isDirectory()) {
        // Reading it gives the error, for its student alone.
        yield { path, kind: 'folder', bytes: 0, read };
        yield { path: [...path, '?'], kind: 'file', bytes: 0, read };
      } else if (stats.isFile()) {
        yield { path, kind: 'file', bytes: Number(stats.size), read };
      }
    }
  }
  yield* walk(Buffer.from(top), [], fs.readdirSync(top, 'buffer'));
}

/** Empty for a link that leads nowhere. */
function targetOf(link: Buffer, folder: Buffer): Buffer {
  const real = (path: Buffer): string => fs.realpathSync.native(path, 'latin1');
  return Buffer.from(unlessRefused(() => relative(real(folder), real(link))) ?? '', 'latin1');
}

/** A file stays open until the process ends. Throws if it is no zip, or a damaged one. */
export async function* zipEntries(
  source: string | Buffer,
  encoding: string,
): AsyncGenerator<Entry> {
  const options = { decodeStrings: false, autoClose: false };
  const zip = await (typeof source === 'string'
    ? yauzl.openPromise(source, options)
    : yauzl.fromBufferPromise(source, options));
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry, encoding);
    const path = name
      .replace(/[\\/]+$/, '')
      .split(/[\\/]+/)
      .filter((part) => part !== '.');
    if (path.join('') === '' || path.some((part) => LITTER.test(part))) continue;
    const isLink = ((entry.externalFileAttributes >>> 16) & KIND_BITS) === LINK_KIND;
    const kind = /[\\/]$/.test(name) ? 'folder' : isLink ? 'link' : 'file';
    const read = async (): Promise<Buffer> => {
      if (entry.isEncrypted()) throw new Error('it has a password');
      // The stream fails as soon as it passes the size that the entry states.
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error('it is damaged');
      return content;
    };
    yield { path, kind, bytes: entry.uncompressedSize, read };
  }
}

/** Windows archivers may add the name in Unicode, after a version and a checksum. */
function nameOf({ extraFields, fileNameRaw }: yauzl.Entry, encoding: string): string {
  const unicode = extraFields.find(({ id }) => id === UNICODE_PATH_FIELD)?.data.subarray(5);
  return decodePath(unicode ?? fileNameRaw, encoding);
}

export function decodePath(path: Buffer, encoding: string): string {
  const parts = path.toString('latin1').split('/');
  return parts.map((part) => decodeName(Buffer.from(part, 'latin1'), encoding)).join('/');
}

/**
 * `encoding` is for the names that are not UTF-8. One that it does not fit either is written as in a
 * URL, so that it stays unlike any other. A character's second byte may look like a backslash.
 */
export function decodeName(name: Buffer, encoding: string): string {
  if (isUtf8(name)) return name.toString();
  const text = new TextDecoder(encoding).decode(name);
  if (!text.includes('\ufffd')) return text;
  const escaped = (bytes: string): string =>
    Buffer.from(bytes, 'latin1').toString('hex').toUpperCase().replace(/../g, '%$&');
  return name.toString('latin1').replace(/[\x80-\xff][\x40-\xff]?/g, escaped);
}

export function isEscapedName(name: string): boolean {
  return /%[89A-F][\dA-F]/.test(name);
}
