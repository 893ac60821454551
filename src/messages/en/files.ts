import type { Phrase } from '../phrase.ts';
import { counted, figure } from './grammar.ts';

/** A line of a file. Here and below, a file's own text arrives in quotes. */
interface Excerpt {
  line: number;
  text: string;
}

const CELL = '(x y radius range colour)';
const WHAT_OPENS =
  "This page opens a scene or its answers (text or CSV), an image, a battle's roster (.json), and a saved session (.rgby).";

const FOREIGN = {
  pdf: 'seems to be a PDF document',
  video: 'seems to be a video',
  rtf: 'seems to be a formatted document (RTF)',
  zip: 'seems to be a ZIP archive, or a workbook or document from an office program',
  archive: 'seems to be a compressed archive',
  empty: 'is empty',
  blank: 'is not a text file',
  markup: 'seems to be a web page or XML',
  json: 'seems to be JSON, but no roster',
  roster: 'seems to be a roster, whose name must end in .json',
  prose: 'seems to be text with no scene in it',
  damagedImage: 'is named as an image, but is damaged or holds none',
};

const named = (file: string | undefined): string => file ?? 'the file';
const orEnd = (found: string | undefined): string => found ?? 'the end of the file';
const wereExpected = (count: number): string => `${count === 1 ? 'was' : 'were'} expected`;
const hasCount = (count: number, expected: number): string =>
  `The output has ${counted(count, 'answer')}, but ${expected} ${wereExpected(expected)}`;

/** Reading scenes, answers and programs' output. */
export const files = {
  // A whole file.
  'file.overGigabyte': (file: string | undefined) => `${named(file)} is larger than 1 GB`,
  'file.unbroken': (file: string | undefined, bytes: number) =>
    `${named(file)} has over ${bytes} bytes without a space or a line end`,
  'file.isSession': (file: string | undefined) =>
    `${named(file)} is a saved session, and not a text file. The page, rgby serve, rgby replay and World.load open it`,
  'file.notText': (file: string | undefined) =>
    `${named(file)} is not a text file. Save it as UTF-8 text, or from a spreadsheet as CSV`,
  'file.empty': (file: string) => `${file} is empty`,
  'file.jsonTooLarge': (file: string, bytes: number) =>
    `${file} is too large: the limit is ${bytes} bytes`,
  /** The cause is the JavaScript engine's own. */
  'file.notJson': (file: string, line: number | undefined, cause: string) =>
    `${file}${line === undefined ? '' : `, line ${line}`}: not JSON (${cause})`,

  // Opening a file on the command line.
  'file.standardInput': 'standard input',
  'file.typeHere': (isWindows: boolean) =>
    `no file was named, so type or paste one here; ${isWindows ? 'Ctrl-Z and Enter end' : 'Ctrl-D ends'} it`,
  'file.tooLarge': (file: string, bytes: number) =>
    `${file} is too large: the limit is ${figure(bytes)} bytes`,
  'file.noMemory': (file: string, megabytes: number) =>
    `cannot read ${file}: there is no memory for its ${megabytes} MB`,

  // Opening a file on the page.
  'file.overLimit': (file: string, megabytes: number) =>
    `${file} is larger than the limit of ${megabytes} MB.`,
  'file.unreadable': (file: string) =>
    `${file} could not be read. It may be a folder, or have been moved.`,
  'file.notServed': (file: string) => `The server does not have the file ${file}.`,
  'file.foreign': (file: string, kind: keyof typeof FOREIGN) =>
    `${file} ${FOREIGN[kind]}. ${WHAT_OPENS}`,

  // A line of a scene or of answers. The entries below this one are its causes and its advice.
  'rows.at': (file: string | undefined, line: number, cause: Phrase, advice: Phrase | undefined) =>
    `${file === undefined ? '' : `${file}, `}line ${line}: ${cause}${advice ? `. ${advice}` : ''}`,
  'rows.useUtf8': 'Some bytes are not UTF-8: save the file as UTF-8',
  'rows.columnOrder': (names: string, columns: string[]) =>
    `the columns are named ${names}, but they must be: ${columns.join(' ')}`,
  'rows.doubtfulNumber': (text: string, whole: string, fraction: number) =>
    `${text} could mean ${whole} or ${fraction}. Write every number with a decimal point and no thousands separator`,
  'rows.noValues': (lines: number, megabytes: number) =>
    `there are no values from here on, for more than the limit of ${lines} lines, or ${megabytes} MB`,

  // A scene's header. `found` is undefined at the end of the file.
  'scene.isAnswers': (row: string) =>
    `expected the world's width and height, found ${row}. This looks like a file of answers (x y colour), not a scene`,
  'scene.side': (side: 'width' | 'height', most: number, found: string | undefined) =>
    `expected the world's ${side}, a number above 0 and at most ${most}, found ${orEnd(found)}`,
  'scene.cellCount': (most: number, found: string | undefined, width: number, height: number) =>
    `expected the number of cells, a whole number from 0 to ${most}, found ${orEnd(found)}, after width ${width} and height ${height}`,
  'scene.cellCountMissing': (row: string, width: number, height: number) =>
    `expected the number of cells, found the cell ${row}, after width ${width} and height ${height}`,

  // Its cells.
  'scene.cell': (nth: number, count: number, found: string | undefined) =>
    `expected cell ${nth} of ${count} ${CELL}, found ${orEnd(found)}`,
  'scene.cellCutOff': (nth: number, count: number, row: string) =>
    `expected cell ${nth} of ${count} ${CELL}, found ${row} and then the end of the file`,
  'scene.number': (column: string, found: string | undefined, row: string) =>
    `expected a number for ${column}, found ${orEnd(found)}, in ${row}`,
  'scene.colour': (found: string | undefined, row: string) =>
    `expected a colour (r, g, b or y), found ${orEnd(found)}, in ${row}`,
  'scene.cellValues': (fault: Phrase, row: string) => `${fault}, in ${row}`,
  'scene.extraCell': (row: string, count: number) =>
    `expected the number of queries, found another cell, ${row}. The header gives the number of cells as ${count}`,
  'scene.textAfterCells': (text: string) => `ignored the text after the last cell, from ${text} on`,

  // Its queries.
  'scene.queryCount': (most: number, found: string | undefined) =>
    `expected the number of queries, a whole number from 0 to ${most}, found ${orEnd(found)}`,
  'scene.queryCountMissing': (text: string) => `expected the number of queries, found ${text}`,
  'scene.query': (nth: number, count: number, found: string | undefined) =>
    `expected query ${nth} of ${count} (time id), found ${orEnd(found)}`,
  'scene.time': (most: number, found: number) =>
    `expected a time from 0 to ${most} s, found ${found}`,
  'scene.id': (cells: number, found: number) =>
    `expected a cell's id${cells > 0 ? ` from 0 to ${cells - 1}` : ', but the scene has no cells'}, found ${found}`,
  'scene.valueLeftOver': (row: string) =>
    `expected the line to end after the last query, found ${row}`,
  'scene.textAfterQueries': (text: string) =>
    `ignored the text after the last query, from ${text} on`,

  // Advice, after one of those causes.
  'scene.countTooHigh': 'Is the number of cells too high?',
  'scene.noGrouping': 'Write numbers without thousands separators',
  'scene.mixedCommas': 'Commas can separate values or mark decimals, but not both in one file',

  // A file of answers.
  'answers.overLimit': (most: number) => `there are more than ${most} answers`,
  'answers.notOne': (text: string) => `expected an answer (x y colour), found ${text}`,
  'answers.noneExpected': (file: string) => `${file} holds no answers to compare with`,

  // Why a program's output cannot be graded. The page stores these, and the notes below.
  'output.name': 'The output',
  'output.refused': (reason: Phrase) => `${reason}.`,
  'output.nothing': (expected: number) =>
    `Nothing was printed, but ${counted(expected, 'answer')} ${wereExpected(expected)}.`,
  'output.noAnswer': (expected: number, { line, text }: Excerpt) =>
    `The output has text but no answer (x y colour), where ${counted(expected, 'answer')} ${wereExpected(expected)}: line ${line} is ${text}.`,
  'output.count': (count: number, expected: number) => `${hasCount(count, expected)}.`,
  'output.few': (count: number, expected: number, { line, text }: Excerpt) =>
    `${hasCount(count, expected)}. Line ${line}, ${text}, was not taken for one: print each answer as x y colour, alone on its line.`,
  'output.many': (count: number, expected: number, { line, text }: Excerpt) =>
    `${hasCount(count, expected)}. Line ${line}, ${text}, was taken for one: print logs to standard error.`,
  'output.twice': (count: number, expected: number) =>
    `${hasCount(count, expected)}: it looks as if all were printed twice.`,
  'output.spoilt': (
    count: number,
    expected: number,
    { line, text, others }: Excerpt & { others: number },
    cause: Phrase,
  ) =>
    `${count === expected ? 'The' : `${hasCount(count, expected)}, and the`} answer on line ${line}, ${text}, cannot be read: ${cause}${others > 0 ? `; ${others} more cannot be read either` : ''}.`,
  'output.notUtf8': (fault: Phrase) =>
    `${fault} That line is not UTF-8: print or save it as UTF-8.`,

  // Why one answer cannot be read.
  'spoilt.notUtf8': 'it is not UTF-8, so print or save it as UTF-8',
  'spoilt.form': 'it is not two numbers and a colour',
  'spoilt.tooMany': 'it has more values than x, y and a colour',
  'spoilt.tooFew': 'a value is missing',
  'spoilt.noColour': 'the colour is left out',
  'spoilt.number': (axis: string, text: string) =>
    `${axis} is ${text}, which is not a finite number`,
  'spoilt.nul': 'the colour is a NUL character, as a char is until it is set',
  'spoilt.colour': (text: string) => `the colour ${text} is not r, g, b or y`,

  // Notes on an output that can be graded.
  'output.passedOver': (count: number, { line, text }: Excerpt) =>
    count === 1
      ? `Passed over 1 line that is not an answer, line ${line}: ${text}.`
      : `Passed over ${count} lines that are not answers, the first being line ${line}: ${text}.`,
  'output.prompt': ({ line, text }: Excerpt) =>
    `Took line ${line}, ${text}, for a prompt and an answer.`,
};
