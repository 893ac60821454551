/** Reads one student's files into memory, with the zips among them opened, and within limits. */
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { quote } from '#shared/quote.ts';
import { causeOf, systemCode } from '../../conventions/system-error.ts';
import { MEGABYTE } from '../run/meter.ts';
import type { Files } from '../run/workspace.ts';
import { Unmarkable } from '../unmarkable.ts';
import { decodePath, zipEntries, type Entry } from './entries.ts';

export interface Work {
  files: Files;
  /** A sentence on each archive that could not be opened. */
  unopened: string[];
  /** A sentence on anything else that was left out. */
  remarks: string[];
}

export const ARCHIVE = /\.(zip|rar|7z|tar|t?gz|bz2|xz|zst)$/i;

/** Archives are only read, so they may be larger: they often hold a video. */
export const MOST_MEGABYTES = { files: 256, archives: 1024 };
const MOST_FILES = 20_000;
/** A large one is left out, since no program needs it. */
const FOR_PEOPLE = /\.(mp4|mov|avi|mkv|wmv|flv|gif|pdf|docx?|pptx?)$/i;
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
): Promise<Work> {
  const work: Work = { files: new Map(), unopened: [], remarks: [] };
  const links = new Map<string, string>();
  const budget = new Budget();
  const isArchive = (path: string, { kind }: Entry): boolean =>
    opensZips && kind === 'file' && ARCHIVE.test(path);

  async function add(list: Iterable<Entry> | AsyncIterable<Entry>, zips: string[]): Promise<void> {
    // All are counted before any is read, so that too much is refused at once.
    const byPath = new Map<string, Entry>();
    for await (const entry of list) {
      const path = checkedPath(entry.path, zips.at(-1));
      const isLeftOut = FOR_PEOPLE.test(path) && entry.bytes > MEGABYTE;
      budget.spend(isArchive(path, entry) ? 'archives' : 'files', isLeftOut ? 0 : entry.bytes);
      if (!isLeftOut && !byPath.has(path)) byPath.set(path, entry);
    }
    for (const [path, entry] of byPath) {
      if (entry.kind === 'folder') work.files.set(`${path}/`, new Uint8Array());
      else if (isArchive(path, entry)) await open(path, entry, zips);
      else {
        const content = await entry.read().catch((error: unknown) => {
          if (zips.length > 0) throw error;
          throw new Unmarkable('unreadable', `${quote(path)} cannot be read: ${reasonFor(error)}.`);
        });
        if (entry.kind === 'file') work.files.set(path, content);
        else links.set(path, decodePath(content, encoding));
      }
    }
  }

  async function open(path: string, entry: Entry, zips: string[]): Promise<void> {
    if (zips.length === DEEPEST_ZIP) throw tooLarge(`has zips over ${DEEPEST_ZIP} deep`);
    try {
      if (!/\.zip$/i.test(path)) throw new Error('only zips are opened');
      await add(zipEntries(await entry.read(), encoding), [...zips, path]);
    } catch (error) {
      if (error instanceof Unmarkable) throw error;
      // Half of a program must not be marked as if it were the whole.
      for (const each of work.files.keys())
        if (each.startsWith(`${path}/`)) work.files.delete(each);
      work.unopened.push(`The archive ${quote(path)} cannot be opened: ${reasonFor(error)}.`);
    }
  }

  await add(entries, []);
  copyLinked(links, work, budget);
  return work;
}

class Budget {
  #count = 0;
  readonly #bytes = { files: 0, archives: 0 };

  spend(kind: 'files' | 'archives', bytes: number): void {
    const most = MOST_MEGABYTES[kind];
    this.#bytes[kind] += bytes;
    if (this.#bytes[kind] > most * MEGABYTE) throw tooLarge(`has over ${most} MB of ${kind}`);
    if (++this.#count > MOST_FILES) throw tooLarge(`has over ${MOST_FILES} files`);
  }
}

/** A link becomes a copy of what it leads to, if that is among the files and not around it. */
function copyLinked(routes: Map<string, string>, { files, remarks }: Work, budget: Budget): void {
  const real = [...files];
  for (const [link, route] of routes) {
    const isRelative = route !== '' && !posix.isAbsolute(route);
    const target = isRelative ? posix.join(link, '..', route.replaceAll('\\', '/')) : '..';
    const folder = `${target}/`;
    if (target === '.' || link.startsWith(folder)) continue;
    const found = real.filter(([path]) => path === target || path.startsWith(folder));
    if (found.length === 0) {
      remarks[0] ??= `The link ${quote(link)} leads out of the submission, and is not followed.`;
    }
    for (const [path, content] of found) {
      budget.spend('files', content.length);
      files.set(link + path.slice(target.length), content);
    }
  }
}

function checkedPath(parts: string[], zip: string | undefined): string {
  if (parts.includes('..') || /^([a-z]:)?$/i.test(parts[0])) {
    const where = zip === undefined ? 'The download' : `The archive ${quote(zip)}`;
    throw new Unmarkable(
      'bad-archive',
      `${where} names a path outside itself, ${quote(parts.join('/'))}.`,
    );
  }
  if (parts.length > DEEPEST_FOLDER) throw tooLarge(`has folders over ${DEEPEST_FOLDER} deep`);
  return posix.join(zip ?? '', ...parts.map(storableName));
}

/** A name that a file system takes, and that differs wherever the given one does. */
export function storableName(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES && !name.includes('\0')) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 16);
  return `${hash}-${Array.from(name.replaceAll('\0', '')).slice(-40).join('')}`;
}

export function reasonFor(error: unknown): string {
  const code = systemCode(error);
  if (code !== undefined) return causeOf(code);
  const message = error instanceof Error ? error.message : String(error);
  return /central directory/.test(message) ? 'it is not a zip, or it is cut short' : message;
}

function tooLarge(what: string): Unmarkable {
  return new Unmarkable('too-large', `The submission ${what}.`);
}
