/**
 * Finds the source files that a program needs: in C and C++ by the headers that they include, and in
 * Java by the classes that they declare. Compiling every file would fail on drafts and backups.
 */
import { posix } from 'node:path';
import { decodeText } from '#shared/decode-text.ts';

export interface Source {
  path: string;
  /** Only for searching. The compiler gets the file's own bytes. */
  text: string;
}

const LONGEST_SEARCHED_BYTES = 1e6;

export function sourceOf(path: string, content: Uint8Array): Source {
  return { path, text: decodeText(content.subarray(0, LONGEST_SEARCHED_BYTES)) };
}

/** The entry, and all that it uses in turn. `uses` is also given those found so far. */
function neededBy(entry: Source, uses: (source: Source, found: Source[]) => Source[]): Source[] {
  const needed = new Set([entry]);
  for (const source of needed) uses(source, [...needed]).forEach((each) => needed.add(each));
  return [...needed];
}

/** For Java, C and C++. */
function withoutCommentsOrStrings(text: string): string {
  return text.replace(
    /"""[^]*?(?:"""|$)|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g,
    ' ',
  );
}

interface CFiles {
  /** The entry, and the code that is named like the headers in use. */
  named: string[];
  /** The rest of the code, except files with a `main` and further files with the same name. */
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

/** What a Java file declares. */
interface Outline {
  /** Without comments and strings. */
  code: string;
  /** Its package, followed by a dot. Empty if it has none. */
  prefix: string;
  topTypes: string[];
  allTypes: string[];
  /** The one that the file must be named after. */
  publicType?: string;
  /** As `java` is given it. */
  mainClass?: string;
}

const NAME = /[\p{L}\p{N}_$]+/gu;
const UNQUALIFIED_NAME = /(?<![\p{L}\p{N}_$.])[\p{L}\p{N}_$]+/gu;
const LANDMARKS =
  /(\bpublic\s+(?:[\w-]+\s+){0,3})?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bvoid\s+main\s*\(|[{};]/gu;

const outlines = new WeakMap<Source, Outline>();

export function outlineOf(source: Source): Outline {
  const known = outlines.get(source);
  if (known) return known;
  const code = withoutCommentsOrStrings(source.text);
  const prefix = /\bpackage\s+([^;\s]+)\s*;/.exec(code)?.[1].concat('.') ?? '';
  const outline: Outline = { code, prefix, topTypes: [], allTypes: [] };
  const around: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const [landmark, isPublic, type] of code.matchAll(LANDMARKS)) {
    if (type) outline.allTypes.push(type);
    if (type && around.length === 0) outline.topTypes.push(type);
    if (isPublic && around.length === 0) outline.publicType ??= type;
    if (landmark === '{') around.push(declared);
    if (landmark === '}') around.pop();
    if (landmark.endsWith('(') && (!outline.mainClass || around.at(-1) === outline.publicType)) {
      outline.mainClass = prefix + around.join('$');
    }
    declared = type;
  }
  outlines.set(source, outline);
  return outline;
}

/** Goes by declared classes, since an upload often loses folders. `sources` have the nearest first. */
export function javaFilesFor(entry: Source, sources: Source[]): Source[] {
  const declaring = new Map<string, Source[]>();
  for (const source of sources) {
    for (const type of outlineOf(source).topTypes) {
      const others = declaring.get(type) ?? [];
      const isNamedSo = (each: Source): boolean => `/${each.path}`.endsWith(`/${type}.java`);
      const isBeside = ({ path }: Source): boolean =>
        posix.dirname(path) === posix.dirname(source.path);
      const isBetter = isNamedSo(source) && !others.some(isNamedSo) && others.every(isBeside);
      declaring.set(type, isBetter ? [source, ...others] : [...others, source]);
    }
  }
  return neededBy(entry, (source, found) => {
    const { code, prefix, allTypes } = outlineOf(source);
    const names = [...new Set(code.match(NAME))].filter((name) => !allTypes.includes(name));
    const unqualified = new Set(code.match(UNQUALIFIED_NAME));
    return names.flatMap((name) => {
      const declarers = declaring.get(name) ?? [];
      const isImported =
        declarers.length > 0 && new RegExp(`import\\s+\\S+\\.${name}\\s*;`).test(code);
      const visible = declarers.filter((each) => {
        const theirs = outlineOf(each).prefix;
        if (theirs && code.includes(theirs + name)) return true;
        const isInScope = theirs === prefix || (theirs !== '' && code.includes(`${theirs}*`));
        return isInScope && unqualified.has(name) && !isImported;
      });
      return visible.some((each) => found.includes(each)) ? [] : visible.slice(0, 1);
    });
  });
}
