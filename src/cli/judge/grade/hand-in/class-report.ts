/** report.html: how a class did, on one page that runs no script and fetches nothing. */
import { counted } from '#shared/counted.ts';
import { printable } from '#shared/quote.ts';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { REQUIRED_TICKS_PER_SECOND } from '../../speed.ts';
import { roundedPercent } from '../../report/lines.ts';
import type { Status } from '../../unmarkable.ts';
import type { Mark } from '../mark.ts';
import template from './class-report.html?raw';
import { topicIds, topicPercent } from './marks-table.ts';
import { element, fillTemplate, type Content, type Markup } from './markup.ts';

export interface About {
  title: string;
  /** A sentence on how the class was tested. */
  settings: string;
  /** How many students are still to come. */
  unmarked: number;
  /** From the report's folder, with `/` between its segments. */
  feedbackPathOf: (mark: Mark) => string;
}

/** One without a table is left out. */
interface Section {
  heading: string;
  note: string;
  table: Markup | undefined;
}

interface Column<Row> {
  heading: string;
  /** Its class in the template. */
  kind: 'student' | 'label' | 'number' | 'bar' | 'text';
  cellOf: (row: Row) => Content;
}

const CAUSES: Record<Exclude<Status, 'marked'>, string> = {
  'no-program': 'No program was found',
  'build-failed': 'The build failed',
  'no-compiler': 'Its compiler is not installed',
  'bad-archive': 'Its archive could not be opened',
  'too-large': 'It is too large',
  unreadable: 'Its files could not be read',
  'judge-failed': 'rgby failed on it',
};

const BAND_POINTS = 10;
const MOST_MISTAKES = 10;
const NO_VALUE = '–';

export function classReport(marks: Mark[], about: About): string {
  const student: Column<Mark> = {
    heading: 'Student',
    kind: 'student',
    cellOf: (mark) => studentLink(mark, about.feedbackPathOf(mark)),
  };
  const sections = [
    needsLookSection(marks, student),
    spreadSection(scoresOf(marks)),
    topicsSection(marks),
    mistakesSection(marks),
    speedSection(marks, student),
    studentsSection(marks, student),
  ].flatMap(({ heading, note, table }) => {
    return table ? { id: heading.toLowerCase().replaceAll(' ', '-'), heading, note, table } : [];
  });
  return fillTemplate(template, {
    title: printable(about.title),
    summary: summary(marks, about),
    contents: sections.map(({ id, heading }) => element('a', { href: `#${id}` }, heading)),
    sections: sections.map(({ id, heading, note, table }) => [
      element('h2', { id }, heading),
      element('p', { class: 'quiet' }, note),
      table,
    ]),
  });
}

function summary(marks: Mark[], { settings, unmarked }: About): Content {
  const scores = scoresOf(marks);
  const figures = [
    ['Scored', `${scores.length} of ${marks.length}`],
    ['To look at by hand', marks.filter(needsLook).length],
    ['Mean out of 100', percentText(scores.length > 0 ? mean(scores) : null)],
    ['Median', percentText(scores.length > 0 ? median(scores) : null)],
  ].map(([term, value]) => element('div', {}, element('dt', {}, term), element('dd', {}, value)));
  const notice = `Marking is not finished: ${counted(unmarked, 'more student')} to come.`;
  return [
    unmarked > 0 ? element('p', { class: 'notice' }, notice) : [],
    element('dl', {}, figures),
    element('p', { class: 'quiet' }, settings),
  ];
}

function needsLook({ status, score, remarks }: Mark): boolean {
  return status !== 'marked' || score === 0 || remarks.length > 0;
}

function needsLookSection(marks: Mark[], student: Column<Mark>): Section {
  const reasonsOf = ({ status, score, remarks }: Mark): Content => [
    status === 'marked' ? [] : element('strong', {}, CAUSES[status]),
    score === 0 ? element('strong', {}, 'It ran, but scored nothing') : [],
    remarks.map((remark) => element('div', {}, printable(remark))),
  ];
  const lowestFirst = marks.filter(needsLook).sort((a, b) => (a.score ?? -1) - (b.score ?? -1));
  return {
    heading: 'To look at by hand',
    note: 'Work that never ran has no score, and counts in no average. A name opens its feedback.',
    table: tableOf(lowestFirst, [
      student,
      { heading: 'Score', kind: 'number', cellOf: ({ score }) => percentText(score) },
      { heading: 'Why', kind: 'text', cellOf: reasonsOf },
    ]),
  };
}

function spreadSection(scores: number[]): Section {
  const bands = Array.from({ length: 100 / BAND_POINTS + 1 }, (_, index) => {
    const from = 100 - BAND_POINTS * index;
    const to = from + BAND_POINTS;
    const count = scores.map(roundedPercent).filter((score) => score >= from && score < to).length;
    return { label: from === 100 ? '100' : `${from}–${to - 1}.9`, count };
  });
  const most = Math.max(...bands.map(({ count }) => count));
  return {
    heading: 'Spread of scores',
    note: 'How many students have a score in each band.',
    table: tableOf(most > 0 ? bands : [], [
      { heading: 'Score', kind: 'label', cellOf: ({ label }) => label },
      { heading: 'Students', kind: 'number', cellOf: ({ count }) => count },
      { heading: '', kind: 'bar', cellOf: ({ count }) => bar(count / most) },
    ]),
  };
}

function topicsSection(marks: Mark[]): Section {
  const topics = topicIds(marks).flatMap((id) => {
    const percents = marks.flatMap((mark) => topicPercent(mark, id) ?? []);
    return percents.length > 0 ? { id, percent: mean(percents) } : [];
  });
  return {
    heading: 'Topics',
    note: "The share of each topic's tests that a student passed, on average.",
    table: tableOf(topics, [
      { heading: 'Topic', kind: 'label', cellOf: ({ id }) => id },
      { heading: 'Mean', kind: 'number', cellOf: ({ percent }) => `${percentText(percent)}%` },
      { heading: '', kind: 'bar', cellOf: ({ percent }) => bar(percent / 100) },
    ]),
  };
}

function mistakesSection(marks: Mark[]): Section {
  const made = MISTAKES.flatMap(({ id, does }) => {
    const count = marks.filter(({ mistakes }) => mistakes.includes(id)).length;
    return count > 0 ? { id, does, count } : [];
  }).sort((a, b) => b.count - a.count);
  return {
    heading: 'Commonest mistakes',
    note: `Up to ${MOST_MISTAKES}, each in the words that the student is given.`,
    table: tableOf(made.slice(0, MOST_MISTAKES), [
      { heading: 'Students', kind: 'number', cellOf: ({ count }) => count },
      {
        heading: 'Mistake',
        kind: 'text',
        cellOf: ({ id, does }) => [element('strong', {}, id), element('div', {}, `“${does}”`)],
      },
    ]),
  };
}

function speedSection(marks: Mark[], student: Column<Mark>): Section {
  const fastestFirst = marks
    .filter(({ score, ticksPerSecond }) => score !== null && ticksPerSecond !== undefined)
    .sort((a, b) => (b.ticksPerSecond ?? 0) - (a.ticksPerSecond ?? 0));
  const rateOf = ({ ticksPerSecond }: Mark): Content =>
    ticksPerSecond ? Number(ticksPerSecond.toPrecision(3)) : NO_VALUE;
  const growthOf = ({ growth }: Mark): Content => growth?.toFixed(1) ?? NO_VALUE;
  const verdictOf = ({ ticksPerSecond }: Mark): string => {
    if (!ticksPerSecond) return 'did not finish';
    return ticksPerSecond < REQUIRED_TICKS_PER_SECOND ? 'too slow' : 'fast enough';
  };
  return {
    heading: 'Speed',
    note:
      `The slower of the two large scenes, where ${REQUIRED_TICKS_PER_SECOND} ticks/s are required. ` +
      "Growth is the power of the number of cells with which a tick's time grows: " +
      'about 1 for a tree or a grid, and 2 for testing every pair.',
    table: tableOf(fastestFirst, [
      student,
      { heading: 'Ticks/s', kind: 'number', cellOf: rateOf },
      { heading: 'Growth', kind: 'number', cellOf: growthOf },
      { heading: 'Verdict', kind: 'text', cellOf: verdictOf },
    ]),
  };
}

function studentsSection(marks: Mark[], student: Column<Mark>): Section {
  const passedOf = ({ passed, total }: Mark): string =>
    passed === null ? NO_VALUE : `${passed}/${total}`;
  const findingsOf = ({ status, mistakes }: Mark): string =>
    status === 'marked' ? mistakes.join(', ') : CAUSES[status];
  return {
    heading: 'All students',
    note: 'A name opens its feedback.',
    table: tableOf(marks, [
      student,
      { heading: 'Score', kind: 'number', cellOf: ({ score }) => percentText(score) },
      { heading: 'Passed', kind: 'number', cellOf: passedOf },
      { heading: 'Findings', kind: 'text', cellOf: findingsOf },
    ]),
  };
}

function tableOf<Row>(rows: Row[], columns: Column<Row>[]): Markup | undefined {
  if (rows.length === 0) return undefined;
  const headings = columns.map(({ heading, kind }) => element('th', { class: kind }, heading));
  const body = rows.map((row) => {
    const cells = columns.map(({ kind, cellOf }) => element('td', { class: kind }, cellOf(row)));
    return element('tr', {}, cells);
  });
  const head = element('thead', {}, element('tr', {}, headings));
  return element('table', {}, head, element('tbody', {}, body));
}

function studentLink({ id, name }: Mark, path: string): Content {
  // Half a surrogate pair cannot be encoded. In a file's name it becomes U+FFFD, as it does here.
  const href = Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
  const link = element('a', { href, dir: 'auto' }, printable(name || id));
  return name && name !== id
    ? [link, ' ', element('bdi', { class: 'quiet' }, printable(id))]
    : link;
}

/** A drawing, because a browser leaves backgrounds out when it prints. */
function bar(share: number): Markup {
  const rectangle = element('rect', { width: `${(100 * share).toFixed(1)}%`, height: '100%' });
  return element('svg', { 'aria-hidden': 'true' }, rectangle);
}

function percentText(percent: number | null): string {
  return percent === null ? NO_VALUE : roundedPercent(percent).toFixed(1);
}

function scoresOf(marks: Mark[]): number[] {
  return marks.flatMap(({ score }) => score ?? []);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return mean([sorted[Math.floor(middle)], sorted[Math.ceil(middle)]]);
}
