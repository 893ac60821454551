/** What a folder or a zip holds, as one flat list. No link is followed, and nothing is read yet. */
import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { message } from '#messages/message.ts';
import { decodeText } from '#shared/decode-text.ts';
import { InputError } from '#shared/input-error.ts';
import { fileAt, isSameFile } from '../conventions/files.ts';
import { unlessRefused } from '../conventions/system.ts';

export interface Entry {
  /** The path's parts. In a zip it may be absolute, with an empty first part, or may have `..`. */
  path: string[];
  kind: 'file' | 'folder' | 'link';
  bytes: number;
  /** A file's content, or the path of a link's target from the link's folder. It may throw. */
  read: () => Promise<Buffer>;
}

/** What version control, macOS and Windows leave among people's files. */
const LITTER = /^(\.git|\.svn|__MACOSX|\.DS_Store|\._.*|desktop\.ini|Thumbs\.db)$/;

const UNICODE_PATH_FIELD = 0x7075;
const UTF8_FLAG = 0x800;
const MADE_ON_UNIX = 3;
const [KIND_BITS, LINK_KIND] = [0o170000, 0o120000];

/**
 * `skipped` are files and folders to leave out. With `followsTop`, links that lie directly in the
 * folder are followed, since the teacher made those and not a student.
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
        const readTarget = (): Promise<Buffer> => Promise.resolve(targetOf(place, folder));
        yield { path, kind: 'link', bytes: 0, read: readTarget };
      } else if (!stats || stats.isDirectory()) {
        // It cannot be listed. A made-up file in it fails when read, so only its student is affected.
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

/** Throws if it is no zip, or a damaged one. A zip on disk stays open until the process ends. */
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
      if (entry.isEncrypted()) throw new InputError(message('zip.password'));
      // The stream fails as soon as it passes the size that the entry states.
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new InputError(message('zip.damaged'));
      return content;
    };
    yield { path, kind, bytes: entry.uncompressedSize, read };
  }
}

/** A zip from Windows has its names in the system's own encoding, unless it says otherwise. */
function nameOf(entry: yauzl.Entry, encoding: string): string {
  // This field holds a version, a checksum, and then the name in UTF-8.
  const unicode = entry.extraFields.find(({ id }) => id === UNICODE_PATH_FIELD)?.data.subarray(5);
  if (unicode) return decodePath(unicode, encoding);
  const isUtf8Zip =
    (entry.generalPurposeBitFlag & UTF8_FLAG) !== 0 || entry.versionMadeBy >> 8 === MADE_ON_UNIX;
  return decodePath(entry.fileNameRaw, encoding, isUtf8Zip ? decodeName : decodeOrEscape);
}

export function decodePath(path: Buffer, encoding: string, decode = decodeName): string {
  const parts = path.toString('latin1').split('/');
  return parts.map((part) => decode(Buffer.from(part, 'latin1'), encoding)).join('/');
}

/** For a name that should be UTF-8. `encoding` counts only if it is not. */
export function decodeName(name: Buffer, encoding: string): string {
  return isUtf8(name) ? name.toString() : decodeOrEscape(name, encoding);
}

/** A name that `encoding` cannot read is escaped as in a URL, so that it stays unlike any other. */
function decodeOrEscape(name: Buffer, encoding: string): string {
  const text = decodeText(name, encoding);
  if (!text.includes('\ufffd')) return text;
  const escaped = (bytes: string): string =>
    Buffer.from(bytes, 'latin1').toString('hex').toUpperCase().replace(/../g, '%$&');
  // A character's second byte is escaped too, since it may look like a backslash.
  return name.toString('latin1').replace(/[\x80-\xff][\x40-\xff]?/g, escaped);
}

export function isEscapedName(name: string): boolean {
  return /%[89A-F][\dA-F]/.test(name);
}
