import { statSync } from 'node:fs';
import { InputError } from '#shared/input-error.ts';
import { attempt } from '../../conventions/system-error.ts';
import { folderEntries, zipEntries, type Entry } from './entries.ts';
import { sortDownload, type Download } from './layouts.ts';
import { reasonFor } from './unpack.ts';

/** `path` is a zip or a folder. `skipped` are the command's own files, which may lie in it. */
export async function openDownload(
  path: string,
  options: { encoding: string; skipped: string[]; isLoneFile: (name: string) => boolean },
): Promise<Download> {
  const isZip = !attempt(`read ${path}`, () => statSync(path)).isDirectory();
  const list = isZip
    ? zipEntries(path, options.encoding)
    : folderEntries(path, { ...options, followsTop: true });
  const entries: Entry[] = [];
  try {
    for await (const entry of list) entries.push(entry);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${reasonFor(error)}`);
  }
  const download = await sortDownload(entries, { ...options, isZip });
  if (download.submissions.length > 0) return download;
  throw new InputError(
    `${path} has no submissions. Give the download as it came, or a folder with a sub-folder for each`,
  );
}
