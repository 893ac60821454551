/** What to tell a program's author about the form of its output, before any answer is graded. */
import { counted } from '#shared/counted.ts';
import { quote } from '#shared/quote.ts';
import type { ProgramOutput } from './program-output.ts';

/** One sentence, if the count of answers is off or some are unreadable. */
export function formFault(output: ProgramOutput, expectedCount: number): string | undefined {
  const count = output.x.length;
  if (output.rival) {
    const { line, text } = output.rival;
    return `The output has two lists of answers that disagree, one of them from line ${line}, ${quote(text)}. Print only one.`;
  }
  const unreadable = unreadableClause(output);
  if (count === expectedCount) return unreadable && `The ${unreadable}.`;

  const expected = `${expectedCount} ${expectedCount === 1 ? 'was' : 'were'} expected`;
  if (count === 0) return noAnswerFault(output, expectedCount);
  const counts = `The output has ${counted(count, 'answer')}, but ${expected}`;
  if (unreadable) return `${counts}, and the ${unreadable}.`;
  const isDoubled = count === 2 * expectedCount && isPrintedTwice(output);
  return isDoubled ? `${counts}: it looks as if all were printed twice.` : `${counts}.`;
}

/** A note on the text that was not taken for answers, if there is any. */
export function passedOverNote({ passedOver, prompted }: ProgramOutput): string | undefined {
  const notes = [
    prompted && `Took line ${prompted.line}, ${quote(prompted.text)}, for a prompt and an answer.`,
    passedOver && otherLinesNote(passedOver),
  ];
  return notes.filter((note) => note !== undefined).join(' ') || undefined;
}

function otherLinesNote({ count, line, text }: NonNullable<ProgramOutput['passedOver']>): string {
  return count === 1
    ? `Passed over 1 line that is not an answer, line ${line}: ${quote(text)}.`
    : `Passed over ${count} lines that are not answers, the first being line ${line}: ${quote(text)}.`;
}

function noAnswerFault({ passedOver }: ProgramOutput, expectedCount: number): string {
  const expected = `${counted(expectedCount, 'answer')} ${expectedCount === 1 ? 'was' : 'were'} expected`;
  if (!passedOver) return `Nothing was printed, but ${expected}.`;
  const first = `line ${passedOver.line} is ${quote(passedOver.text)}`;
  return `The output has text but no answer (x y colour), where ${expected}: ${first}.`;
}

function unreadableClause(output: ProgramOutput): string | undefined {
  for (const [row, text] of output.unreadable) {
    const cause = output.firstCause ?? 'it is not "x y colour"';
    const others = output.x.reduce((sum, x) => sum + Number(Number.isNaN(x)), 0) - 1;
    const more = others > 0 ? `; ${others} more cannot be read either` : '';
    return `answer on line ${output.line[row]}, ${quote(text)}, cannot be read: ${cause}${more}`;
  }
  return undefined;
}

/** Whether the whole list is repeated, or each answer is. */
function isPrintedTwice({ x, y, colour }: ProgramOutput): boolean {
  const half = x.length / 2;
  const isSame = (a: number, b: number): boolean =>
    x[a] === x[b] && y[a] === y[b] && colour[a] === colour[b];
  const firstHalf = x.subarray(0, half);
  return (
    firstHalf.every((_, row) => isSame(row, half + row)) ||
    firstHalf.every((_, row) => isSame(2 * row, 2 * row + 1))
  );
}
