/** A class's marks and feedback, on disk. All is written after each submission, so a run can resume. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { compareNames } from '../conventions/files.ts';
import { spokenLanguage } from '../conventions/language.ts';
import { writeOutput } from '../conventions/output.ts';
import { OwnFiles } from '../conventions/own-files.ts';
import { printWarning } from '../conventions/print.ts';
import { tryTo } from '../conventions/system.ts';
import type { Person } from '../download/layouts.ts';
import { storableName } from '../download/unpack.ts';
import { classReport, type About } from './class-report.ts';
import { marksCsv, marksXlsx } from './marks-table.ts';
import type { Result } from './mark-submission.ts';
import { MarkSchema, labelOf } from './mark.ts';
import { Version1Schema, adoptVersion1 } from './version-1.ts';

const RecordSchema = v.object({
  mark: MarkSchema,
  spokenRemarks: v.optional(v.array(v.string())),
  feedbackPath: v.string(),
  hasAnswered: v.boolean(),
  /** Without one, the next run marks it again. */
  stamp: v.optional(v.string()),
});

const ResumeSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ version: v.literal(2), seed: v.number(), records: v.array(RecordSchema) }),
    Version1Schema,
  ]),
);

type MarkRecord = v.InferOutput<typeof RecordSchema>;

export class MarkBook {
  readonly #resumePath: string;
  readonly earlierSeed: number | undefined;
  readonly #files: OwnFiles;
  /** What each student's files are called, by id, in the order of the class. */
  readonly #fileNames: Map<string, string>;
  /** By id. Earlier ones that are not in use stay too: a later run may match their stamp again. */
  readonly #stored = new Map<string, MarkRecord>();
  readonly #inUse = new Set<string>();
  readonly #warned = new Set<string>();
  #version1: v.InferOutput<typeof Version1Schema> | undefined;

  constructor(folder: string, students: Person[]) {
    this.#resumePath = join(folder, '.resume.json');
    this.#files = new OwnFiles(folder);
    this.#fileNames = fileNamesOf(students);
    if (!existsSync(this.#resumePath)) return;
    const text = tryTo('read', this.#resumePath, () => readFileSync(this.#resumePath, 'utf8'));
    const { success, output } = v.safeParse(ResumeSchema, text);
    if (!success) printWarning(message('grade.damagedResume', this.#resumePath));
    else if (Array.isArray(output)) this.#version1 = output;
    else {
      this.earlierSeed = output.seed;
      for (const record of output.records) this.#stored.set(record.mark.id, record);
    }
  }

  /** Those with an earlier mark who are not in this class. */
  absentees(): string[] {
    return [...this.#stored.keys()].filter((id) => !this.#fileNames.has(id));
  }

  earlierStamp(id: string): string | undefined {
    const record = this.#stored.get(id);
    const hasFeedback = record && existsSync(join(this.#files.folder, record.feedbackPath));
    return hasFeedback ? record.stamp : undefined;
  }

  keepEarlier(id: string): void {
    this.#inUse.add(id);
  }

  /** Those that this run has made or kept, in the order of the class. */
  records(): MarkRecord[] {
    const ids = [...this.#fileNames.keys()].filter((id) => this.#inUse.has(id));
    return ids.flatMap((id) => this.#stored.get(id) ?? []);
  }

  /** If its files cannot be written, the mark still counts, and the next run marks it again. */
  async enter(result: Result): Promise<void> {
    const { mark, spokenRemarks, feedback, scenes, hasAnswered, stamp } = result;
    if (this.#version1) adoptVersion1(this.#version1, this.#files);
    this.#version1 = undefined;
    const fileName = this.#fileNames.get(mark.id);
    const feedbackPath = `feedback/${fileName}.txt`;
    const record = { mark, spokenRemarks, feedbackPath, hasAnswered, stamp };
    this.#stored.set(mark.id, record);
    this.#inUse.add(mark.id);
    try {
      record.feedbackPath = await this.write(feedbackPath, forNotepad(feedback));
      const folder = `scenes/${fileName}/`;
      for (const path of this.#files.paths()) if (path.startsWith(folder)) this.#files.remove(path);
      for (const { name, text } of scenes) await this.write(folder + name, text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printWarning(message('common.verbatim', printable(error.message)));
      record.stamp = undefined;
    }
  }

  /** Returns where the table and the report are. */
  async save(about: About): Promise<string[]> {
    const marks = this.records().map(({ mark }) => mark);
    const spoken = this.records().map(({ mark, spokenRemarks = mark.remarks, feedbackPath }) => {
      return { ...mark, remarks: spokenRemarks, feedbackPath };
    });
    // Chinese names sort by pinyin here, while the tables keep one order in every language.
    const listed = spoken.toSorted((a, b) => compareNames(a.id, b.id, spokenLanguage()));
    const report = classReport(listed, about, this.#fileNames.size - marks.length);
    // Files adopted from version 1 must be listed before its `.resume.json` is replaced.
    await this.#files.saveList();
    const records = [...this.#stored.values()];
    const resume = JSON.stringify({ version: 2, seed: about.seed, records });
    await writeOutput([resume], this.#resumePath);
    const paths = [
      await this.write('marks.csv', marksCsv(marks)),
      await this.write('marks.xlsx', await marksXlsx(spoken)),
      await this.write('report.html', report),
    ];
    await this.#files.saveList();
    return paths.map((path) => join(this.#files.folder, path));
  }

  /** Returns the path written, which is another if the teacher has a file there. */
  async write(path: string, content: string | Uint8Array): Promise<string> {
    const written = await this.#files.write(path, content);
    if (written !== path && !this.#warned.has(path)) {
      this.#warned.add(path);
      const shown = (each: string): string => printable(join(this.#files.folder, each));
      printWarning(message('grade.keptYours', shown(path), shown(written)));
    }
    return written;
  }
}

/** Without a byte-order mark, a Chinese Windows may take UTF-8 for GBK. */
function forNotepad(text: string): string {
  return spokenLanguage() === 'en' ? text : `\ufeff${text}`;
}

/** Names that Windows takes too, and that differ even where case does not count. */
function fileNamesOf(students: Person[]): Map<string, string> {
  const taken = new Set<string>();
  const fileNameOf = (student: Person): string => {
    const plain = storableName(labelOf(student).replace(/[<>:"/\\|?*\p{Cc}]|^\./gu, '_'));
    let fileName = plain;
    for (let copy = 2; taken.has(fileName.toLowerCase()); copy++) fileName = `${plain} (${copy})`;
    taken.add(fileName.toLowerCase());
    return fileName;
  };
  return new Map(students.map((student) => [student.id, fileNameOf(student)]));
}
