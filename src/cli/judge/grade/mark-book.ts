/** The marks of a class, on disk. They are written after each submission, so that a run can resume. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import * as v from 'valibot';
import { rounded } from '#worker/cells/judge/layout.ts';
import { checkWritable, writeOutput } from '../../conventions/output.ts';
import { printWarning } from '../../conventions/print.ts';

const MarkSchema = v.object({
  name: v.string(),
  passed: v.number(),
  total: v.number(),
  mistakes: v.array(v.string()),
  /** Seconds for which the program ran, over all its tests. */
  time: v.number(),
  // A stored mark without these has another stamp, and is made anew.
  score: v.optional(v.number(), 0),
  topics: v.optional(
    v.array(v.object({ id: v.string(), passed: v.number(), total: v.number() })),
    [],
  ),
});

export type Mark = v.InferOutput<typeof MarkSchema>;

/** `stamp` stands for the tests, the options and the submission's files that gave the mark. */
const ResumeSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ mark: MarkSchema, stamp: v.optional(v.string()) })),
);

type Entry = v.InferOutput<typeof ResumeSchema>[number];

const COLUMNS = ['name', 'passed', 'total', 'mistakes', 'time', 'score'];

/** Quotes tell a spreadsheet that a student's number, such as 007, is text. */
function asText(value: string): { value: string; quoted: boolean } {
  return { value, quoted: /^\d/.test(value) };
}

export class MarkBook {
  readonly csvPath: string;
  readonly resumePath: string;
  readonly #names: readonly string[];
  readonly #entries = new Map<string, Entry>();

  constructor(folder: string, names: readonly string[]) {
    this.csvPath = join(folder, 'marks.csv');
    this.resumePath = join(folder, '.resume.json');
    this.#names = names;
    checkWritable(this.csvPath);
    checkWritable(this.resumePath);
  }

  /** Takes over each mark of an earlier run whose stamp is still the one that `stampOf` gives. */
  resume(stampOf: (name: string) => string | undefined): void {
    if (!existsSync(this.resumePath)) return;
    const earlier = v.safeParse(ResumeSchema, readFileSync(this.resumePath, 'utf8'));
    if (!earlier.success) printWarning(`${this.resumePath} is damaged, so all are marked anew`);
    for (const entry of earlier.success ? earlier.output : []) {
      const { name } = entry.mark;
      const isCurrent = this.#names.includes(name) && entry.stamp !== undefined;
      if (isCurrent && entry.stamp === stampOf(name)) this.#entries.set(name, entry);
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  /** A mark without a stamp is made anew by the next run. */
  enter(mark: Mark, stamp: string | undefined): void {
    this.#entries.set(mark.name, { mark, stamp });
  }

  marks(): Mark[] {
    return this.#names.flatMap((name) => this.#entries.get(name)?.mark ?? []);
  }

  async save(): Promise<void> {
    await writeOutput([JSON.stringify([...this.#entries.values()])], this.resumePath);
    const rows = this.marks().map(({ mistakes, score, topics, ...mark }) => ({
      ...mark,
      mistakes: mistakes.join(' '),
      score: rounded(score, 1),
      ...Object.fromEntries(
        topics.map(({ id, passed, total }) => [id, rounded((100 * passed) / total, 1)]),
      ),
    }));
    const topics = new Set(this.marks().flatMap((mark) => mark.topics.map(({ id }) => id)));
    const csv = stringify(rows, {
      header: true,
      columns: [...COLUMNS, ...topics],
      escape_formulas: true,
      cast: { string: asText },
    });
    await writeOutput([csv], this.csvPath);
  }
}
