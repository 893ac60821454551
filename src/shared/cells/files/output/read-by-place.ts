/** Answers whose values are not named: two side by side, and then a colour. */
import { TOO_FEW, TOO_MANY, attemptOf, isWhole, type Attempt, type Reading } from './attempt.ts';
import type { Term } from './terms.ts';

export const UNIT =
  /^(?:[nmµμu]?s|sec\p{L}*|sek\p{L}*|seg\p{L}*|milli\p{L}*|min\p{L}*|[kmg]i?b|fps|hz|ticks?|frames?|cells?|[毫微]?秒|м?с|сек\p{L}*|초|[%.:])$/iu;
const OTHER_COLOUR = /^.$|(?:black|white|gr[ae]y|purple|orange|pink|cyan|magenta|other|unknown)$/i;
const HIGHEST_COLOUR_NUMBER = 3;

/** Values that stand side by side. */
interface Run {
  values: Term[];
  /** The place of the first value. */
  start: number;
  /** The place of the first term after them that is more than punctuation or a colour's label. */
  next: number;
}

export function readByPlace(terms: Term[]): Reading | undefined {
  const runs = runsOf(terms);
  const coloured = runs.filter(({ next }) => terms.at(next)?.kind === 'colour');
  const full = coloured.filter(({ values }) => values.length >= 2);
  if (full.length > 0) return readColoured(terms, full);
  const last = runs.at(-1);
  if (!last) return undefined;
  return coloured.includes(last) ? readOneValue(terms, last) : readUncoloured(terms, last);
}

function runsOf(terms: Term[]): Run[] {
  const runs: Run[] = [];
  for (let at = 0; at < terms.length; at++) {
    if (terms[at].kind !== 'value') continue;
    const start = at;
    const values: Term[] = [];
    for (; terms.at(at)?.kind === 'value' || terms.at(at)?.text === '|'; at++) {
      if (terms[at].kind === 'value') values.push(terms[at]);
    }
    let next = at;
    while (['bracket', 'symbol', 'colourLabel'].includes(terms.at(next)?.kind ?? '')) next++;
    const skipped = values.length === 3 && isNumbering(terms, start) ? 1 : 0;
    runs.push({ values: values.slice(skipped), start: start + skipped, next });
  }
  return runs;
}

/** Whether a number only counts the answers, as in "Cell 3 1.5 2 r" and "3. 1.5 2 r". */
function isNumbering(terms: Term[], at: number): boolean {
  if (at === 0) return terms[0].text.endsWith('.');
  return isWhole(terms[at]) && (terms[at - 1].kind === 'word' || terms[at - 1].text === '#');
}

function readColoured(terms: Term[], runs: Run[]): Reading {
  const used = new Set(runs.flatMap(({ values, next }) => [...values, terms[next]]));
  const [yAt, xAt] = ['y', 'x'].map((axis) => terms.findIndex(({ kind }) => kind === axis));
  const namesYFirst = yAt >= 0 && (xAt < 0 || yAt < xAt);
  const attempts = runs.map(({ values, next }): Attempt => {
    if (values.length > 2) return TOO_MANY;
    const [x, y] = namesYFirst ? values.toReversed() : values;
    return attemptOf(x, y, terms[next]);
  });

  const last = runs[runs.length - 1];
  const extra = extraTerms(terms, last);
  for (const term of extra) used.add(term);
  if (extra.length > 0) attempts[attempts.length - 1] = TOO_MANY;
  const isCellRow = runs.length === 1 && last.values.length === 4;
  return { attempts, used, isClear: runs.every(({ values }) => values.length < 4), isCellRow };
}

/** What follows a line's last colour, if that is further values and not a remark such as "(3 ms)". */
function extraTerms(terms: Term[], { values, start, next }: Run): Term[] {
  const rest = terms.slice(next + 1).filter(({ kind }) => kind !== 'bracket');
  const otherColours = rest.filter(
    ({ kind, value }) => kind === 'colour' && value !== terms[next].value,
  );
  if (otherColours.length > 0) return rest;
  if (terms.at(next + 1)?.kind === 'bracket') return [];
  if (rest.every(({ kind }) => kind === 'value' || kind === 'colour')) return rest;
  const isProse = values.every(isWhole) && terms[next].text.length > 1;
  return start === 0 && rest.length === 1 && rest[0].kind === 'word' && !isProse ? rest : [];
}

/** "1.5 r" and "? 2 r" are attempts, while "3 red" and "70.5% red" are counts. */
function readOneValue(terms: Term[], { values, next }: Run): Reading | undefined {
  const isCount = isWhole(values[0]) && terms[next].text.length > 1;
  if (isCount || terms.some(({ text }) => text === '%')) return undefined;
  if (terms.slice(next + 1).some(({ kind }) => kind !== 'bracket')) return undefined;
  const isAlone = terms.length === 3 && terms.some(({ kind }) => kind === 'symbol');
  const used = new Set(isAlone ? terms : [...values, terms[next]]);
  const attempt = isAlone ? attemptOf(terms[0], terms[1], terms[2]) : TOO_FEW;
  return { attempts: [attempt], used, isClear: terms.length <= 3 && terms[0].kind !== 'word' };
}

function readUncoloured(terms: Term[], { values, start }: Run): Reading | undefined {
  const rest = terms.slice(terms.indexOf(values[values.length - 1]) + 1);
  const [x, y, ...others] = [...values, ...rest.filter(couldBeColour)];
  if (values.length < 2 || others.length > 1) return undefined;
  const colour = others.at(0);
  const areWhole = isWhole(x) && isWhole(y);
  if (colour && !standsForColour(colour, areWhole)) return undefined;

  const used = new Set([x, y, ...others]);
  const isClear = colour ? !areWhole : !isWhole(x) && !isWhole(y);
  if (!colour && start === 1 && terms[0].kind === 'colour' && !areWhole) {
    return { attempts: ['the colour must come after x and y'], used: used.add(terms[0]), isClear };
  }
  return { attempts: [attemptOf(x, y, colour)], used, isClear };
}

function couldBeColour({ kind, text }: Term): boolean {
  return kind !== 'bracket' && kind !== 'colourLabel' && !['=', ':', '|'].includes(text);
}

/** "1.5 2 purple" and "1 2 0" are attempts, while "1.5 2.5 ms" and "10 000 Zellen" are logs. */
function standsForColour(term: Term, afterWholeNumbers: boolean): boolean {
  if (UNIT.test(term.text)) return false;
  if (!afterWholeNumbers) return true;
  if (term.kind === 'value') return !(term.value > HIGHEST_COLOUR_NUMBER);
  return OTHER_COLOUR.test(term.text);
}
