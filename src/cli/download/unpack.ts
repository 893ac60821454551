/** Reads one student's files into memory, with the zips among them opened, and within limits. */
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { systemCause, systemCode } from '../conventions/system.ts';
import { MEGABYTE } from '../judge/run/meter.ts';
import type { Files } from '../judge/run/workspace.ts';
import { Unmarkable } from '../judge/unmarkable.ts';
import { decodePath, zipEntries, type Entry } from './entries.ts';

export interface Unpacked {
  files: Files;
  /** A sentence on each archive that could not be opened. */
  unopened: Message[];
  /** A sentence on anything else that was left out. */
  remarks: Message[];
}

export const ARCHIVE = /\.(zip|rar|7z|tar|t?gz|bz2|xz|zst)$/i;

/** Archives are only read, so they may be larger: they often hold a video. */
export const MOST_MEGABYTES = { files: 256, archives: 1024 };
const MOST_FILES = 20_000;
/** A large video or document is left out, since no program needs it. */
const DOCUMENT = /\.(mp4|mov|avi|mkv|wmv|flv|gif|pdf|docx?|pptx?)$/i;
const DEEPEST_ZIP = 4;
const DEEPEST_FOLDER = 50;
const LONGEST_NAME_BYTES = 240;

/**
 * Of two entries with one path, the first counts. A zip becomes a folder of the same name, unless
 * `opensZips` is false. Throws `Unmarkable`.
 */
export async function unpack(
  entries: Iterable<Entry>,
  { encoding, opensZips }: { encoding: string; opensZips: boolean },
): Promise<Unpacked> {
  const files: Files = new Map();
  const unopened: Message[] = [];
  const links = new Map<string, string>();
  const spend = createBudget();
  const isArchive = (path: string, { kind }: Entry): boolean =>
    opensZips && kind === 'file' && ARCHIVE.test(path);

  async function add(list: Iterable<Entry> | AsyncIterable<Entry>, zips: string[]): Promise<void> {
    // All are counted before any is read, so that too much is refused at once.
    const byPath = new Map<string, Entry>();
    for await (const entry of list) {
      const path = checkedPath(entry.path, zips.at(-1));
      const isLeftOut = DOCUMENT.test(path) && entry.bytes > MEGABYTE;
      spend(isArchive(path, entry) ? 'archives' : 'files', isLeftOut ? 0 : entry.bytes);
      if (!isLeftOut && !byPath.has(path)) byPath.set(path, entry);
    }
    for (const [path, entry] of byPath) {
      if (entry.kind === 'folder') files.set(`${path}/`, new Uint8Array());
      else if (isArchive(path, entry)) await open(path, entry, zips);
      else {
        const content = await entry.read().catch((error: unknown) => {
          if (zips.length > 0) throw error;
          throw new Unmarkable(
            'unreadable',
            message('unpack.unreadable', quote(path), reasonFor(error)),
          );
        });
        if (entry.kind === 'file') files.set(path, content);
        else links.set(path, decodePath(content, encoding));
      }
    }
  }

  async function open(path: string, entry: Entry, zips: string[]): Promise<void> {
    if (zips.length === DEEPEST_ZIP) throw tooLarge(message('unpack.zipsTooDeep', DEEPEST_ZIP));
    try {
      if (!/\.zip$/i.test(path)) throw new InputError(message('zip.otherKind'));
      await add(zipEntries(await entry.read(), encoding), [...zips, path]);
    } catch (error) {
      if (error instanceof Unmarkable) throw error;
      // Half of a program must not be marked as if it were the whole.
      for (const each of files.keys()) if (each.startsWith(`${path}/`)) files.delete(each);
      unopened.push(message('unpack.unopened', quote(path), reasonFor(error)));
    }
  }

  await add(entries, []);
  return { files, unopened, remarks: copyLinked(links, files, spend) };
}

/** Counts one file against the limits of a submission. */
type Spend = (kind: 'files' | 'archives', bytes: number) => void;

function createBudget(): Spend {
  const spent = { count: 0, files: 0, archives: 0 };
  return (kind, bytes) => {
    const most = MOST_MEGABYTES[kind];
    spent[kind] += bytes;
    if (spent[kind] > most * MEGABYTE) throw tooLarge(message('unpack.tooManyBytes', most, kind));
    if (++spent.count > MOST_FILES) throw tooLarge(message('unpack.tooManyFiles', MOST_FILES));
  };
}

/**
 * Makes each link a copy of its target, unless that is a folder above the link. Returns a remark on
 * the first link whose target is not among the files.
 */
function copyLinked(routes: Map<string, string>, files: Files, spend: Spend): Message[] {
  const remarks: Message[] = [];
  const real = [...files];
  for (const [link, route] of routes) {
    const isRelative = route !== '' && !posix.isAbsolute(route);
    const target = isRelative ? posix.join(link, '..', route.replaceAll('\\', '/')) : '..';
    const folder = `${target}/`;
    if (target === '.' || link.startsWith(folder)) continue;
    const found = real.filter(([path]) => path === target || path.startsWith(folder));
    if (found.length === 0) remarks[0] ??= message('unpack.linkLeadsOut', quote(link));
    for (const [path, content] of found) {
      spend('files', content.length);
      files.set(link + path.slice(target.length), content);
    }
  }
  return remarks;
}

function checkedPath(parts: string[], zip: string | undefined): string {
  if (parts.includes('..') || /^([a-z]:)?$/i.test(parts[0])) {
    const reason = message('unpack.pathLeadsOut', zip && quote(zip), quote(parts.join('/')));
    throw new Unmarkable('bad-archive', reason);
  }
  if (parts.length > DEEPEST_FOLDER)
    throw tooLarge(message('unpack.foldersTooDeep', DEEPEST_FOLDER));
  return posix.join(zip ?? '', ...parts.map(storableName));
}

/** A name that any file system takes. Different names stay different. */
export function storableName(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES && !name.includes('\0')) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 16);
  return `${hash}-${Array.from(name.replaceAll('\0', '')).slice(-40).join('')}`;
}

/** Why a file or a zip could not be read. */
export function reasonFor(error: unknown): Message {
  if (error instanceof InputError) return error.reason;
  if (systemCode(error)) return systemCause(error);
  // The zip library's errors have no codes.
  const text = error instanceof Error ? error.message : String(error);
  return /central directory/.test(text) ? message('zip.notZip') : message('zip.refused', text);
}

function tooLarge(reason: Message): Unmarkable {
  return new Unmarkable('too-large', reason);
}
