/**
 * Fills in the grade sheet of Sakai or Moodle, so that it can be uploaded again.
 *
 * A sheet may be in any language, so its columns are found by their places and not their headings.
 * It is read as latin1, a character to a byte, so that the other cells keep their bytes in UTF-8
 * and GBK alike: neither uses the byte of a separator, a quote or a line's end within a character.
 */
import { rounded } from '#worker/cells/judge/layout.ts';
import { roundedPercent } from '#worker/cells/judge/describe.ts';
import type { Mark } from './mark.ts';

export interface FilledSheet {
  filled: Uint8Array;
  /** The ids of the students who have a score, but no row. */
  missing: string[];
  fullMarks: number;
}

/** The cells are as they were written, with their quotes. */
interface Row {
  cells: string[];
  lineEnd: string;
}

interface Layout {
  rowsById: Map<string, Row>;
  gradeColumn: number;
  fullMarks: number;
  decimalMark: string;
}

export const MOST_SHEET_BYTES = 4 * 2 ** 20;
const SEPARATORS = [',', ';'];
/** Moodle keeps no more of a grade. */
const MOST_DECIMALS = 5;
const NUMBER = /^\d+([.,]\d+)?$/;

/** Undefined unless it is a sheet that takes points, and has a row for one of these students. */
export function fillGradeSheet(sheet: Uint8Array, marks: Mark[]): FilledSheet | undefined {
  if (sheet.length > MOST_SHEET_BYTES) return undefined;
  const text = Buffer.from(sheet).toString('latin1');
  for (const separator of SEPARATORS) {
    const rows = splitRows(text, separator);
    const layout = sakaiLayout(rows, separator) ?? moodleLayout(rows);
    if (!layout || !marks.some(({ id }) => rowOf(id, layout))) continue;
    const missing = enterGrades(marks, layout, separator);
    const lines = rows.map(({ cells, lineEnd }) => cells.join(separator) + lineEnd);
    return { filled: Buffer.from(lines.join(''), 'latin1'), missing, fullMarks: layout.fullMarks };
  }
  return undefined;
}

/** Changes the layout's rows, and returns the ids that have none. */
function enterGrades(marks: Mark[], layout: Layout, separator: string): string[] {
  const { gradeColumn, fullMarks, decimalMark } = layout;
  const missing: string[] = [];
  for (const { id, score } of marks) {
    if (score === null) continue;
    const cells = rowOf(id, layout)?.cells;
    if (!cells) {
      missing.push(id);
      continue;
    }
    const points = rounded((roundedPercent(score) * fullMarks) / 100, MOST_DECIMALS);
    const grade = String(points).replace('.', decimalMark);
    const isQuoted = cells[gradeColumn].startsWith('"') || grade.includes(separator);
    cells[gradeColumn] = isQuoted ? `"${grade}"` : grade;
  }
  return missing;
}

function rowOf(id: string, { rowsById }: Layout): Row | undefined {
  return rowsById.get(Buffer.from(id).toString('latin1'));
}

/**
 * A row of title and scale, an empty row, the headings, and then one of these:
 *
 *     display id, id, last name, first name, grade [, date, lateness [, notes]]
 *     group, id, members, grade [, date, lateness]
 */
function sakaiLayout(rows: Row[], separator: string): Layout | undefined {
  if (rows.length < 4 || rows[0].cells.length < 2 || !isEmpty(rows[1])) return undefined;
  // Older versions translate the scale's name, so only those known to take no points are refused.
  const scale = valueAt(rows[0], 1);
  if (scale.includes('GRADE_TYPE') && scale !== 'SCORE_GRADE_TYPE') return undefined;
  const isOfGroups = [4, 6].includes(rows[2].cells.length);
  const gradeColumn = isOfGroups ? 3 : 4;
  const students = rows.slice(3).filter(({ cells }) => cells.length > gradeColumn);
  return {
    rowsById: new Map(students.map((row) => [valueAt(row, 1), row])),
    gradeColumn,
    // The sheet does not say what the assignment is out of.
    fullMarks: 100,
    // Sakai separates by semicolons where numbers have decimal commas, and then refuses a point.
    decimalMark: separator === ';' ? ',' : '.',
  };
}

/**
 * The headings, and then rows such as this. The columns left out differ from site to site.
 *
 *     Participant 123, …, grade, maximum grade, whether it can be changed, …
 */
function moodleLayout(rows: Row[]): Layout | undefined {
  const students = rows.slice(1).filter((row) => !isEmpty(row));
  const ids = students.flatMap((row) => /^\D+(\d+)$/.exec(valueAt(row, 0))?.[1] ?? []);
  if (ids.length === 0 || ids.length < students.length) return undefined;
  const maximumColumn = rows[0].cells.findLastIndex((_, column) => isMaximum(students, column));
  if (maximumColumn < 0) return undefined;
  const maximum = valueAt(students[0], maximumColumn);
  return {
    rowsById: new Map(students.map((row, index) => [ids[index], row])),
    gradeColumn: maximumColumn - 1,
    fullMarks: Number(maximum.replace(',', '.')),
    decimalMark: maximum.includes(',') ? ',' : '.',
  };
}

/** Whether a column has one number above 0 in every row, after a grade or none, and before a word. */
function isMaximum(students: Row[], column: number): boolean {
  const isGrade = (value: string): boolean => value === '' || NUMBER.test(value);
  const maximum = valueAt(students[0], column);
  if (!NUMBER.test(maximum) || !/[1-9]/.test(maximum)) return false;
  return students.every(
    (row) =>
      isGrade(valueAt(row, column - 1)) &&
      valueAt(row, column) === maximum &&
      !isGrade(valueAt(row, column + 1)),
  );
}

/** Any text splits, and joins again to the same text, which a CSV parser does not promise. */
function splitRows(text: string, separator: string): Row[] {
  const byteOrderMark = '^\xef\xbb\xbf';
  const cell = `(?:${byteOrderMark})?(?:"[^"]*")*[^${separator}\r\n]*`;
  const rows: Row[] = [];
  let cells: string[] = [];
  for (const [, written, end] of text.matchAll(RegExp(`(${cell})(${separator}|\r\n?|\n|$)`, 'g'))) {
    cells.push(written);
    if (end === separator) continue;
    rows.push({ cells, lineEnd: end });
    cells = [];
  }
  return rows;
}

function valueAt({ cells }: Row, column: number): string {
  return column < cells.length ? cells[column].replaceAll('"', '') : '';
}

function isEmpty(row: Row): boolean {
  return row.cells.every((_, column) => valueAt(row, column) === '');
}
