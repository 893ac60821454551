/**
 * Writes a problem package over an earlier one, and spares what a teacher wrote or edited there.
 * A file is rgby's own, to replace or remove, only while the package's checksum list has its line.
 */
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { fileAt } from '../conventions/file-identity.ts';
import { replaceFile } from '../conventions/replace-file.ts';
import { asInputError } from '../conventions/system-error.ts';
import { SAMPLE_FOLDER, SECRET_FOLDER } from './problem-package.ts';

const CHECKSUM_LIST = 'rgby-files.sha256';
const TEST_ENDING = /\.(in|ans)$/;

/** Returns the paths of `files` that it did not write, in order to keep a teacher's work. */
export async function writePackage(folder: string, files: Map<string, string>): Promise<string[]> {
  const oldLines = readChecksumList(folder);
  const newLines = [...files].map(([path, text]) => checksumLine(path, text));
  const ownLines = new Set([...oldLines, ...newLines]);
  const paths = [...new Set([...files.keys(), ...existingTests(folder)])];
  const edited = paths.filter((path) => isEdited(folder, path, ownLines));
  // An input and its answers are kept together, or they would no longer belong to each other.
  const keptStems = new Set(edited.map(stemOf));
  const isKept = (path: string): boolean => keptStems.has(stemOf(path));

  // Both sets are listed meanwhile, so that the files of an interrupted run do not pass for edits.
  await writeChecksumList(folder, [...ownLines]);
  for (const path of paths.filter((path) => !isKept(path))) {
    const text = files.get(path);
    if (text === undefined) remove(join(folder, path));
    else await write(join(folder, path), text);
  }
  const keptLines = oldLines.filter((line) => isKept(pathIn(line)));
  await writeChecksumList(folder, [...keptLines, ...newLines]);
  return [...files.keys()].filter(isKept);
}

function stemOf(path: string): string {
  return path.replace(TEST_ENDING, '');
}

/** The form that `sha256sum` writes and checks. */
function checksumLine(path: string, content: string | Uint8Array): string {
  return `${createHash('sha256').update(content).digest('hex')}  ${path}`;
}

function pathIn(line: string): string {
  return line.slice(line.indexOf('  ') + 2);
}

function readChecksumList(folder: string): string[] {
  if (attempt(`write ${folder}`, () => fileAt(folder))?.isDirectory() === false) {
    throw new InputError(`cannot write the package to ${folder}: it is a file, not a folder`);
  }
  const path = join(folder, CHECKSUM_LIST);
  if (!fs.existsSync(path)) return [];
  return attempt(`read ${path}`, () => fs.readFileSync(path, 'utf8')).match(/.+/g) ?? [];
}

function writeChecksumList(folder: string, lines: string[]): Promise<void> {
  return write(join(folder, CHECKSUM_LIST), `${[...new Set(lines)].join('\n')}\n`);
}

function existingTests(folder: string): string[] {
  return [SAMPLE_FOLDER, SECRET_FOLDER].flatMap((group) => {
    const path = join(folder, group);
    const names = attempt(`read ${path}`, () => (fileAt(path) ? fs.readdirSync(path) : []));
    return names.filter((name) => TEST_ENDING.test(name)).map((name) => `${group}/${name}`);
  });
}

/** A link or a folder in a file's place counts as an edit too. */
function isEdited(folder: string, path: string, ownLines: Set<string>): boolean {
  const file = join(folder, path);
  return attempt(`read ${file}`, () => {
    const entry = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!entry) return false;
    return !entry.isFile() || !ownLines.has(checksumLine(path, fs.readFileSync(file)));
  });
}

async function write(path: string, text: string): Promise<void> {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    await replaceFile(path, [text]);
  } catch (error) {
    throw asInputError(error, `write ${path}`);
  }
}

function remove(path: string): void {
  attempt(`remove ${path}`, () => fs.rmSync(path));
}

function attempt<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw asInputError(error, what);
  }
}
