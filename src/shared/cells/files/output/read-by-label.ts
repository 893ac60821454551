/** Answers whose values are named, as in `x=1.5 y=2 colour=r`. The names decide, not the order. */
import { TOO_MANY, attemptOf, type Reading } from './attempt.ts';
import type { Term } from './terms.ts';

export function readByLabel(terms: Term[]): Reading | undefined {
  if (!terms.some(({ kind }) => kind === 'x')) return undefined;
  const [xs, ys] = [labelled(terms, 'x'), labelled(terms, 'y')];
  const isNamed = xs.length === ys.length && [...xs, ...ys].some(({ kind }) => kind === 'value');
  if (!isNamed || isListOfNames(terms)) return undefined;

  const colours = coloursOf(terms, xs.length);
  const used = new Set([...xs, ...ys, ...colours]);
  const hasStrayValue = terms.some(
    (term, at) => term.kind === 'value' && !used.has(term) && used.has(terms[at - 1]),
  );
  if (hasStrayValue || colours.length > xs.length) {
    for (const term of terms) if (term.kind === 'value') used.add(term);
    return { attempts: [TOO_MANY], used, isClear: true };
  }
  // With a colour too few, there is no telling whose the others are.
  const isComplete = colours.length === xs.length;
  const attempts = xs.map((x, at) => attemptOf(x, ys[at], isComplete ? colours[at] : undefined));
  return { attempts, used, isClear: true };
}

/** As in "(x, y) = (1.5, 2)", where the values follow by place. */
function isListOfNames(terms: Term[]): boolean {
  const isAxis = (term?: Term): boolean => term?.kind === 'x' || term?.kind === 'y';
  return terms.some((term, at) => isAxis(term) && isAxis(terms.at(at + 1)));
}

/** The terms that follow a kind of label. */
function labelled(terms: Term[], label: Term['kind']): Term[] {
  return terms.flatMap((term, at) => {
    if (term.kind !== label) return [];
    const hasSign = ['=', ':'].includes(terms.at(at + 1)?.text ?? '');
    const value = terms.at(at + (hasSign ? 2 : 1));
    return value && value.kind !== 'bracket' ? [value] : [];
  });
}

/** What stands for each answer's colour, even if it is none that we know. */
function coloursOf(terms: Term[], answers: number): Term[] {
  const named = labelled(terms, 'colourLabel');
  if (named.length === answers && named.every(({ kind }) => kind === 'colour')) return named;
  const known = terms.filter(({ kind }) => kind === 'colour');
  if (named.length > 0 && known.length !== answers) return named;
  if (known.length > 0) return known;
  const last = terms.findLast(({ kind }) => kind !== 'bracket');
  return last?.kind === 'word' || last?.text === '\0' ? [last] : [];
}
