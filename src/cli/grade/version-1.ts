/** Takes over a folder of marks of version 1, which has no list of the files that rgby wrote. */
import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { compareNames } from '../conventions/files.ts';
import type { OwnFiles } from '../conventions/own-files.ts';
import { printNote } from '../conventions/print.ts';
import { tryTo, unlessRefused } from '../conventions/system.ts';

const COPY = 'before-upgrade';

/** Its `.resume.json`. */
export const Version1Schema = v.array(
  v.object({
    mark: v.object({
      name: v.string(),
      passed: v.number(),
      total: v.number(),
      mistakes: v.array(v.string()),
      time: v.number(),
    }),
  }),
);

/**
 * Counts the folder's files as rgby's own. `marks.csv` counts only if it is as version 1 wrote it.
 * There is no telling whether a teacher has edited the feedback, so a copy of everything is kept.
 */
export function adoptVersion1(
  records: v.InferOutput<typeof Version1Schema>,
  files: OwnFiles,
): void {
  const inFolder = (...parts: string[]): string => join(files.folder, ...parts);
  for (const name of ['marks.csv', 'feedback', 'scenes']) {
    const [from, to] = [inFolder(name), inFolder(COPY, name)];
    if (existsSync(from))
      tryTo('copy', from, () => cpSync(from, to, { recursive: true, force: false }));
  }
  printNote(message('grade.keptOlder', inFolder(COPY)));

  const rows = records
    .map(({ mark }) => ({ ...mark, mistakes: mark.mistakes.join(' ') }))
    .sort((a, b) => compareNames(a.name, b.name));
  const csv = stringify(rows, {
    header: true,
    escape_formulas: true,
    cast: { string: (value) => ({ value, quoted: /^\d/.test(value) }) },
  });
  files.adopt('marks.csv', csv);
  for (const { name } of rows) {
    const scenes = unlessRefused(() => readdirSync(inFolder('scenes', name))) ?? [];
    const paths = [`feedback/${name}.txt`, ...scenes.map((scene) => `scenes/${name}/${scene}`)];
    for (const path of paths) unlessRefused(() => files.adopt(path, readFileSync(inFolder(path))));
  }
}
