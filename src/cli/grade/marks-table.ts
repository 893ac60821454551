/** The marks of a class as a table, with a row for each student: marks.csv and marks.xlsx. */
import { stringify } from 'csv-stringify/sync';
import writeXlsxFile, { type Cell } from 'write-excel-file/node';
import { roundedPercent } from '#worker/cells/judge/describe.ts';
import { widthOf } from '../conventions/text-width.ts';
import { topicIds, topicPercent, type Mark } from './mark.ts';

/** Null is an empty cell. */
type Value = string | number | null;

interface Column {
  heading: string;
  valueOf: (mark: Mark) => Value;
}

/** Excel calls a file with a longer cell damaged. */
const MOST_CELL_CHARACTERS = 32_000;
const MOST_COLUMN_CHARACTERS = 40;
// eslint-disable-next-line rgby/no-sentences -- a font's name, and the name by which scripts find the sheet
const [FONT_FAMILY, SHEET_NAME] = ['Calibri', 'Marks'];
const FONT = { fontFamily: FONT_FAMILY, fontSize: 11 };

export function marksCsv(marks: Mark[]): string {
  const columns = columnsOf(marks);
  const rows = marks.map((mark) => columns.map(({ valueOf }) => valueOf(mark)));
  return stringify([columns.map(({ heading }) => heading), ...rows], {
    // Without it, Excel reads the file in the system's own encoding.
    bom: true,
    escape_formulas: true,
    // Quotes tell a spreadsheet that a student's number, such as 007, is text. They also keep a
    // carriage return from starting a row.
    cast: { string: (value) => ({ value, quoted: /^\d|\r/.test(value) }) },
  });
}

export function marksXlsx(marks: Mark[]): Promise<Uint8Array> {
  const all = columnsOf(marks);
  const first = ['id', 'name'].flatMap((key) => all.filter(({ heading }) => heading === key));
  const columns = [...first, ...all.filter((column) => !first.includes(column))];
  const header = columns.map(({ heading }): Cell => ({ value: heading, fontWeight: 'bold' }));
  const rows = marks.map((mark) => columns.map(({ valueOf }) => xlsxCell(valueOf(mark))));
  const sheet = {
    sheet: SHEET_NAME,
    columns: columns.map(({ heading, valueOf }) => ({
      width: columnWidth([heading, ...marks.map(valueOf)]),
    })),
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
  };
  return writeXlsxFile([header, ...rows], sheet, FONT).toBuffer();
}

/** In the order of marks.csv. Scripts read the first five columns by position. */
function columnsOf(marks: Mark[]): Column[] {
  const percent = (value: number | null): Value => (value === null ? null : roundedPercent(value));
  const field = (key: Exclude<keyof Mark, 'topics' | 'mistakes' | 'remarks'>): Column => ({
    heading: key,
    valueOf: (mark) => mark[key] ?? null,
  });
  const hasSpeed = marks.some(({ ticksPerSecond }) => ticksPerSecond !== undefined);
  return [
    field('name'),
    field('passed'),
    field('total'),
    { heading: 'mistakes', valueOf: ({ mistakes }) => mistakes.join(' ') },
    field('time'),
    field('id'),
    field('status'),
    { heading: 'score', valueOf: ({ score }) => percent(score) },
    ...topicIds(marks).map((id) => ({
      // One topic is called "time", as the column of seconds is.
      heading: id === 'time' ? 'timeAndOrder' : id,
      valueOf: (mark: Mark) => percent(topicPercent(mark, id)),
    })),
    ...(hasSpeed ? [field('ticksPerSecond'), field('growth')] : []),
    { heading: 'remarks', valueOf: ({ remarks }) => remarks.join(' | ') },
  ];
}

function xlsxCell(value: Value): Cell {
  if (typeof value !== 'string') return value;
  // The writer keeps its strings as a plain object's keys, so "constructor" would spoil the file.
  // It drops the characters that XML forbids only afterwards, so a NUL keeps such a key apart.
  const text = value in Object.prototype ? `${value}\0` : value.slice(0, MOST_CELL_CHARACTERS);
  // In the format "@", a cell stays text even when it is edited.
  return { value: text, type: String, format: '@' };
}

/** In the widths of a digit, of which a Chinese character takes two. */
function columnWidth(values: Value[]): number {
  const widths = values.map((value) => widthOf(String(value ?? '')));
  return Math.min(Math.max(...widths), MOST_COLUMN_CHARACTERS) + 2;
}
