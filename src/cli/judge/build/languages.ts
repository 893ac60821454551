/** How a program in each language is found, made portable, built and started. */
import { isUtf8 } from 'node:buffer';
import { delimiter, posix } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { decodeText } from '#shared/decode-text.ts';
import { IS_LINUX } from '../run/process-family.ts';
import type { Files } from '../run/workspace.ts';
import { cFilesFor, hasMain, javaFilesFor, outlineOf, sourceOf, type Source } from './sources.ts';

/** One way to build and start a program. The first that builds is taken. */
export interface Way {
  build?: string[];
  run: string[];
  env?: Record<string, string>;
  /** In C a nonzero status is often an accident, as with `void main` or `return getchar()`. */
  ignoresExitStatus?: boolean;
}

interface Project {
  entry: Source;
  /** All in the entry's language, nearest first. */
  sources: Source[];
  jars: string[];
  /** A path of the submission, as seen from the folder in which the program runs. */
  to: (path: string) => string;
}

interface Language {
  files: RegExp;
  isEntry: (source: Source) => boolean;
  /** The folder in which an IDE would run it. The default is the entry's own. */
  folderOf?: (entry: Source) => string | undefined;
  ways: (project: Project) => Way[];
}

/** An empty folder at the top of each submission. */
export const BUILD_FOLDER = '.rgby-build';

/** Tried in turn. The first accepts any bytes in comments and strings, and the others Chinese names. */
const JAVA_ENCODINGS = ['ISO-8859-1', 'UTF-8', 'GB18030'];
const QUICK_JAVAC = ['javac', '-J-XX:+UseSerialGC', '-J-XX:TieredStopAtLevel=1', '-proc:none'];
const C_OPTIONS = ['-O2', '-w', '-fpermissive', '-ffp-contract=off', '-pthread'];
const CPP_COMPILERS = [17, 20, 14].map((year) => ['g++', '-x', 'c++', `-std=gnu++${year}`]);
const C_FILES = /\.(c|cc|cpp|cxx|h|hh|hpp)$/i;

export const LANGUAGES: Language[] = [
  {
    files: /\.java$/,
    isEntry: (source) => outlineOf(source).mainClass !== undefined,
    folderOf: ({ path }) => /^(.*\/|)src\//.exec(path)?.[1],
    ways({ entry, sources, jars, to }) {
      const places = [BUILD_FOLDER, ...jars, posix.dirname(entry.path)];
      const classPath = ['-cp', places.map(to).join(delimiter)];
      const folders = ['-d', to(BUILD_FOLDER), '-sourcepath', to(BUILD_FOLDER)];
      const files = javaFilesFor(entry, sources).map(({ path }) => to(path));
      return JAVA_ENCODINGS.map((encoding) => {
        const speaks = `-Dfile.encoding=${encoding}`;
        const reads = [`-J${speaks}`, '-encoding', encoding, '-nowarn'];
        return {
          build: [...QUICK_JAVAC, ...reads, ...folders, ...classPath, ...files],
          run: ['java', '-XX:+UseSerialGC', speaks, ...classPath, outlineOf(entry).mainClass ?? ''],
        };
      });
    },
  },
  {
    files: C_FILES,
    isEntry: (source) => /\.c$/i.test(source.path) && hasMain(source),
    ways: (project) => compiled(project, [['gcc', '-x', 'c']]),
  },
  {
    files: C_FILES,
    isEntry: (source) => /\.(cc|cpp|cxx)$/i.test(source.path) && hasMain(source),
    ways: (project) => compiled(project, CPP_COMPILERS),
  },
  {
    files: /\.py$/i,
    isEntry: ({ path }) => !path.endsWith('__init__.py'),
    ways({ entry: { path, text }, to }) {
      const parts = path.replace(/\.py$/i, '').split('/');
      const above = parts.map((_, end) => to(parts.slice(0, end).join('/'))).reverse();
      const isInPackage = /^[ \t]*from +\./m.test(text);
      const start = isInPackage ? ['-m', parts.slice(-2).join('.')] : [to(path)];
      return [{ run: ['python3', ...start], env: { PYTHONPATH: above.join(delimiter) } }];
    },
  },
  {
    files: /\.[cm]?js$/i,
    isEntry: () => true,
    ways: ({ entry, to }) => [{ run: ['node', to(entry.path)] }],
  },
];

export function isSourceName(name: string): boolean {
  return LANGUAGES.some(({ files }) => files.test(name));
}

/** Each compiler tries the files that are named like the entry's headers, and then adds the rest. */
function compiled({ entry, sources, to }: Project, compilers: string[][]): Way[] {
  const { named, others, headerFolders } = cFilesFor(entry, sources);
  const program = to(`${BUILD_FOLDER}/program.exe`);
  const library = to(`${BUILD_FOLDER}/others.a`);
  const folders = headerFolders.flatMap((folder) => ['-idirafter', to(folder)]);
  // Flush each line, as at a terminal, so that a program that never ends still gives its answers.
  const run = [...(IS_LINUX ? ['stdbuf', '-oL'] : []), program];
  return compilers.flatMap((compiler) => {
    const compile = [...compiler, ...C_OPTIONS, ...folders];
    const link = [...compile, '-o', program, ...named.map(to)];
    const addToLibrary = (path: string, at: number): string => {
      const object = to(`${BUILD_FOLDER}/${at}.o`);
      const compileOne = inShell([...compile, '-c', '-o', object, to(path)]);
      return `${compileOne} && ${inShell(['ar', 'q', library, object])}`;
    };
    const script = [...others.map(addToLibrary), inShell([...link, '-x', 'none', library, '-lm'])];
    const builds = [[...link, '-lm']];
    if (others.length > 0) builds.push(['bash', '-c', script.join('\n')]);
    return builds.map((build) => ({ build, run, ignoresExitStatus: true }));
  });
}

function inShell(words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
}

const DECLARES_ENCODING = /^(.*\r?\n)?#.*coding[:=](?!\s*utf)/i;

/** Fixes, in the private copy, what was accepted on the author's Windows and would not be here. */
export function makePortable(files: Files): void {
  const sources = [...files].filter(([path]) => isSourceName(path) || path.endsWith('.sh'));
  const names = sources.map(([path]) => posix.basename(path));
  for (const [path, content] of sources) {
    const bytes = Buffer.from(needsUtf8(path, content) ? decodeText(content, 'gb18030') : content);
    files.delete(path);
    const proper = properPath(path, bytes);
    // If another file has that path, `Main (1).java` becomes `Main (1).java/Main.java`.
    const free = files.has(proper) ? posix.join(path, posix.basename(proper)) : proper;
    files.set(free, Buffer.from(portableText(path, bytes, names), 'latin1'));
  }
}

/**
 * Compilers refuse a byte-order mark. Python refuses undeclared GBK, even in a comment. Such a file is
 * decoded as GBK, since replacing its bytes would make different Chinese strings equal.
 */
function needsUtf8(path: string, content: Uint8Array): boolean {
  if (getBOMEncoding(content)) return true;
  return /\.py$/i.test(path) && !isUtf8(content) && !DECLARES_ENCODING.test(decodeText(content));
}

/** The text is in Latin-1, a character for each byte, so that a file in any encoding is unharmed. */
function portableText(path: string, bytes: Buffer, names: string[]): string {
  const text = bytes.toString('latin1');
  if (path.endsWith('.sh')) return text.replaceAll('\r\n', '\n');
  if (!C_FILES.test(path)) return text;
  return text
    .replace(/\bvoid(?=\s+main\s*\()/, 'int')
    .replace(/(?<=#\s?include\s{0,9}")[^"\n]+/g, (included) => asSpelt(included, names));
}

/** An included path as its file is really spelt. Windows takes either slash, and either case. */
function asSpelt(included: string, names: string[]): string {
  return included.replaceAll('\\', '/').replace(/[^/]+$/, (name) => {
    const alike = names.find((each) => each.toLowerCase() === name.toLowerCase());
    return names.includes(name) ? name : (alike ?? name);
  });
}

/** Java needs a file named after its public type, and an upload may have made it `Main (1).java`. */
function properPath(path: string, bytes: Buffer): string {
  const type = path.endsWith('.java') && outlineOf(sourceOf(path, bytes)).publicType;
  return type ? posix.join(path, `../${type}.java`) : path;
}
