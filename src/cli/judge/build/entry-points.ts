/** The places at which a submission's program might start, the likeliest first. */
import { delimiter, posix } from 'node:path';
import type { Files } from '../run/workspace.ts';
import { LANGUAGES, isSourceName, type Way } from './languages.ts';
import { sourceOf, type Source } from './sources.ts';

export interface EntryPoint {
  path: string;
  folder: string;
  /** Higher is likelier. Above 0, its name or its code suggests that it is the program. */
  rank: number;
  ways: () => Way[];
}

/** Libraries and what build tools make, which hold programs that are not the student's. */
const NOT_THEIRS = /(^|\/)(\.[^/]+|node_modules|site-packages|venv|CMakeFiles|cmake-build-[^/]+)\//;
const READS_INPUT = /System\.in\b|\bStdIn\b|scanf|\bcin\b|stdin|\binput\(|(?:open|Sync)\(0\b/;
const SET_ASIDE = /(?<![a-z])(?:old|bak|backup|copy|draft|tests?)(?![a-z])|副本|备份|旧/i;
/** The course's library, whose sources students copy, has some two hundred programs. */
const FROM_ALGS4 = /^package edu\.princeton|@author Robert Sedgewick/m;

/** `own` has the paths of the files that are the student's, and not the course's. */
export function findEntryPoints(files: Files, own: Set<string>): EntryPoint[] {
  const jars = [...files.keys()].filter((path) => /\.jar$/i.test(path));
  const sources = [...files]
    .filter(([path]) => isOwnSource(path))
    .map(([path, content]) => sourceOf(path, content));
  const entries = LANGUAGES.flatMap((language) => {
    const inLanguage = sources.filter(({ path }) => language.files.test(path));
    const starts = inLanguage.filter((source) => own.has(source.path) && language.isEntry(source));
    return starts.map((entry): EntryPoint => {
      const folder = language.folderOf?.(entry) ?? posix.dirname(entry.path);
      const to = (path: string): string => route(folder, path);
      const ways = (): Way[] =>
        language.ways({ entry, sources: nearestFirst(entry, inLanguage), jars, to });
      return { path: entry.path, folder, rank: rankOf(entry), ways };
    });
  });
  // A jar is a program only where there is no source, since it may be older than that.
  const runnable = entries.length > 0 ? [] : jars.filter((path) => own.has(path));
  const ofJars = runnable.map((path): EntryPoint => {
    const run = ['java', '-jar', `./${posix.basename(path)}`];
    return { path, folder: posix.dirname(path), rank: 0, ways: () => [{ run }] };
  });
  return [...entries, ...ofJars].sort(
    (a, b) => b.rank - a.rank || depthOf(a.path) - depthOf(b.path),
  );
}

/** Sorted by distance from the entry's folder, so that a file beside it comes before a backup. */
function nearestFirst(entry: Source, files: Source[]): Source[] {
  const folder = posix.dirname(entry.path);
  const steps = ({ path }: Source): number => route(folder, path).split('/').length;
  return files.toSorted((a, b) => steps(a) - steps(b));
}

/** From a folder to a path. It starts with a dot, so no program takes it for an option. */
function route(folder: string, path: string): string {
  return `./${posix.relative(`/${folder}`, `/${path}`)}`;
}

function rankOf({ path, text }: Source): number {
  const isMain = /(^|\/)(main|__main__|index)\.\w+$/i.test(path) || text.includes('__main__');
  const isAside = SET_ASIDE.test(path.replace(/[^/]*\.zip\//gi, '')) || FROM_ALGS4.test(text);
  return Number(isMain) + Number(READS_INPUT.test(text)) - 3 * Number(isAside);
}

/** The uppermost folder with a script of the student's own, unless the program lies elsewhere. */
export function scriptFolder(files: Files): string | undefined {
  const sources = [...files.keys()].filter(isOwnSource);
  const folders = [...files.keys()]
    .filter((path) => !NOT_THEIRS.test(path))
    .flatMap((path) => /^(.*\/|)(?:build|run)\.sh$/.exec(path)?.[1] ?? []);
  const holdsProgram = (folder: string): boolean =>
    sources.length === 0 || sources.some((path) => path.startsWith(folder));
  return uppermost(folders.filter(holdsProgram));
}

/**
 * A teacher's command runs in the uppermost folder that has a file that it names. That folder must hold
 * all the sources, so a folder of old class files that an editor left is never chosen.
 */
export function placeOfCommand(command: string[], files: Files): { folder: string; path?: string } {
  const names = command
    .flatMap((word) => word.split(delimiter))
    .map((name) => posix.normalize(name));
  const wanted = names.flatMap((name) => [name, `${name}/`, `${name.replaceAll('.', '/')}.class`]);
  const sources = [...files.keys()].filter(isOwnSource);
  const found = [...new Set([...files.keys()].flatMap(withFoldersAbove))]
    .flatMap((path) => {
      const name = wanted.find((each) => `/${path}`.endsWith(`/${each}`));
      return name === undefined ? [] : { path, folder: path.slice(0, -name.length) };
    })
    .filter(({ folder }) => sources.every((path) => path.startsWith(folder)));
  const folder = uppermost(found.map((each) => each.folder)) ?? '';
  return found.find((each) => each.folder === folder) ?? { folder };
}

function isOwnSource(path: string): boolean {
  return isSourceName(path) && !NOT_THEIRS.test(path);
}

function withFoldersAbove(path: string): string[] {
  return [path, ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}

function uppermost(folders: string[]): string | undefined {
  return folders.sort((a, b) => depthOf(a) - depthOf(b)).at(0);
}

function depthOf(path: string): number {
  return path.split('/').filter((part) => part !== '' && part !== '.').length;
}
