/** A judgement as a page of text, and as JSON. */
import { diagnosisHeading } from '#shared/cells/diagnosis.ts';
import { passedOverNote } from '#shared/cells/files/read-output.ts';
import { roundingNote } from '#shared/cells/rounding.ts';
import { toleranceText, type Tolerance } from '#shared/cells/tolerance.ts';
import { counted } from '#shared/counted.ts';
import { printable } from '#shared/quote.ts';
import {
  TROUBLES,
  UNEXPLAINED,
  countPassed,
  type Exhibit,
  type Judgement,
} from '../judge-program.ts';
import { isAnswered, type TestResult, type Verdict } from '../run-test.ts';
import { growthPower } from '../speed.ts';
import { exhibitLines } from './exhibit-lines.ts';
import { indented } from './lines.ts';
import { speedLines } from './speed-lines.ts';

const FAILURES: [Verdict, string][] = [
  ['crash', 'Crashed in'],
  ['time-out', 'Timed out in'],
  ['endless-output', 'Endless output in'],
  ['bad-output', 'Missing, extra or unreadable answers in'],
  ['wrong-answer', 'Wrong answers in'],
  ['too-slow', 'Too slow in'],
  ['not-run', 'After it had to be stopped so often, not run in'],
];
const MOST_NAMES_SHOWN = 5;

/** `keptAt` has the path of each exhibit's scene, by its name, if they were kept. */
export function reportText(
  judgement: Judgement,
  tolerance: Tolerance,
  keptAt = new Map<string, string>(),
): string {
  const { results, speeds, diagnosis, exhibits } = judgement;
  const shown = (name: string): string[] => {
    const exhibit = exhibits.find((each) => each.name === name);
    const path = keptAt.get(name);
    const kept = path === undefined ? [] : [`To watch it: rgby serve ${asWord(path)}`];
    return exhibit ? indented([...exhibitLines(exhibit, tolerance), ...kept]) : [];
  };
  const troubles = exhibits.filter(({ name }) => TROUBLES.some((verdict) => verdict === name));
  const heading = diagnosisHeading(diagnosis);
  const paragraphs = [
    summaryLines(judgement, tolerance),
    ...troubles.map((exhibit) => [troubleLine(exhibit), ...shown(exhibit.name)]),
    heading === undefined ? harmlessLines(results, tolerance) : [heading, ...shown(UNEXPLAINED)],
    ...diagnosis.mistakes.map(({ id, does, mend }) => [
      `${id}: ${does}`,
      `  ${mend}`,
      ...shown(id),
    ]),
    ...speeds.map(speedLines),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

export function reportJson(judgement: Judgement): object {
  const { results, speeds, diagnosis } = judgement;
  const speed = speeds.map(({ plan, rates }) => ({
    scene: plan.name,
    rates,
    growth: growthPower(rates) ?? null,
  }));
  return {
    passed: countPassed(judgement),
    total: results.length,
    mistakes: diagnosis.mistakes.map(({ id }) => id),
    tests: results.map(({ test, verdict }) => ({ name: test.name, verdict })),
    speed: speed.length > 0 ? speed : undefined,
  };
}

function summaryLines(judgement: Judgement, tolerance: Tolerance): string[] {
  const { results } = judgement;
  const score = `${countPassed(judgement)} of ${counted(results.length, 'test')}`;
  const failures = FAILURES.flatMap(([verdict, label]) => {
    const names = results.filter((each) => each.verdict === verdict).map(({ test }) => test.name);
    if (names.length === 0) return [];
    const more = names.length > MOST_NAMES_SHOWN ? ', and more' : '';
    return `${label} ${names.length}: ${printable(names.slice(0, MOST_NAMES_SHOWN).join(', '))}${more}.`;
  });
  const noisy = results.filter(isAnswered).find(({ given }) => passedOverNote(given));
  const note = noisy ? [`In ${printable(noisy.test.name)}: ${passedOverNote(noisy.given)}`] : [];
  return [
    `Passed ${score}, with a tolerance of ${toleranceText(tolerance)}.`,
    ...failures,
    ...note,
  ];
}

function troubleLine({ result: { test, fault } }: Exhibit): string {
  return `In ${printable(test.name)}: ${fault}`;
}

/** Why tests failed, when the program follows the rules. */
function harmlessLines(results: TestResult[], tolerance: Tolerance): string[] {
  const wrong = results.filter(isAnswered).filter(({ verdict }) => verdict === 'wrong-answer');
  if (wrong.length === 0) return [];
  const { given, test } = wrong.reduce((a, b) => (b.given.x.length > a.given.x.length ? b : a));
  const note = roundingNote(given, test.expected, tolerance);
  if (note) return [`${note} Print more digits.`];
  return [
    "The answers are those that the rules give, but for their last digits. Either the tolerance is tighter than that, or a test's expected answers are wrong.",
  ];
}

/** A path as one word of a command, in `sh` and in PowerShell. It may hold a student's name. */
function asWord(path: string): string {
  if (/^[\p{L}\d_./:-]+$/u.test(path)) return path;
  const quoteMark = process.platform === 'win32' ? "''" : "'\\''";
  return `'${printable(path).replaceAll("'", quoteMark)}'`;
}
