/** What the search for a program's mistakes found, as the command and the page both tell it. */

export interface NamedMistake {
  id: string;
  /** A sentence on what the program does. */
  does: string;
  /** A sentence on how to mend it. */
  mend: string;
}

export const OUTCOMES = [
  /** The rules themselves give these answers, but for rounding. */
  'right',
  'named',
  /** Known mistakes give these answers, but so would others. */
  'ambiguous',
  /** They are the right answers, in another order. */
  'reordered',
  'unexplained',
  /** The search reached its limit. */
  'unfinished',
] as const;

export interface Diagnosis {
  outcome: (typeof OUTCOMES)[number];
  /** Those for which nothing else would do. Empty unless the outcome is `named`. */
  mistakes: NamedMistake[];
  /** The ids of those that the answers fit, but do not prove. */
  lookalikes: string[];
}

/** The sentence that goes before the list of mistakes, or in its place. */
export function diagnosisHeading({ outcome, mistakes, lookalikes }: Diagnosis): string | undefined {
  switch (outcome) {
    case 'right':
      return undefined;
    case 'named': {
      const these = mistakes.length === 1 ? 'this mistake' : `these ${mistakes.length} mistakes`;
      const more = lookalikes.length > 0 ? ', and more,' : '';
      return `A program with ${these}${more} gives the same answers.`;
    }
    case 'ambiguous':
      return 'This file alone cannot tell which mistake gives these answers.';
    case 'reordered':
      return 'These are the right answers, but not in the order of the queries.';
    case 'unexplained':
      return 'This file alone shows no known mistake. rgby judge can find several, even beside unknown ones.';
    case 'unfinished':
      return 'The search for a known mistake reached its limit. A smaller or shorter scene goes further, and so does rgby judge.';
  }
}

export function lookalikesNote({ lookalikes }: Diagnosis): string | undefined {
  if (lookalikes.length === 0) return undefined;
  return `The answers fit ${lookalikes.join(', ')}, or a mistake like that. To be sure, give your program to rgby judge.`;
}
