import { quote } from '#shared/quote.ts';
import { readAnswers, type AnswersFile } from './read-answers.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';

/** The answers in what a program printed, and an account of the rest. */
export interface ProgramOutput extends AnswersFile {
  /** The lines that are no attempt at an answer, if there are any: how many, and the first. */
  passedOver?: { count: number; line: number; text: string };
}

/** Reads a program's output. A spoilt answer keeps its place, with x NaN. */
export function readOutput(source: TextSource, options: ReadOptions = {}): ProgramOutput {
  return readAnswers(source, options);
}

/** One sentence on why the output cannot be graded answer by answer, if it cannot. */
export function formFault(output: ProgramOutput, expectedCount: number): string | undefined {
  for (const [row, text] of output.unreadable) {
    return `The answer on line ${output.line[row]}, ${quote(text)}, is not "x y colour".`;
  }
  if (output.x.length === expectedCount) return undefined;
  return `The program printed ${output.x.length} answers, but ${expectedCount} were expected.`;
}

/** One sentence on the lines that were not taken for answers, if there are any. */
export function passedOverNote({ passedOver }: ProgramOutput): string | undefined {
  if (!passedOver) return undefined;
  const { count, line, text } = passedOver;
  return `Passed over ${count} lines that are not answers, from line ${line}: ${quote(text)}.`;
}
