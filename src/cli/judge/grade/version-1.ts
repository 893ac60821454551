/** Takes over a folder of marks of version 1, which has no list of the files that rgby wrote. */
import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import * as v from 'valibot';
import type { OwnFiles } from '../../conventions/own-files.ts';
import { printNote } from '../../conventions/print.ts';
import { attempt, unlessRefused } from '../../conventions/system-error.ts';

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

/** An edit shows in `marks.csv`, but not in the feedback, so a copy of all is kept. */
export function adoptVersion1(
  records: v.InferOutput<typeof Version1Schema>,
  files: OwnFiles,
): void {
  const inFolder = (...parts: string[]): string => join(files.folder, ...parts);
  for (const name of ['marks.csv', 'feedback', 'scenes'].filter((name) =>
    existsSync(inFolder(name)),
  )) {
    attempt(`copy ${inFolder(name)}`, () =>
      cpSync(inFolder(name), inFolder(COPY, name), { recursive: true, force: false }),
    );
  }
  printNote(`the earlier marks and feedback are kept in ${inFolder(COPY)}`);

  const { compare } = new Intl.Collator('en', { numeric: true });
  const rows = records
    .map(({ mark }) => ({ ...mark, mistakes: mark.mistakes.join(' ') }))
    .sort((a, b) => compare(a.name, b.name));
  const csv = stringify(rows, {
    header: true,
    escape_formulas: true,
    cast: { string: (value) => ({ value, quoted: /^\d/.test(value) }) },
  });
  files.claim('marks.csv', csv);
  for (const { name } of rows) {
    const scenes = unlessRefused(() => readdirSync(inFolder('scenes', name))) ?? [];
    for (const path of [
      `feedback/${name}.txt`,
      ...scenes.map((scene) => `scenes/${name}/${scene}`),
    ]) {
      unlessRefused(() => files.claim(path, readFileSync(inFolder(path))));
    }
  }
}
