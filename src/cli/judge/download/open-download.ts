/** Sorts the files of a download by student. */
import { statSync } from 'node:fs';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { attempt } from '../../conventions/system-error.ts';
import { folderEntries, zipEntries, type Entry } from './entries.ts';
import { LAYOUTS, type Claim, type Layout, type Person } from './layouts.ts';
import { ARCHIVE, reasonFor } from './unpack.ts';

export interface Submission extends Person {
  /** Of the latest attempt, the newest first, with paths from the top of the student's work. */
  entries: Entry[];
}

export interface Download {
  system: string;
  submissions: Submission[];
  /** What belongs to nobody. A grade sheet would be among it. */
  loose: Entry[];
}

interface Options {
  encoding: string;
  /** The command's own files and folders, which may lie in the download. */
  skipped: string[];
  isSource: (name: string) => boolean;
  /** Whether a source file with no folder around it is somebody's submission, as an archive is. */
  takesLooseSources: boolean;
}

/** `path` is a zip or a folder. */
export async function openDownload(path: string, options: Options): Promise<Download> {
  const isZip = !attempt(`read ${path}`, () => statSync(path)).isDirectory();
  const list = isZip
    ? zipEntries(path, options.encoding)
    : folderEntries(path, { ...options, followsTop: true });
  const entries: Entry[] = [];
  try {
    for await (const entry of list) entries.push(entry);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonFor(error)}`);
  }
  const [layout, level] = findLayout(entries, options, isZip);
  const submissions = await submissionsIn(level, layout, options.encoding);
  if (submissions.length === 0) {
    const advice = 'Give the download as it came, or a folder with a sub-folder for each';
    throw new InputError(`${path} has no submissions. ${advice}`);
  }
  const twice = submissions.find(({ id }, at) => submissions[at - 1]?.id === id);
  if (twice)
    throw new InputError(`${path} has ${quote(twice.id)} twice. Is it of two assignments?`);
  const loose = level.filter((entry) => !layout.claim(pathOf(entry)));
  return { system: layout.system, submissions, loose };
}

function plainFolders({ isSource, takesLooseSources }: Options): Layout {
  return {
    system: 'plain folders',
    claim(path) {
      const [top, ...rest] = path.split('/');
      if (rest.length > 0) return { id: top, name: top, own: rest.join('/') };
      const name = top.replace(/(\.tar)?\.\w+$/, '');
      const isWork = ARCHIVE.test(top) || (takesLooseSources && isSource(top));
      return isWork ? { id: name, name, own: top } : undefined;
    },
  };
}

/** The layout, and the entries at its level, since a download may be wrapped in folders. */
function findLayout(entries: Entry[], options: Options, isZip: boolean): [Layout, Entry[]] {
  const plain = plainFolders(options);
  const topsOf = (level: Entry[]): string[] =>
    topNames(level.filter((entry) => plain.claim(pathOf(entry))));
  const systemOf = (level: Entry[], tops = topsOf(level)): Layout | undefined =>
    LAYOUTS.find((layout) => fits(layout, level, tops));

  const outermost = entries.filter(isVisible);
  let level = outermost;
  let tops = topsOf(level);
  let system = systemOf(level, tops);
  while (!system && tops.length === 1) {
    level = inside(level, tops[0]);
    tops = topsOf(level);
    system = systemOf(level, tops);
  }
  if (system) return [system, level];
  const isSection = (top: string): boolean =>
    ![undefined, 'Canvas'].includes(systemOf(inside(level, top))?.system);
  if (tops.length > 0 && tops.every(isSection)) {
    throw new InputError(`${quote(tops[0])} is a download of its own. Mark each such folder apart`);
  }
  return [plain, looksLikeClass(level, options, isZip ? 2 : 3) ? level : outermost];
}

/** As against the project of a class's only student. */
function looksLikeClass(level: Entry[], { isSource }: Options, fewest: number): boolean {
  const programs = level.filter(({ path }) =>
    path.some((name) => isSource(name) || ARCHIVE.test(name)),
  );
  const tops = topNames(programs);
  return tops.length >= fewest && !tops.some((name) => name === 'src' || isSource(name));
}

/** It must explain most of what could be somebody's work, and give no id to two names. */
function fits({ claim, isGenuine }: Layout, level: Entry[], tops: string[]): boolean {
  const claims = level.flatMap((entry) => claim(pathOf(entry)) ?? []);
  const names = new Map(claims.map(({ id, name }) => [id, name]));
  const claimed = topNames(level.filter((entry) => claim(pathOf(entry))));
  const others = tops.filter((name) => !claimed.includes(name));
  return (
    claimed.length > others.length &&
    claims.every(({ id, name }) => names.get(id) === name) &&
    isGenuine?.(level.map(pathOf), claims) !== false
  );
}

async function submissionsIn(
  level: Entry[],
  layout: Layout,
  encoding: string,
): Promise<Submission[]> {
  const byId = new Map<string, (Claim & { entry: Entry })[]>();
  for (const entry of level) {
    const claim = layout.claim(pathOf(entry));
    if (claim && !byId.has(claim.id)) byId.set(claim.id, []);
    if (claim) byId.get(claim.id)?.push({ ...claim, entry });
  }
  const submissions: Submission[] = [];
  for (const [id, claims] of byId) {
    const work = claims.filter(({ own }) => own !== '');
    const attempts = work.map((each) => each.attempt).sort();
    const taken = new Set<string>();
    const entries = work
      .filter((each) => each.attempt === attempts.at(-1))
      .sort((a, b) => (b.upload ?? 0) - (a.upload ?? 0))
      .map(({ entry, own, numbered = own }) => {
        const path = taken.has(own) ? numbered : own;
        taken.add(path);
        return { ...entry, path: path.replace(/\/$/, '').split('/') };
      });
    const others = claims.filter(({ own }) => own === '').map(({ entry }) => entry);
    const person = await layout.identify?.(id, [...byId.keys()], others, encoding);
    submissions.push({ id, name: claims[0].name || id, ...person, entries });
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return submissions.sort((a, b) => compare(a.id, b.id));
}

function pathOf({ path, kind }: Entry): string {
  return path.join('/') + (kind === 'folder' ? '/' : '');
}

function inside(level: Entry[], top: string): Entry[] {
  return level
    .filter(({ path }) => path[0] === top && path.length > 1)
    .map((entry) => ({ ...entry, path: entry.path.slice(1) }))
    .filter(isVisible);
}

function isVisible({ path: [top] }: Entry): boolean {
  return top !== '' && !top.startsWith('.');
}

function topNames(entries: Entry[]): string[] {
  return [...new Set(entries.map(({ path }) => path[0]))];
}
