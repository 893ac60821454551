/** A judgement as a page of text, and as JSON. */
import { styleText } from 'node:util';
import { isDefaultRule, ruleText } from '#shared/cells/rule-numbers.ts';
import { toleranceText } from '#shared/cells/tolerance.ts';
import { counted } from '#shared/counted.ts';
import { printable } from '#shared/quote.ts';
import type { Verdict } from '#worker/cells/judge/examinee.ts';
import type { Topic } from '#worker/cells/judge/topics.ts';
import {
  causeOf,
  type Examination,
  type Failure,
  type Judgement,
  type NamedVerdict,
} from '../judge-program.ts';
import { growthPower, type Rate } from '../speed.ts';
import { exhibitLines } from './exhibit-lines.ts';
import { indented, roundedPercent, table } from './lines.ts';
import { speedLines } from './speed-lines.ts';

export interface Report {
  passed: number;
  total: number;
  score: number;
  topics: { id: string; passed: number; total: number }[];
  mistakes: string[];
  allowed?: string[];
  remark?: string;
  tests: NamedVerdict[];
  speed?: { scene: string; rates: Rate[]; growth: number | null }[];
}

type Paint = (style: 'green' | 'red' | 'yellow' | 'bold', text: string) => string;

const TOPIC_NAMES: Record<Topic | 'speed', string> = {
  output: 'Reading and printing',
  time: 'Time and order',
  movement: 'Movement',
  sight: 'Sight',
  rule: 'The colour rule',
  index: 'The index',
  speed: 'Speed',
};

const FAILURES: [Verdict, string][] = [
  ['crash', 'Crashed in'],
  ['time-out', 'Timed out in'],
  ['out-of-memory', 'Ran out of memory in'],
  ['endless-output', 'Endless output in'],
  ['bad-output', 'Missing, extra or unreadable answers in'],
  ['wrong-answer', 'Wrong answers in'],
  ['not-run', 'After it had to be stopped so often, not run in'],
];
const MOST_NAMES_SHOWN = 5;

export function reportJson(judgement: Judgement): Report {
  const { topics, own, tests, failures, allowed, speeds, lingering } = judgement;
  const parts = own ? [own] : topics.map((topic) => topic.tests);
  const shares = parts.map((part) => countPassed(part) / part.length);
  const speed = speeds.map(({ plan, rates }) => ({
    scene: plan.name,
    rates,
    growth: growthPower(rates) ?? null,
  }));
  return {
    passed: countPassed(tests),
    total: tests.length,
    score: (100 * shares.reduce((sum, share) => sum + share)) / shares.length,
    topics: topics.map(({ id, tests }) => ({
      id,
      passed: countPassed(tests),
      total: tests.length,
    })),
    mistakes: failures.flatMap(({ mistake }) => mistake?.id ?? []),
    allowed: allowed.length > 0 ? allowed : undefined,
    remark: lingering,
    tests,
    speed: speed.length > 0 ? speed : undefined,
  };
}

/** `keptAt` has the path of each failure's scene, if they were kept. */
export function reportText(
  judgement: Judgement,
  examination: Examination,
  { keptAt, hasColour = false }: { keptAt?: string[]; hasColour?: boolean } = {},
): string {
  const paint: Paint = (style, text) => (hasColour ? styleText(style, text) : text);
  const { failures, speeds } = judgement;
  const paragraphs = [
    topicLines(judgement, paint),
    summaryLines(judgement, examination),
    ...failures.map((failure, at) => {
      const { topic } = failure;
      const isFirst =
        topic !== undefined && failures.findIndex((each) => each.topic === topic) === at;
      const path = keptAt?.[at];
      const [first, ...rest] = failureLines(failure, paint);
      return [
        ...(isFirst ? [paint('bold', `== ${TOPIC_NAMES[topic]} ==`)] : []),
        first,
        ...indented([...rest, ...exhibitLines(failure, examination)]),
        ...(path === undefined ? [] : [`  To watch it: rgby serve ${asWord(path)}`]),
      ];
    }),
    ...speeds.map(speedLines),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function countPassed(tests: NamedVerdict[]): number {
  return tests.filter(({ verdict }) => verdict === 'passed').length;
}

function topicLines({ topics, failures }: Judgement, paint: Paint): string[] {
  const rows = topics.map(({ id, tests, obstacle }) => {
    const causes = failures
      .filter(({ topic }) => topic === id)
      .map((each) => (each.test === 'digits' ? 'too few digits' : causeOf(each)));
    const skipped = tests.filter(({ verdict }) => verdict === 'not-run').length;
    if (tests.some(({ verdict }) => verdict === 'too-slow')) causes.push('too-slow');
    if (obstacle)
      causes.push(`${skipped < tests.length ? `${skipped} ` : ''}not examined: ${obstacle}`);
    return [TOPIC_NAMES[id], `${countPassed(tests)} of ${tests.length}`, causes.join(', ')];
  });
  return table(rows).map((line, at) => {
    const { tests, obstacle } = topics[at];
    return paint(
      countPassed(tests) === tests.length ? 'green' : obstacle ? 'yellow' : 'red',
      line.trim(),
    );
  });
}

function summaryLines(
  judgement: Judgement,
  { exam: { rule }, tolerance, disagreement }: Examination,
): string[] {
  const { own, allowed, passedOver, lingering } = judgement;
  const { passed, total, score } = reportJson(judgement);
  const terms = `with a tolerance of ${toleranceText(tolerance)}${isDefaultRule(rule) ? '' : ` and the rule ${ruleText(rule)}`}`;
  const failed = FAILURES.flatMap(([verdict, label]) => {
    const names = (own ?? []).filter((each) => each.verdict === verdict).map(({ name }) => name);
    if (names.length === 0) return [];
    const more = names.length > MOST_NAMES_SHOWN ? ', and more' : '';
    return `${label} ${names.length}: ${printable(names.slice(0, MOST_NAMES_SHOWN).join(', '))}${more}.`;
  });
  return [
    `Passed ${passed} of ${counted(total, 'test')}, ${terms}.${own ? '' : ` The score is ${roundedPercent(score)}.`}`,
    ...failed,
    ...(allowed.length > 0 ? [`Found, and allowed: ${allowed.join(', ')}.`] : []),
    ...[disagreement, passedOver, lingering].filter((note) => note !== undefined),
  ];
}

function failureLines({ test, mistake, detail, exhibit }: Failure, paint: Paint): string[] {
  const details = detail === undefined ? [] : [detail];
  const fault = exhibit.trial.reply.trouble?.fault;
  const cause = test === 'digits' ? '' : ', and no known mistake explains it';
  if (!mistake)
    return [`In ${printable(test)}: ${fault ?? `An answer is wrong${cause}.`}`, ...details];
  return [
    `${paint('red', mistake.id)}: ${mistake.does}`,
    mistake.mend,
    ...details,
    ...(fault ? [fault] : []),
  ];
}

/** A path as one word of a command, in `sh` and in PowerShell. It may hold a student's name. */
function asWord(path: string): string {
  if (/^[\p{L}\d_./:-]+$/u.test(path)) return path;
  const quoteMark = process.platform === 'win32' ? "''" : "'\\''";
  return `'${printable(path).replaceAll("'", quoteMark)}'`;
}
