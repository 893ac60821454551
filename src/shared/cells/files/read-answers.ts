/**
 * Reads answers: the expected ones, or whatever a program printed. The command, the judge, the page
 * and the library all read them here, and the reader is never told what the answers should be.
 *
 * If any line is a bare `x y colour`, only bare lines count, and a prompt may precede the first.
 * Otherwise every line with an answer among labels counts (`answer-line.ts`). The rest is a log.
 */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_QUERIES } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { createAnswers, poseAt, type Answers } from '../answers.ts';
import type { Pose } from '../explanation.ts';
import { readAnswerLine, spoiltCause } from './answer-line.ts';
import { ANSWER_COLUMNS, remarkFault } from './column-names.ts';
import { Rows, copied, nextLength } from './rows.ts';
import { UNDECODED, type ReadOptions, type TextSource } from './text.ts';
import type { Excerpt } from './tokens.ts';
import { isNumber, wordsOf } from './words.ts';

/** A spoilt answer keeps its row, with x NaN, so that those after it keep theirs. */
export interface AnswersFile extends Answers, Log {
  /** The line of the file that each row is on. */
  line: Uint32Array;
  /** The text of the first thousand spoilt answers, by line. */
  spoilt: Map<number, string>;
  /** The first line with labels that was taken for an answer. It may have been a log. */
  labelled?: Excerpt;
  /** Whether that line is the only one, and bare answers follow it. */
  hasPrompt?: boolean;
}

/** The lines that were not taken for answers. */
interface Log {
  passedOver?: Tally;
  /** The first that has two numbers, and so may be an answer in another form. */
  suspect?: Excerpt;
  /** The first below a bare answer, other than a comment. */
  stray?: Excerpt;
  /** Whether any is a row of a scene. */
  hasCellRow?: boolean;
}

/** The first of some lines, and how many they are. */
type Tally = Excerpt & { count: number };

/** Enough for a list of 50,000 answers that is printed as one line. */
const MAX_LINE_BYTES = 2 ** 22;
const MAX_SPOILT_TEXTS = 1000;
const LAST_HEADING_LINE = 100;

// eslint-disable-next-line no-control-regex -- a terminal's commands start with the escape character
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]{0,40}[@-~]|\(B)/g;

/** Throws only for a file that is not text, a doubtful number, or columns named in another order. */
export function readAnswers(source: TextSource, options: ReadOptions = {}): AnswersFile {
  const rows = new Rows(source, options, { firstNumbers: 2, isPrinted: true });
  const [bare, labelled] = [new AnswerTable(rows), new AnswerTable(rows)];
  const log: Log = {};
  let labelledLines: Tally | undefined;
  const hasNoAnswer = (): boolean => bare.count + labelled.count === 0;

  rows.tokens.onComment = ({ line, text }, isWholeLine) => {
    if (hasNoAnswer()) checkHeading(rows, { line, text });
    if (isWholeLine) log.passedOver = merged(log.passedOver, { line, text: `# ${text}`, count: 1 });
  };

  function readOtherLine(): void {
    const whole = rows.takeLine(MAX_LINE_BYTES);
    const text = (whole ?? rows.text()).replace(TERMINAL_ESCAPE, '').trim();
    if (text === '') return;
    const tally = { line: rows.line, text, count: 1 };
    if (hasNoAnswer()) checkHeading(rows, tally);

    const read = readAnswerLine(text);
    const isAnswer = read.kind === 'answers' || read.kind === 'spoilt';
    const answers = read.kind === 'answers' && whole !== undefined ? read.answers : undefined;
    if (bare.count > 0 && !(isAnswer && read.isBare)) log.stray ??= tally;
    if (!isAnswer || (hasNoAnswer() && isSceneSize(rows, text))) {
      log.passedOver = merged(log.passedOver, tally);
      log.hasCellRow ||= read.kind === 'cell';
      if (read.kind !== 'log') log.suspect ??= tally;
    } else if (read.isBare) {
      bare.addLine(tally, answers);
    } else {
      labelledLines = merged(labelledLines, tally);
      if (bare.count === 0) labelled.addLine(tally, answers);
    }
  }

  rows.read(() => {
    while (!rows.tokens.is('end')) if (!bare.readBareLines()) readOtherLine();
  });

  if (!labelledLines) return { ...bare.toFile(), ...log };
  if (bare.count === 0) return { ...labelled.toFile(), ...log, labelled: labelledLines };
  // A title such as "Lab 3 2026 B" has no punctuation, and a log has more than one line.
  const isPrompt = labelledLines.count === 1 && /[^\p{L}\d\s]/u.test(labelledLines.text);
  if (isPrompt && labelled.count === 1 && labelled.spoilt.size === 0) {
    labelled.append(bare.toFile());
    return { ...labelled.toFile(), ...log, labelled: labelledLines, hasPrompt: true };
  }
  const passedOver = merged(log.passedOver, labelledLines);
  return { ...bare.toFile(), ...log, passedOver, suspect: labelledLines };
}

/** A heading above the answers may name their columns, and then it must have them in our order. */
function checkHeading(rows: Rows, { line, text }: Excerpt): void {
  const couldBeHeading = line <= LAST_HEADING_LINE && /^\D{1,200}$/.test(text);
  const fault = couldBeHeading && remarkFault(text, [ANSWER_COLUMNS]);
  if (fault) throw new InputError(rows.at(line, fault));
}

/** `90.5 60.5` is a scene's size, printed back, unless the next line is as long as an answer. */
function isSceneSize(rows: Rows, text: string): boolean {
  if (!wordsOf(text).every(isNumber)) return false;
  return ![2, 3].includes(wordsOf(rows.linesBelow().at(0) ?? '').length);
}

function merged(some: Tally | undefined, more: Tally): Tally {
  if (!some) return more;
  return { ...(some.line < more.line ? some : more), count: some.count + more.count };
}

class AnswerTable {
  count = 0;
  readonly spoilt = new Map<number, string>();

  private readonly rows: Rows;
  private columns = createColumns(0);

  constructor(rows: Rows) {
    this.rows = rows;
  }

  /**
   * Reads one line or more that hold only `x y colour`, in any form that a scene may take. If the
   * next line holds anything else, returns false, with that line as the current row.
   */
  readBareLines(): boolean {
    const { rows, count: first } = this;
    const { x, y, colour, line } = this.columns;
    const layout = { numbers: [x, y], colour, maxFirst: Infinity, maxRest: Infinity };
    rows.begin();
    this.count += rows.takePlain(layout, first);
    for (let row = first; row < this.count; row++) line[row] = rows.line + row - first;
    if (this.count > first) return true;

    while (this.readAnswer()) if (!rows.tokens.continuesLine()) return true;
    this.count = first;
    rows.tokens.forgetMarksOn(rows.line);
    return false;
  }

  /** Without `answers`, the line is one spoilt answer. */
  addLine({ line, text }: Excerpt, answers: Pose[] | undefined): void {
    if (!answers && this.spoilt.size < MAX_SPOILT_TEXTS) this.spoilt.set(line, text);
    for (const pose of answers ?? [{ x: NaN, y: NaN, colour: 0 }]) this.add(pose, line);
  }

  append(file: AnswersFile): void {
    file.line.forEach((line, row) => this.add(poseAt(file, row), line));
    file.spoilt.forEach((text, line) => this.spoilt.set(line, text));
  }

  toFile(): AnswersFile {
    return { ...copied(this.columns, createColumns(this.count)), spoilt: this.spoilt };
  }

  private readAnswer(): boolean {
    const { tokens, line } = this.rows;
    const x = tokens.take('number');
    if (!Number.isFinite(x) || !tokens.continuesLine()) return false;
    const y = tokens.take('number');
    if (!Number.isFinite(y) || !tokens.continuesLine() || !tokens.is('colour')) return false;
    this.add({ x, y, colour: tokens.take('colour') }, line);
    return true;
  }

  private add({ x, y, colour }: Pose, line: number): void {
    const row = this.count++;
    if (row === MAX_QUERIES) throw this.rows.refusal(message('answers.overLimit', MAX_QUERIES));
    if (row === this.columns.x.length) {
      this.columns = copied(this.columns, createColumns(nextLength(row, MAX_QUERIES)));
    }
    const { columns } = this;
    columns.x[row] = x;
    columns.y[row] = y;
    columns.colour[row] = colour;
    columns.line[row] = line;
  }
}

function createColumns(rows: number): Answers & { line: Uint32Array } {
  return { ...createAnswers(rows), line: new Uint32Array(rows) };
}

/** Why an output cannot be graded: its count of answers is off, or one of them is spoilt. */
export function formFault(output: AnswersFile, expected: number): Message | undefined {
  const count = output.x.length;
  for (const [line, text] of output.spoilt) {
    const others = output.x.filter(Number.isNaN).length - 1;
    const spoilt = { line, text: quote(text), others };
    return message('output.spoilt', count, expected, spoilt, spoiltCause(text));
  }
  if (count === expected) return undefined;
  if (count === 2 * expected && isPrintedTwice(output)) {
    return message('output.twice', count, expected);
  }

  const odd = count > expected ? output.labelled : (output.suspect ?? output.passedOver);
  if (!odd) {
    return count > 0
      ? message('output.count', count, expected)
      : message('output.nothing', expected);
  }
  const fault =
    count > 0
      ? message(count < expected ? 'output.few' : 'output.many', count, expected, quoted(odd))
      : message('output.noAnswer', expected, quoted(odd));
  const isUndecoded = count < expected && odd === output.suspect && odd.text.includes(UNDECODED);
  return isUndecoded ? message('output.notUtf8', fault) : fault;
}

/** Whether the whole list is repeated, or each answer is. */
function isPrintedTwice({ x, y, colour }: Answers): boolean {
  const half = x.length / 2;
  const isSame = (a: number, b: number): boolean =>
    x[a] === x[b] && y[a] === y[b] && colour[a] === colour[b];
  const firstHalf = x.subarray(0, half);
  return (
    firstHalf.every((_, row) => isSame(row, half + row)) ||
    firstHalf.every((_, row) => isSame(2 * row, 2 * row + 1))
  );
}

/** A note on the text that was not taken for answers, if there is any. */
export function passedOverNote(output: AnswersFile): Message | undefined {
  const { passedOver, labelled, hasPrompt } = output;
  const note = passedOver && message('output.passedOver', passedOver.count, quoted(passedOver));
  if (!labelled || !hasPrompt) return note;
  const prompt = message('output.prompt', quoted(labelled));
  return note ? message('common.sentences', [prompt, note]) : prompt;
}

/** Refuses a file that cannot be the standard for others: nothing must pass against it. */
export function checkExpected({ x, spoilt, stray }: AnswersFile, name: string): void {
  if (x.length === 0) throw new InputError(message('answers.noneExpected', name));
  const [first] = spoilt;
  const odd = spoilt.size > 0 ? { line: first[0], text: first[1] } : stray;
  if (!odd) return;
  const advice = odd.text.includes(UNDECODED) ? message('rows.useUtf8') : undefined;
  const cause = message('answers.notOne', quote(odd.text));
  throw new InputError(message('rows.at', name, odd.line, cause, advice));
}

function quoted({ line, text }: Excerpt): Excerpt {
  return { line, text: quote(text) };
}
