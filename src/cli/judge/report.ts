/** What a user gets of a judgement: a page of text or JSON, and the scenes that show its failures. */
import { stripVTControlCharacters, styleText } from 'node:util';
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { answerText } from '#shared/cells/answers.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import { describePose } from '#shared/cells/explanation.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { printable } from '#shared/quote.ts';
import {
  compareFailure,
  describeCause,
  describeFailure,
  describeObstacle,
  describeTotals,
  scoreOf,
  tally,
  testsIn,
} from '#worker/cells/judge/describe.ts';
import type { NamedVerdict, Terms } from '#worker/cells/judge/examine.ts';
import { TROUBLES } from '#worker/cells/judge/examinee.ts';
import { toScene } from '#worker/cells/judge/layout.ts';
import { causeOf, type Exhibit, type Failure } from '#worker/cells/judge/marks.ts';
import { sayInEnglish } from '../conventions/language.ts';
import { alignLeft, widthOf } from '../conventions/text-width.ts';
import type { Judgement } from './judge-program.ts';
import { REQUIRED_TICKS_PER_SECOND, type Rate, type Speed } from './speed.ts';

interface Report {
  passed: number;
  total: number;
  /** From 0 to 100. Each topic counts equally. */
  score: number;
  topics: { id: Judgement['topics'][number]['id']; passed: number; total: number }[];
  mistakes: MistakeId[];
  allowed?: MistakeId[];
  remark?: string;
  tests: NamedVerdict[];
  speed?: { scene: string; rates: Rate[]; growth: number | null }[];
}

export interface SceneFile {
  name: string;
  text: string;
}

type Paint = (style: 'green' | 'red' | 'yellow' | 'bold', text: string) => string;

const MOST_NAMES_SHOWN = 5;
const MOST_CELLS_SHOWN = 6;
const MOST_QUERIES_SHOWN = 6;
const LONGEST_LINE = 300;
const [FIRST_ERROR_LINES, LAST_ERROR_LINES] = [6, 12];
/** From this power of the number of cells up, a program seems to test every pair. */
const QUADRATIC_FROM = 1.7;

export function reportJson(judgement: Judgement): Report {
  const { topics, failures, allowed, speeds, lingering } = judgement;
  const tests = testsIn(judgement);
  const speed = speeds.map(({ plan, rates, growth }) => {
    return { scene: plan.name, rates, growth: growth ?? null };
  });
  return {
    ...tally(tests),
    score: scoreOf(judgement),
    topics: topics.map(({ id, tests }) => ({ id, ...tally(tests) })),
    mistakes: failures.flatMap(({ mistake }) => mistake ?? []),
    allowed: allowed.length > 0 ? allowed : undefined,
    remark: lingering && sayInEnglish(lingering),
    tests,
    speed: speed.length > 0 ? speed : undefined,
  };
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

/** `keptAt` has the path of each failure's scene, if they were kept. */
export function reportText(
  judgement: Judgement,
  terms: Terms,
  { keptAt = [], hasColour = false }: { keptAt?: string[]; hasColour?: boolean } = {},
): string {
  const paint: Paint = (style, text) => (hasColour ? styleText(style, text) : text);
  const { failures, speeds } = judgement;
  const paragraphs = [
    topicLines(judgement, paint),
    summaryLines(judgement, terms),
    ...failures.map((failure, at) => {
      const { topic } = failure;
      const isFirst = topic && failures.find((each) => each.topic === topic) === failure;
      const heading = isFirst ? [paint('bold', `== ${say(`topic.${topic}`)} ==`)] : [];
      return [...heading, ...failureLines(failure, terms, paint, keptAt.at(at))];
    }),
    ...speeds.map(speedLines),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

/** A line for each topic: its name, how many tests passed, and why the others did not. */
function topicLines({ topics, failures }: Judgement, paint: Paint): string[] {
  const rows = topics.map((topic) => {
    const { id, tests } = topic;
    const { passed, total } = tally(tests);
    const causes = failures.filter((failure) => failure.topic === id).map(describeCause);
    if (tests.some(({ verdict }) => verdict === 'too-slow')) causes.push(message('cause.tooSlow'));
    const obstacle = describeObstacle(topic);
    if (obstacle) causes.push(obstacle);
    const count = say('report.passedOf', passed, total);
    return [say(`topic.${id}`), count, say('report.causes', causes)];
  });
  return tableLines(rows, '').map((line, at) => {
    const { tests, obstacle } = topics[at];
    const hasPassed = tests.every(({ verdict }) => verdict === 'passed');
    return paint(hasPassed ? 'green' : obstacle ? 'yellow' : 'red', line);
  });
}

function summaryLines(judgement: Judgement, terms: Terms): string[] {
  const { teacherTests, allowed, passedOver, lingering } = judgement;
  const lines = [sayMessage(describeTotals(judgement, terms))];
  for (const verdict of [...TROUBLES, 'wrong-answer', 'not-run'] as const) {
    const failed = (teacherTests ?? []).filter((test) => test.verdict === verdict);
    const shown = failed.slice(0, MOST_NAMES_SHOWN).map(({ name }) => printable(name));
    if (failed.length > 0) lines.push(say('report.failedIn', verdict, failed.length, shown));
  }
  if (allowed.length > 0) lines.push(say('report.allowed', allowed));
  for (const note of [terms.disagreement, passedOver, lingering])
    if (note) lines.push(sayMessage(note));
  return lines;
}

/** What the program does wrong, how to fix it, and the scene that shows it. */
function failureLines(failure: Failure, terms: Terms, paint: Paint, keptAt?: string): string[] {
  const { test, mistake, exhibit } = failure;
  const { does, advice } = describeFailure(failure);
  const title = mistake
    ? say('common.in', paint('red', mistake), does)
    : say('failure.in', printable(test), does);
  const body = [...advice.map(sayMessage), ...sceneLines(exhibit), ...answerLines(failure, terms)];
  if (keptAt !== undefined) body.push(say('failure.watch', asWord(keptAt)));
  return [title, ...indented(body)];
}

function sceneLines({ trial: { layout, queries }, rows, ids = [] }: Exhibit): string[] {
  const { width, height, cells } = layout;
  const isWhole = cells.length <= MOST_CELLS_SHOWN;
  const involved = new Set([...rows.map((row) => queries[row].id), ...ids]);
  const shown = isWhole ? [...cells.keys()] : [...involved].slice(0, MOST_CELLS_SHOWN);
  const size = say('failure.scene', width, height, cells.length, shown.length);
  if (shown.length === 0) return [size];

  const columns = ['cell', 'radius', 'range', 'starts'] as const;
  const table = shown.map((id) => {
    return [id, cells[id].radius, cells[id].range, sayMessage(describePose(cells[id]))];
  });
  return [size, ...tableLines([columns.map((name) => say(`failure.${name}`)), ...table])];
}

/** The program's answers beside the right ones. If it gave none, its queries and its errors. */
function answerLines(failure: Failure, terms: Terms): string[] {
  const { trial, rows } = failure.exhibit;
  const { queries } = trial;
  const compared = compareFailure(failure, terms);
  if (!compared) {
    const asked = queries.length > MOST_QUERIES_SHOWN ? [] : [say('failure.asks', queries)];
    return [...asked, ...errorLines(trial.reply.errorText)];
  }

  const { given, expected, wrongRows, remarks, explanation } = compared;
  const columns = ['time', 'tick', 'cell', 'given', 'expected'] as const;
  const table = rows.map((row) => {
    const { seconds, tick, id } = queries[row];
    const mark = wrongRows.includes(row) ? say('failure.wrongRow') : '';
    return [seconds, tick, id, answerText(given, row), answerText(expected, row), mark];
  });
  const lines = [
    ...tableLines([columns.map((name) => say(`failure.${name}`)), ...table]),
    ...remarks.map(sayMessage),
  ];
  if (!explanation) return lines;
  return [
    ...lines,
    sayMessage(explanation.heading),
    ...indented(explanation.reasons.map(sayMessage)),
  ];
}

/** The start and the end. Each line is shown once, since a stack that overflows repeats a few. */
function errorLines(errorText: string): string[] {
  const lines = [...new Set(linesOf(errorText))];
  if (lines.length === 0) return [];
  const cut = lines.length - FIRST_ERROR_LINES - LAST_ERROR_LINES;
  if (cut > 1) lines.splice(FIRST_ERROR_LINES, cut, '…');
  return [say('failure.standardError'), ...indented(lines)];
}

export function speedLines({ plan, rates, courseRate, growth }: Speed): string[] {
  const { name, courseCells } = plan;
  const isTimed = rates.length > 0;
  const heading = say('timing.heading', name, REQUIRED_TICKS_PER_SECOND, courseCells, isTimed);
  if (!isTimed) return [heading];
  const rows = rates.map(({ cells, ticksPerSecond, isLowerBound }) => {
    const figure = Number(ticksPerSecond.toPrecision(3));
    const verdict = ticksPerSecond >= REQUIRED_TICKS_PER_SECOND ? 'fastEnough' : 'tooSlow';
    const rate = isLowerBound ? say('timing.over', figure) : figure;
    return [cells, rate, cells === courseCells ? say(`timing.${verdict}`) : ''];
  });
  if (Number.isNaN(courseRate)) rows.push([courseCells, say('timing.unfinished')]);
  const lines = [heading, ...tableLines([[say('timing.cells'), say('timing.rate')], ...rows])];
  if (growth === undefined) return lines;
  return [...lines, ...indented([say('timing.growth', growth, growth >= QUADRATIC_FROM)])];
}

/** What a program or a compiler printed, fit to be shown. */
export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
    .map(printable);
}

/** Each column is as wide as its longest entry. */
function tableLines(table: (string | number)[][], indent = '  '): string[] {
  const rows = table.map((row) => row.map(String));
  const widest = (column: number): number =>
    Math.max(...rows.map((row) => (column < row.length ? widthOf(row[column]) : 0)));
  const padded = rows.map((row) => row.map((text, column) => alignLeft(text, widest(column))));
  return padded.map((row) => indent + row.join('  ').trimEnd());
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** A path as one word of a command, in `sh` and in PowerShell. It may hold a student's name. */
function asWord(path: string): string {
  if (/^[\p{L}\d_./:-]+$/u.test(path)) return path;
  const quoteMark = process.platform === 'win32' ? "''" : "'\\''";
  return `'${printable(path).replaceAll("'", quoteMark)}'`;
}
