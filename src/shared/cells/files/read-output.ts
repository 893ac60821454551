/**
 * What a program printed: its answers, among logs and prompts. Lines of bare `x y colour` are read
 * as in an answers file. The rest go to `output/`, which never sees what the answers should be.
 */
import { readAnswerLine } from './output/answer-line.ts';
import type { ProgramOutput } from './output/program-output.ts';
import { SortedLines } from './output/sorted-lines.ts';
import { withoutEscapes } from './output/terms.ts';
import { readRows, type Rows } from './rows/rows.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';

export { formFault, passedOverNote } from './output/messages.ts';
export type { ProgramOutput };

/** Enough for a list of 50,000 answers that is printed as one line. */
const MAX_LINE_BYTES = 2 ** 22;
/** A header is short, and holds no number. */
const COULD_BE_HEADER = /^\D{1,200}$/;
const LAST_HEADER_LINE = 100;

/** Throws only for a file that is not text, a doubtful number in an answer, or a wrong header. */
export function readOutput(source: TextSource, options: ReadOptions = {}): ProgramOutput {
  return readRows(source, 'output', options, (rows) => {
    const lines = new SortedLines(rows);
    while (!rows.tokens.is('end')) {
      if (!lines.readBareLines()) readOtherLine(rows, lines);
    }
    return lines.toOutput();
  });
}

function readOtherLine(rows: Rows, lines: SortedLines): void {
  rows.tokens.forgetMarksOn(rows.line);
  const { text: printed, isWhole } = rows.takeLine(MAX_LINE_BYTES);
  const text = withoutEscapes(printed).trim();
  if (text === '') return;
  if (!lines.hasAnswer && rows.line <= LAST_HEADER_LINE && COULD_BE_HEADER.test(text)) {
    const fault = rows.remarkFault(text);
    if (fault) throw rows.refusal(fault);
  }
  lines.add({ line: rows.line, text }, readAnswerLine(text, isWhole));
}
