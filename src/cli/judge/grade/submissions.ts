/** The sub-folders of a class's folder. */
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, realpathSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { fileAt } from '../../conventions/file-identity.ts';
import { printWarning } from '../../conventions/print.ts';
import { asInputError, unlessRefused } from '../../conventions/system-error.ts';

/** Hidden folders, and the one that macOS adds to an archive. */
const NO_SUBMISSION = /^\.|^__MACOSX$/;

/** Their names, in order. `ours` are the command's own folders, which may lie among them. */
export function listSubmissions(folder: string, ours: readonly string[]): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(
      ({ name }) => !NO_SUBMISSION.test(name),
    );
    const names = entries
      .filter((entry) => isFolder(entry) && !ours.some((own) => isSameFolder(own, pathOf(entry))))
      .map(({ name }) => name);
    if (names.length === 0) {
      throw new InputError(`${folder} has no sub-folders. Put each submission in one of its own`);
    }
    const loose = entries.filter((entry) => !isFolder(entry));
    if (loose.length > 0) {
      const others = loose.length > 1 ? ` and ${loose.length - 1} more` : '';
      printWarning(`passed over what is not a folder: ${quote(loose[0].name)}${others}`);
    }
    return names.sort(new Intl.Collator('en', { numeric: true }).compare);
  } catch (error) {
    throw asInputError(error, `read ${folder}`);
  }
}

/** False if either cannot be looked at. */
export function isSameFolder(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => unlessRefused(() => realpathSync.native(path)));
  return first !== undefined && first === second;
}

/** Changes when any file under the folder does. Undefined if the folder cannot be read. */
export function folderStamp(folder: string): string | undefined {
  return unlessRefused(() => {
    const hash = createHash('sha256');
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
      (entry) => !entry.isDirectory(),
    );
    for (const path of files.map(pathOf).sort()) {
      const { size, mtimeMs, mode } = lstatSync(path);
      hash.update(JSON.stringify([path, size, mtimeMs, mode]));
    }
    return hash.digest('hex');
  });
}

function isFolder(entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  return unlessRefused(() => fileAt(pathOf(entry)))?.isDirectory() ?? false;
}

function pathOf({ parentPath, name }: Dirent): string {
  return join(parentPath, name);
}
