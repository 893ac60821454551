/** Enough of C and C++ to find a program's files by the headers that it includes. */
import { posix } from 'node:path';
import { neededBy, withoutCommentsOrStrings, type Source } from './source.ts';

interface CFiles {
  /** The entry, and the code that is named like the headers in use. */
  named: string[];
  /** Any other code that it might need, but for other programs and a second file of one name. */
  others: string[];
  headerFolders: string[];
}

export function hasMain({ text }: Source): boolean {
  return /\bmain\s*\([^()]*\)\s*(?:\{|try|->)/.test(withoutCommentsOrStrings(text));
}

/** `sources` have the nearest first. */
export function cFilesFor(entry: Source, sources: Source[]): CFiles {
  const nearest = new Map(sources.toReversed().map((source) => [nameOf(source), source]));
  const needed = neededBy(entry, (source) =>
    includesOf(source).flatMap((name) => {
      const header = nearest.get(name);
      const isItsCode = (each: Source): boolean =>
        !isHeader(each) && posix.parse(each.path).name === posix.parse(name).name;
      return header ? [header, ...sources.filter(isItsCode).slice(0, 1)] : [];
    }),
  );
  const included = new Set(needed.flatMap(includesOf));
  const isPart = (source: Source): boolean =>
    !isHeader(source) && !included.has(nameOf(source)) && !hasMain(source);
  const others = sources.filter(
    (each) => nearest.get(nameOf(each)) === each && !needed.includes(each),
  );
  const folders = needed.flatMap(({ path }) => [posix.join(path, '..'), posix.join(path, '../..')]);
  return {
    named: [entry, ...needed.filter(isPart)].map(({ path }) => path),
    others: others.filter(isPart).map(({ path }) => path),
    headerFolders: [...new Set(folders)],
  };
}

function includesOf({ text }: Source): string[] {
  const lines = text.matchAll(/#[ \t]*include[ \t]*["<]([^">\n]+)/g);
  return Array.from(lines, ([, path]) => posix.basename(path));
}

function nameOf({ path }: Source): string {
  return posix.basename(path);
}

function isHeader({ path }: Source): boolean {
  return /\.h\w*$/i.test(path);
}
