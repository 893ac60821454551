/** Sorts the files of a download by student. */
import { statSync } from 'node:fs';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { compareNames } from '../conventions/files.ts';
import { tryTo } from '../conventions/system.ts';
import { isSourceName } from '../judge/build/languages.ts';
import { folderEntries, zipEntries, type Entry } from './entries.ts';
import { LAYOUTS, type Origin, type Layout, type Person } from './layouts.ts';
import { ARCHIVE, reasonFor } from './unpack.ts';

export interface Submission extends Person {
  /** The latest attempt's files, the newest first, with paths from the top of the submission. */
  entries: Entry[];
}

export interface Download {
  system: Layout['system'];
  submissions: Submission[];
  /** What belongs to nobody. A grade sheet would be among it. */
  loose: Entry[];
}

interface Options {
  encoding: string;
  /** The command's own files and folders, which may lie in the download. */
  skipped: string[];
  /** Whether a source file with no folder around it is somebody's submission, as an archive is. */
  takesLooseSources: boolean;
}

/** `path` is a zip or a folder. */
export async function openDownload(path: string, options: Options): Promise<Download> {
  const isZip = !tryTo('read', path, () => statSync(path)).isDirectory();
  const list = isZip
    ? zipEntries(path, options.encoding)
    : folderEntries(path, { ...options, followsTop: true });
  const entries: Entry[] = [];
  try {
    for await (const entry of list) entries.push(entry);
  } catch (error) {
    throw new InputError(message('cannot.read', path, reasonFor(error)));
  }
  const [layout, level] = findLayout(entries, plainFolders(options.takesLooseSources), isZip);
  const submissions = await submissionsIn(level, layout, options.encoding);
  if (submissions.length === 0) throw new InputError(message('download.empty', path));
  const twice = submissions.find(({ id }, at) => submissions[at - 1]?.id === id);
  if (twice) throw new InputError(message('download.twice', path, quote(twice.id)));
  const loose = level.filter((entry) => !layout.originOf(pathOf(entry)));
  return { system: layout.system, submissions, loose };
}

/** A folder or an archive for each student, named as the teacher likes. */
function plainFolders(takesLooseSources: boolean): Layout {
  return {
    system: 'plain',
    originOf(path) {
      const [top, ...rest] = path.split('/');
      if (rest.length > 0) return { id: top, name: top, own: rest.join('/') };
      const name = top.replace(/(\.tar)?\.\w+$/, '');
      const isSubmission = ARCHIVE.test(top) || (takesLooseSources && isSourceName(top));
      return isSubmission ? { id: name, name, own: top } : undefined;
    },
  };
}

/** The layout, and the entries at its level, since a download may be wrapped in folders. */
function findLayout(entries: Entry[], plain: Layout, isZip: boolean): [Layout, Entry[]] {
  // The top-level names that could each be a submission.
  const topsOf = (level: Entry[]): string[] =>
    topNames(level.filter((entry) => plain.originOf(pathOf(entry))));
  const systemOf = (level: Entry[]): Layout | undefined => {
    const tops = topsOf(level);
    return LAYOUTS.find((layout) => fits(layout, level, tops));
  };

  const outermost = entries.filter(isVisible);
  let level = outermost;
  while (topsOf(level).length === 1 && !systemOf(level)) level = inside(level, topsOf(level)[0]);
  const system = systemOf(level);
  if (system) return [system, level];

  const tops = topsOf(level);
  // Canvas is left out, because students' own files are often named in its way.
  const isSection = (top: string): boolean =>
    ![undefined, 'canvas'].includes(systemOf(inside(level, top))?.system);
  if (tops.length > 0 && tops.every(isSection)) {
    throw new InputError(message('download.nested', quote(tops[0])));
  }
  return [plain, looksLikeClass(level, isZip ? 2 : 3) ? level : outermost];
}

/** Whether these are the folders of several students, and not of one student's project. */
function looksLikeClass(level: Entry[], fewest: number): boolean {
  const programs = level.filter(({ path }) =>
    path.some((name) => isSourceName(name) || ARCHIVE.test(name)),
  );
  const tops = topNames(programs);
  return tops.length >= fewest && !tops.some((name) => name === 'src' || isSourceName(name));
}

/** A layout fits if it explains most of the top-level names, and gives no id to two people. */
function fits({ originOf, isGenuine }: Layout, level: Entry[], tops: string[]): boolean {
  const origins = level.flatMap((entry) => originOf(pathOf(entry)) ?? []);
  const names = new Map(origins.map(({ id, name }) => [id, name]));
  const explained = topNames(level.filter((entry) => originOf(pathOf(entry))));
  const others = tops.filter((name) => !explained.includes(name));
  return (
    explained.length > others.length &&
    origins.every(({ id, name }) => names.get(id) === name) &&
    isGenuine?.(level.map(pathOf), origins) !== false
  );
}

async function submissionsIn(
  level: Entry[],
  layout: Layout,
  encoding: string,
): Promise<Submission[]> {
  const byId = new Map<string, (Origin & { entry: Entry })[]>();
  for (const entry of level) {
    const origin = layout.originOf(pathOf(entry));
    if (!origin) continue;
    if (!byId.has(origin.id)) byId.set(origin.id, []);
    byId.get(origin.id)?.push({ ...origin, entry });
  }
  const submissions: Submission[] = [];
  for (const [id, origins] of byId) {
    const handedIn = origins.filter(({ own }) => own !== '');
    const attempts = handedIn.map((each) => each.attempt).sort();
    const taken = new Set<string>();
    const entries = handedIn
      .filter((each) => each.attempt === attempts.at(-1))
      .sort((a, b) => (b.upload ?? 0) - (a.upload ?? 0))
      .map(({ entry, own, numbered = own }) => {
        const path = taken.has(own) ? numbered : own;
        taken.add(path);
        return { ...entry, path: path.replace(/\/$/, '').split('/') };
      });
    const others = origins.filter(({ own }) => own === '').map(({ entry }) => entry);
    const person = await layout.identify?.(id, [...byId.keys()], others, encoding);
    submissions.push({ id, name: origins[0].name || id, ...person, entries });
  }
  return submissions.sort((a, b) => compareNames(a.id, b.id));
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
