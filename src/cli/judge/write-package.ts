/** Writes a problem package over an earlier one, and spares what a teacher wrote or edited there. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { fileAt } from '../conventions/file-identity.ts';
import { OwnFiles } from '../conventions/own-files.ts';
import { attempt } from '../conventions/system-error.ts';
import { SAMPLE_FOLDER, SECRET_FOLDER } from './problem-package.ts';

const CHECKSUM_LIST = 'rgby-files.sha256';
const TEST_ENDING = /\.(in|ans)$/;

/** Returns the paths of `files` that it did not write, in order to keep a teacher's work. */
export async function writePackage(folder: string, files: Map<string, string>): Promise<string[]> {
  if (attempt(`write ${folder}`, () => fileAt(folder))?.isDirectory() === false) {
    throw new InputError(`cannot write the package to ${folder}: it is a file, not a folder`);
  }
  const own = new OwnFiles(folder, CHECKSUM_LIST);
  for (const [path, text] of files) own.claim(path, text);
  const paths = [...new Set([...files.keys(), ...existingTests(folder)])];
  // An input and its answers are kept together, or they would no longer belong to each other.
  const keptStems = new Set(paths.filter((path) => own.isForeign(path)).map(stemOf));
  const isKept = (path: string): boolean => keptStems.has(stemOf(path));

  for (const path of paths.filter((path) => !isKept(path))) {
    const text = files.get(path);
    if (text === undefined) own.remove(path);
    else await own.write(path, text);
  }
  await own.saveList();
  return [...files.keys()].filter(isKept);
}

function stemOf(path: string): string {
  return path.replace(TEST_ENDING, '');
}

function existingTests(folder: string): string[] {
  return [SAMPLE_FOLDER, SECRET_FOLDER].flatMap((group) => {
    const path = join(folder, group);
    const names = attempt(`read ${path}`, () => (fileAt(path) ? readdirSync(path) : []));
    return names.filter((name) => TEST_ENDING.test(name)).map((name) => `${group}/${name}`);
  });
}
