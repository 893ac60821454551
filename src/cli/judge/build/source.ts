/** A source file as text to search, and the order in which to consider several. */
import { posix } from 'node:path';

export interface Source {
  path: string;
  /** Only for searching. The compiler gets the file's own bytes. */
  text: string;
}

const LONGEST_SEARCHED_BYTES = 1e6;

export function sourceOf(path: string, content: Uint8Array): Source {
  return { path, text: new TextDecoder().decode(content.subarray(0, LONGEST_SEARCHED_BYTES)) };
}

/** The entry, and all that it uses in turn. `uses` is also given those found so far. */
export function neededBy(
  entry: Source,
  uses: (source: Source, found: Source[]) => Source[],
): Source[] {
  const needed = new Set([entry]);
  for (const source of needed) uses(source, [...needed]).forEach((each) => needed.add(each));
  return [...needed];
}

/** By the steps from the entry's folder to theirs, so that a backup loses to the file beside it. */
export function nearestFirst(entry: Source, files: Source[]): Source[] {
  const steps = ({ path }: Source): number =>
    route(posix.dirname(entry.path), path).split('/').length;
  return files.toSorted((a, b) => steps(a) - steps(b));
}

/** From a folder to a path. It starts with a dot, so no program takes it for an option. */
export function route(folder: string, path: string): string {
  return `./${posix.relative(`/${folder}`, `/${path}`)}`;
}

/** For Java, C and C++. */
export function withoutCommentsOrStrings(text: string): string {
  return text.replace(
    /"""[^]*?(?:"""|$)|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g,
    ' ',
  );
}
