/** Lays out a judgement as a page of text, or as JSON. */
import { stripVTControlCharacters, styleText } from 'node:util';
import { say, sayMessage } from '#messages/say.ts';
import { printable } from '#shared/quote.ts';
import type { Terms } from '#worker/cells/judge/examine.ts';
import type { Failure } from '#worker/cells/judge/marks.ts';
import {
  describeFailure,
  scoreOf,
  summaryOf,
  topicRows,
  type Block,
  type Score,
  type TableRow,
} from '#worker/cells/judge/report.ts';
import type { Judgement } from './judge-program.ts';
import { describeSpeed, growthPower, type Rate } from './speed.ts';

interface Report extends Score {
  remark?: string;
  speed?: { scene: string; rates: Rate[]; growth: number | null }[];
}

type Paint = (style: 'green' | 'red' | 'yellow' | 'bold', text: string) => string;

const LONGEST_LINE = 300;
const [FIRST_ERROR_LINES, LAST_ERROR_LINES] = [6, 12];

export function reportJson(judgement: Judgement): Report {
  const { speeds, lingering } = judgement;
  const { tests, ...totals } = scoreOf(judgement);
  const speed = speeds.map(({ plan, rates }) => {
    return { scene: plan.name, rates, growth: growthPower(rates) ?? null };
  });
  const remark = lingering && sayMessage(lingering);
  return { ...totals, remark, tests, speed: speed.length > 0 ? speed : undefined };
}

/** `keptAt` has the path of each failure's scene, if they were kept. */
export function reportText(
  judgement: Judgement,
  terms: Terms,
  { keptAt = [], hasColour = false }: { keptAt?: string[]; hasColour?: boolean } = {},
): string {
  const paint: Paint = (style, text) => (hasColour ? styleText(style, text) : text);
  const { failures, speeds, passedOver, lingering } = judgement;
  const notes = [passedOver, lingering].filter((note) => note !== undefined).map(sayMessage);
  const paragraphs = [
    topicLines(judgement, paint),
    [...summaryOf(judgement, terms).flatMap(blockLines), ...notes],
    ...failures.map((failure, at) => {
      const { topic } = failure;
      const isFirst = topic && failures.find((each) => each.topic === topic) === failure;
      const heading = isFirst ? [paint('bold', `== ${say(`topic.${topic}`)} ==`)] : [];
      return [...heading, ...failureLines(failure, terms, paint, keptAt.at(at))];
    }),
    ...speeds.map((speed) => describeSpeed(speed).flatMap(blockLines)),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function topicLines(judgement: Judgement, paint: Paint): string[] {
  return tableLines(topicRows(judgement)).map((line, at) => {
    const { tests, obstacle } = judgement.topics[at];
    const hasPassed = tests.every(({ verdict }) => verdict === 'passed');
    return paint(hasPassed ? 'green' : obstacle ? 'yellow' : 'red', line);
  });
}

function failureLines(failure: Failure, terms: Terms, paint: Paint, keptAt?: string): string[] {
  const { mistake, exhibit } = failure;
  const { given, errorText } = exhibit.trial.reply;
  const { title, body } = describeFailure(failure, terms);
  const lines = [...body.flatMap(blockLines), ...(given ? [] : errorLines(errorText))];
  if (keptAt !== undefined) lines.push(say('failure.watch', asWord(keptAt)));
  return [
    mistake ? say('common.in', paint('red', mistake), title) : sayMessage(title),
    ...indented(lines),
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

/** What a program or a compiler printed, fit to be shown. */
export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
    .map(printable);
}

export function blockLines(block: Block): string[] {
  if (Array.isArray(block)) return [say('common.sentences', block)];
  return indented('table' in block ? tableLines(block.table) : block.under.map(sayMessage));
}

/** Each column is as wide as its longest entry. */
function tableLines(table: TableRow[]): string[] {
  const rows = table.map((row) =>
    row.map((entry) => (typeof entry === 'object' ? sayMessage(entry) : `${entry}`)),
  );
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => (column < row.length ? row[column].length : 0)));
  const padded = rows.map((row) => row.map((text, column) => text.padEnd(widthOf(column))));
  return padded.map((row) => row.join('  ').trimEnd());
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
