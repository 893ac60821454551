/** What the search for a program's mistakes found, as the command and the page both tell it. */

export interface NamedMistake {
  id: string;
  /** A sentence on what the program does. */
  does: string;
  /** A sentence on how to mend it. */
  mend: string;
}

export interface Diagnosis {
  /**
   * `right`: the rules themselves give these answers, but for rounding. `unfinished`: the search
   * reached its limit.
   */
  outcome: 'right' | 'named' | 'unexplained' | 'unfinished';
  /** The fewest that reproduce the answers together. Empty unless the outcome is `named`. */
  mistakes: NamedMistake[];
  /** If one mistake is named: the ids of others that would each give the same answers. */
  lookalikes: string[];
}

/** The sentence that goes before the list of mistakes, or in its place. */
export function diagnosisHeading({ outcome, mistakes }: Diagnosis): string | undefined {
  switch (outcome) {
    case 'right':
      return undefined;
    case 'named': {
      const these = mistakes.length === 1 ? 'this mistake' : `these ${mistakes.length} mistakes`;
      return `A program with ${these} gives the same answers.`;
    }
    case 'unexplained':
      return 'No known mistake gives these answers, alone or with one or two others.';
    case 'unfinished':
      return 'The search for a known mistake reached its limit. A smaller or shorter scene goes further.';
  }
}

export function lookalikesNote({ lookalikes }: Diagnosis): string | undefined {
  if (lookalikes.length === 0) return undefined;
  return `These answers cannot tell it from ${lookalikes.join(' or ')}. rgby judge can.`;
}
