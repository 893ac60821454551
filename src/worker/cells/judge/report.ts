/** The judge's report, as messages and tables. To show it, word them and lay them out. */
import { message, type Message } from '#messages/message.ts';
import {
  allowedError,
  answerText,
  isRightAnswer,
  poseAt,
  toleranceText,
} from '#shared/cells/answers.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import { describeExplanation } from '#shared/cells/explanation.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { roundingNote } from '#shared/cells/rounding.ts';
import { isDefaultRule, ruleText } from '#shared/cells/rule.ts';
import { COLOUR_NAMES, tickAt } from '#shared/cells/scene.ts';
import { printable } from '#shared/quote.ts';
import { CellEngine } from '../engine/engine.ts';
import { swappedRows, type GivenAndExpected } from './diagnose.ts';
import { rightAnswersTo, type Findings, type NamedVerdict, type Terms } from './examine.ts';
import { TROUBLES, type Trouble } from './examinee.ts';
import { rounded, toArena, toScene } from './layout.ts';
import type { Exhibit, Failure } from './marks.ts';
import { isMistakeId } from './mistakes.ts';
import { WIDEST_MATCH } from './plain/program.ts';

/** Text in a table is data, such as an answer, and is shown as it is. */
export type TableRow = (Message | string | number)[];

/** Sentences that share a line, a table, or lines that belong under the one before. */
export type Block = Message[] | { table: TableRow[] } | { under: Message[] };

/** What `--json` prints of the findings. */
export interface Score {
  passed: number;
  total: number;
  /** From 0 to 100. Each topic counts equally. */
  score: number;
  topics: { id: string; passed: number; total: number }[];
  mistakes: MistakeId[];
  allowed?: MistakeId[];
  tests: NamedVerdict[];
}

export interface SceneFile {
  name: string;
  text: string;
}

const MOST_NAMES_SHOWN = 5;
const MOST_CELLS_SHOWN = 6;
const MOST_QUERIES_SHOWN = 6;

export function scoreOf({ topics, teacherTests, failures, allowed }: Findings): Score {
  const tests = [...(teacherTests ?? []), ...topics.flatMap((topic) => topic.tests)];
  const parts = teacherTests ? [teacherTests] : topics.map((topic) => topic.tests);
  const shares = parts.map(tally).map(({ passed, total }) => passed / total);
  return {
    ...tally(tests),
    score: (100 * shares.reduce((sum, share) => sum + share)) / shares.length,
    topics: topics.map(({ id, tests }) => ({ id, ...tally(tests) })),
    mistakes: failures.flatMap(({ mistake }) => mistake ?? []),
    allowed: allowed.length > 0 ? allowed : undefined,
    tests,
  };
}

function tally(tests: NamedVerdict[]): { passed: number; total: number } {
  const passed = tests.filter(({ verdict }) => verdict === 'passed');
  return { passed: passed.length, total: tests.length };
}

/** A percentage as people are shown it. Only full marks show as 100. */
export function roundedPercent(percent: number): number {
  return percent < 100 ? Math.min(rounded(percent, 1), 99.9) : 100;
}

export function causeOf({ mistake, exhibit }: Failure): MistakeId | Trouble | 'unexplained' {
  return mistake ?? exhibit.trial.reply.trouble?.verdict ?? 'unexplained';
}

/** The scene that shows each failure, in their order. */
export function failureScenes(failures: readonly Failure[]): SceneFile[] {
  return failures.map((failure) => {
    const cause = causeOf(failure);
    const isFirst = failures.find((each) => causeOf(each) === cause) === failure;
    const { layout, queries } = failure.exhibit.trial;
    const name = isFirst ? `${cause}.txt` : `${cause}-${failure.topic}.txt`;
    return { name, text: writeScene(toScene(layout, queries)) };
  });
}

/** A row for each topic: its name, how many tests passed, and why the others did not. */
export function topicRows({ topics, failures }: Findings): TableRow[] {
  return topics.map(({ id, tests, obstacle }) => {
    const { passed, total } = tally(tests);
    const causes = failures.filter(({ topic }) => topic === id).map(describeCause);
    if (tests.some(({ verdict }) => verdict === 'too-slow')) causes.push(message('cause.tooSlow'));
    const skipped = tests.filter(({ verdict }) => verdict === 'not-run').length;
    if (obstacle) causes.push(message('report.notExamined', skipped, total, obstacle));
    const count = message('report.passedOf', passed, total);
    return [message(`topic.${id}`), count, message('report.causes', causes)];
  });
}

function describeCause(failure: Failure): Message {
  if (failure.test === 'digits') return message('cause.fewDigits');
  const cause = causeOf(failure);
  return isMistakeId(cause) ? message('common.verbatim', cause) : message(`cause.${cause}`);
}

export function summaryOf(findings: Findings, terms: Terms): Block[] {
  const { teacherTests, allowed } = findings;
  const { exam, tolerance, disagreement } = terms;
  const { passed, total, score } = scoreOf(findings);
  const rule = isDefaultRule(exam.rule) ? undefined : ruleText(exam.rule);
  const totals = [message('report.passed', passed, total, toleranceText(tolerance), rule)];
  if (!teacherTests) totals.push(message('report.score', roundedPercent(score)));

  const lines = [totals];
  for (const verdict of [...TROUBLES, 'wrong-answer', 'not-run'] as const) {
    const failed = (teacherTests ?? []).filter((test) => test.verdict === verdict);
    const shown = failed.slice(0, MOST_NAMES_SHOWN).map(({ name }) => printable(name));
    if (failed.length > 0) lines.push([message('report.failedIn', verdict, failed.length, shown)]);
  }
  if (allowed.length > 0) lines.push([message('report.allowed', allowed)]);
  if (disagreement) lines.push([disagreement]);
  return lines;
}

/** What the program does wrong, how to fix it, and the scene that shows it. */
export function describeFailure(failure: Failure, terms: Terms): { title: Message; body: Block[] } {
  const { test, mistake, details = [], exhibit } = failure;
  const fault = exhibit.trial.reply.trouble?.fault;
  const detailLines = details.length > 0 ? [details] : [];
  const evidence = [...describeScene(exhibit), ...describeAnswers(failure, terms)];
  if (!mistake) {
    const cause = fault ?? message(test === 'digits' ? 'failure.wrong' : 'failure.unexplained');
    const title = message('failure.in', printable(test), cause);
    return { title, body: [...detailLines, ...evidence] };
  }
  const advice = [[message(`mistake.${mistake}.fix`)], ...detailLines, ...(fault ? [[fault]] : [])];
  return { title: message(`mistake.${mistake}.does`), body: [...advice, ...evidence] };
}

function describeScene({ trial: { layout, queries }, rows, ids = [] }: Exhibit): Block[] {
  const { width, height, cells } = layout;
  const isWhole = cells.length <= MOST_CELLS_SHOWN;
  const involved = new Set([...rows.map((row) => queries[row].id), ...ids]);
  const shown = isWhole ? [...cells.keys()] : [...involved].slice(0, MOST_CELLS_SHOWN);
  const size = message('failure.scene', width, height, cells.length, shown.length);
  if (shown.length === 0) return [[size]];

  const columns = ['cell', 'radius', 'range', 'starts'] as const;
  const table = shown.map((id): TableRow => {
    const { x, y, radius, range, colour } = cells[id];
    const pose = message('explain.pose', message(`colour.${COLOUR_NAMES[colour]}`), x, y);
    return [id, radius, range, pose];
  });
  return [[size], { table: [columns.map((name) => message(`failure.${name}`)), ...table] }];
}

/** The program's answers beside the right ones. If it gave none, what it was asked. */
function describeAnswers(failure: Failure, terms: Terms): Block[] {
  const { trial, rows } = failure.exhibit;
  const { queries } = trial;
  const { given } = trial.reply;
  if (!given)
    return queries.length > MOST_QUERIES_SHOWN ? [] : [[message('failure.asks', queries)]];

  const expected = failure.expected ?? rightAnswersTo(trial, terms.exam.rule);
  // A loose tolerance applies to a teacher's tests, but never to the exam's own questions.
  const tolerance = failure.expected
    ? terms.tolerance
    : { absolute: Math.min(allowedError(1, terms.tolerance), WIDEST_MATCH) };
  const wrongRows = rows.filter(
    (row) => !isRightAnswer(poseAt(given, row), expected, row, tolerance),
  );
  const columns = ['time', 'tick', 'cell', 'given', 'expected'] as const;
  const table = rows.map((row): TableRow => {
    const { seconds, tick, id } = queries[row];
    const mark = wrongRows.includes(row) ? message('failure.wrongRow') : '';
    return [seconds, tick, id, answerText(given, row), answerText(expected, row), mark];
  });
  const isShifted = rows.some((row) => tickAt(queries[row].seconds) !== queries[row].tick);
  return [
    { table: [columns.map((name) => message(`failure.${name}`)), ...table] },
    ...(isShifted ? [[message('failure.ownTime')]] : []),
    ...explainRow(failure, wrongRows.at(0) ?? rows[0], { given, expected, tolerance }, terms),
  ];
}

/** Why the right answer in a row is right, unless the failure has nothing to do with its cell. */
function explainRow(
  { topic, exhibit: { trial } }: Failure,
  row: number,
  answers: GivenAndExpected,
  { exam: { rule }, disagreement }: Terms,
): Block[] {
  const { given, expected, tolerance } = answers;
  const rounding = roundingNote(given, expected, tolerance);
  if (rounding) return [[rounding, message('failure.moreDigits')]];
  if (swappedRows(answers).includes(row)) return [[message('failure.swapped')]];
  const { tick, id } = trial.queries[row];
  if (tick === 0 || disagreement || topic === 'output' || topic === 'time') return [];

  const engine = new CellEngine({ ...toArena(trial.layout), rule });
  engine.advance(tick);
  const explanation = engine.explain(id);
  engine.dispose();
  if (!explanation) return [];
  const story = describeExplanation(explanation, rule);
  const isMove = topic === 'movement' || given.colour[row] === expected.colour[row];
  return [
    [message('failure.byTheRules', id, tick)],
    { under: isMove ? [story.move] : [story.sight, story.rule] },
  ];
}
