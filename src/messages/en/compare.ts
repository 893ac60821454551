import type { Phrase } from '../phrase.ts';
import { counted } from './grammar.ts';

/** Comparing answers with the right ones, in the command and on the page. */
export const compare = {
  'compare.toleranceAdvice': 'Expected a percentage such as 5%, or a distance such as 1e-6.',
  'compare.noQueries': (file: string) =>
    `${file} holds answers, but the open world has no queries. Open their scene first.`,
  'compare.noneExpected': 'expected: There are no answers to compare with',

  // What a count of wrong answers leaves unsaid. The page stores these.
  'compare.tighter': (tolerance: string, wrong: number) =>
    `With a tighter tolerance of ${tolerance}, ${wrong} would be wrong.`,
  'compare.onlyRounded': (to: { decimals: number } | { digits: number }) =>
    `The answers are only rounded, to ${'digits' in to ? `${to.digits} significant digits` : counted(to.decimals, 'decimal')}, and are otherwise right.`,

  // `rgby compare`: its help and its refusals.
  'compare.help': 'grade answers against the expected ones',
  'compare.help.actual': 'the answers to grade, or - for standard input',
  'compare.help.expected': 'the right answers',
  'compare.help.scene': 'name the mistake, and explain the earliest wrong answer to this scene',
  'compare.oneStandardInput': 'only one of the files can be standard input',
  'compare.otherScene': (file: string, queries: number, answers: number) =>
    `${file} has ${queries} queries, but ${answers} answers are expected. Is it the right scene?`,

  // Its report. `answer` counts from 1.
  'compare.wrongLine': (line: number, answer: number, given: string | undefined, right: string) =>
    `line ${line}${line === answer ? '' : ` (answer ${answer})`}: got ${given ?? 'a line that is not "x y colour"'}, expected ${right}`,
  'compare.more': (count: number) => `and ${count} more. A file or a pipe gets them all.`,
  'compare.summary': (wrong: number, total: number, percent: number, tolerance: string) =>
    `${wrong} of ${total} answers wrong (${percent}%), with a tolerance of ${tolerance}`,
  'compare.swappedFiles': (disagreement: Phrase) =>
    `${disagreement} Or are the two files swapped, or for another scene?`,
  'compare.searching': 'Looking for the mistake',
  'compare.earliestSwapped': (answer: number) =>
    `The earliest wrong answer is number ${answer}: it has changed places with another query's.`,
  'compare.earliestAtStart': (answer: number, cell: number, pose: Phrase) =>
    `The earliest wrong answer is number ${answer}: cell ${cell} at tick 0. No tick has run, so it should be as the scene gives it: ${pose}.`,
  'compare.earliest': (answer: number, cell: number, tick: number) =>
    `The earliest wrong answer is number ${answer}: cell ${cell} at tick ${tick}. This is what it should have done.`,
};
