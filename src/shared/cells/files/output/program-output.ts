import type { AnswersFile } from '../rows/answer-table.ts';

export interface PrintedLine {
  line: number;
  text: string;
}

/** The answers in what a program printed, and an account of the rest. */
export interface ProgramOutput extends AnswersFile {
  /** The lines that were not taken for answers, if there are any: how many, and the first. */
  passedOver?: PrintedLine & { count: number };
  /** The line that was taken for a prompt and the first answer. It might have been a log. */
  prompted?: PrintedLine;
  /** The first line of a second list of answers, which disagrees with the other. Both are counted. */
  rival?: PrintedLine;
  /** Why the first unreadable answer is so, as a clause: "the colour is left out". */
  firstCause?: string;
  /** Whether a row of a scene was printed. */
  hasCellRow: boolean;
}
