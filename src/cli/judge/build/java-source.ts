/**
 * Enough of Java to find a program's files by the classes that they declare. `javac` would look for
 * them by their folders, which an upload often loses, and would miss a file's second class.
 */
import { posix } from 'node:path';
import { nearestFirst, neededBy, withoutCommentsOrStrings, type Source } from './source.ts';

interface Outline {
  code: string;
  /** With a last dot, or empty. */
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

export function javaFilesFor(entry: Source, all: Source[]): Source[] {
  const declaring = new Map<string, Source[]>();
  for (const source of nearestFirst(entry, all)) {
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
        return (
          unqualified.has(name) &&
          !isImported &&
          (theirs === prefix || (theirs !== '' && code.includes(`${theirs}*`)))
        );
      });
      return visible.some((each) => found.includes(each)) ? [] : visible.slice(0, 1);
    });
  });
}
