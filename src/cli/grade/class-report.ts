/** report.html: how a class did, on one page that runs no script and fetches nothing. */
import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { printable } from '#shared/quote.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { roundedPercent } from '#worker/cells/judge/describe.ts';
import { spokenLanguage } from '../conventions/language.ts';
import { REQUIRED_TICKS_PER_SECOND } from '../judge/speed.ts';
import template from './class-report.html?raw';
import { topicIds, topicPercent, type Mark } from './mark.ts';

export interface About {
  title: string;
  /** A sentence on how the class was tested. */
  settings: string;
  seed: number;
}

/** The path is from the report's folder, with `/` between its segments. */
type LinkedMark = Mark & { feedbackPath: string };

/** A string is always text, and is escaped. Only `element` makes HTML. */
type Content = { readonly html: string } | string | number | readonly Content[];

/** A table's heading, its class in the template, and its cell in each row. */
type Column<Row> = [
  heading: Label | undefined,
  kind: 'student' | 'label' | 'number' | 'bar' | 'text',
  cellOf: (row: Row) => Content,
];

/** Empty if it has no rows. */
type Table = Content[];

type Section = [id: string, heading: Label, note: string, table: Table];

const BAND_POINTS = 10;
const MOST_MISTAKES = 10;
const NO_VALUE = '–';

const STUDENT: Column<LinkedMark> = ['class.student', 'student', studentLink];
const SCORE: Column<Mark> = ['class.score', 'number', ({ score }) => percentText(score)];

/** `unmarked` is how many students are still to come. */
export function classReport(marks: LinkedMark[], about: About, unmarked: number): string {
  const mistakesNote = say('class.mistakesNote', MOST_MISTAKES);
  const all: Section[] = [
    ['to-look-at-by-hand', 'class.byHand', say('class.byHandNote'), byHand(marks)],
    ['spread-of-scores', 'class.spread', say('class.spreadNote'), spread(marks)],
    ['topics', 'class.topics', say('class.topicsNote'), topics(marks)],
    ['commonest-mistakes', 'class.mistakes', mistakesNote, commonestMistakes(marks)],
    ['speed', 'class.speed', say('class.speedNote', REQUIRED_TICKS_PER_SECOND), speeds(marks)],
    ['all-students', 'class.all', say('class.allNote'), allStudents(marks)],
  ];
  const sections = all.filter(([, , , table]) => table.length > 0);
  return fillTemplate({
    language: spokenLanguage(),
    title: printable(about.title),
    summary: summary(marks, about, unmarked),
    contents: sections.map(([id, heading]) => element('a', { href: `#${id}` }, say(heading))),
    sections: sections.map(([id, heading, note, table]) => [
      element('h2', { id }, say(heading)),
      element('p', { class: 'quiet' }, note),
      table,
    ]),
  });
}

function summary(marks: Mark[], { settings }: About, unmarked: number): Content {
  const scores = scoresOf(marks);
  const figures = [
    [say('class.scored'), say('class.scoredCount', scores.length, marks.length)],
    [say('class.byHand'), marks.filter(needsLook).length],
    [say('class.meanScore'), percentText(scores.length > 0 ? mean(scores) : null)],
    [say('class.median'), percentText(scores.length > 0 ? median(scores) : null)],
  ].map(([term, value]) => element('div', {}, element('dt', {}, term), element('dd', {}, value)));
  return [
    unmarked > 0 ? element('p', { class: 'notice' }, say('class.unfinished', unmarked)) : [],
    element('dl', {}, figures),
    element('p', { class: 'quiet' }, settings),
  ];
}

function needsLook({ status, score, remarks }: Mark): boolean {
  return status !== 'marked' || score === 0 || remarks.length > 0;
}

function byHand(marks: LinkedMark[]): Table {
  const reasonsOf = ({ status, score, remarks }: Mark): Content => [
    status === 'marked' ? [] : element('strong', {}, say(`class.status.${status}`)),
    score === 0 ? element('strong', {}, say('class.scoredNothing')) : [],
    remarks.map((remark) => element('div', {}, printable(remark))),
  ];
  const lowestFirst = marks.filter(needsLook).sort((a, b) => (a.score ?? -1) - (b.score ?? -1));
  return tableOf(lowestFirst, [STUDENT, SCORE, ['class.why', 'text', reasonsOf]]);
}

function spread(marks: Mark[]): Table {
  const scores = scoresOf(marks).map(roundedPercent);
  const bands = Array.from({ length: 100 / BAND_POINTS + 1 }, (_, index) => {
    const from = 100 - BAND_POINTS * index;
    const to = from + BAND_POINTS;
    const count = scores.filter((score) => score >= from && score < to).length;
    return { label: from === 100 ? '100' : `${from}–${to - 1}.9`, count };
  });
  const most = Math.max(...bands.map(({ count }) => count));
  return tableOf(most > 0 ? bands : [], [
    ['class.score', 'label', ({ label }) => label],
    ['class.students', 'number', ({ count }) => count],
    [undefined, 'bar', ({ count }) => bar(count / most)],
  ]);
}

function topics(marks: Mark[]): Table {
  const means = topicIds(marks).flatMap((id) => {
    const percents = marks.flatMap((mark) => topicPercent(mark, id) ?? []);
    return percents.length > 0 ? { id, percent: mean(percents) } : [];
  });
  return tableOf(means, [
    ['class.topic', 'label', ({ id }) => say('class.topicName', id)],
    ['class.mean', 'number', ({ percent }) => `${percentText(percent)}%`],
    [undefined, 'bar', ({ percent }) => bar(percent / 100)],
  ]);
}

function commonestMistakes(marks: Mark[]): Table {
  const made = MISTAKES.flatMap(({ id }) => {
    const count = marks.filter(({ mistakes }) => mistakes.includes(id)).length;
    const words = say('class.quoted', message(`mistake.${id}.does`));
    const description = [element('strong', {}, id), element('div', {}, words)];
    return count > 0 ? { description, count } : [];
  }).sort((a, b) => b.count - a.count);
  return tableOf(made.slice(0, MOST_MISTAKES), [
    ['class.students', 'number', ({ count }) => count],
    ['class.mistake', 'text', ({ description }) => description],
  ]);
}

function speeds(marks: LinkedMark[]): Table {
  const fastestFirst = marks
    .filter(({ score, ticksPerSecond }) => score !== null && ticksPerSecond !== undefined)
    .sort((a, b) => (b.ticksPerSecond ?? 0) - (a.ticksPerSecond ?? 0));
  const rateOf = ({ ticksPerSecond }: Mark): Content =>
    ticksPerSecond ? Number(ticksPerSecond.toPrecision(3)) : NO_VALUE;
  const verdictOf = ({ ticksPerSecond }: Mark): string => {
    if (!ticksPerSecond) return say('class.notFinished');
    return say(ticksPerSecond < REQUIRED_TICKS_PER_SECOND ? 'class.tooSlow' : 'class.fastEnough');
  };
  return tableOf(fastestFirst, [
    STUDENT,
    ['class.rate', 'number', rateOf],
    ['class.growth', 'number', ({ growth }) => growth?.toFixed(1) ?? NO_VALUE],
    ['class.verdict', 'text', verdictOf],
  ]);
}

function allStudents(marks: LinkedMark[]): Table {
  const passedOf = ({ passed, total }: Mark): string =>
    passed === null ? NO_VALUE : `${passed}/${total}`;
  const findingsOf = ({ status, mistakes }: Mark): string =>
    status === 'marked' ? mistakes.join(', ') : say(`class.status.${status}`);
  return tableOf(marks, [
    STUDENT,
    SCORE,
    ['class.passed', 'number', passedOf],
    ['class.findings', 'text', findingsOf],
  ]);
}

function tableOf<Row>(rows: Row[], columns: Column<Row>[]): Table {
  if (rows.length === 0) return [];
  const headings = columns.map(([heading, kind]) =>
    element('th', { class: kind }, heading ? say(heading) : ''),
  );
  const body = rows.map((row) => {
    const cells = columns.map(([, kind, cellOf]) => element('td', { class: kind }, cellOf(row)));
    return element('tr', {}, cells);
  });
  const head = element('thead', {}, element('tr', {}, headings));
  return [element('table', {}, head, element('tbody', {}, body))];
}

function studentLink({ id, name, feedbackPath }: LinkedMark): Content {
  // Half a surrogate pair cannot be encoded. In a file's name it becomes U+FFFD, as it does here.
  const href = Buffer.from(feedbackPath).toString().split('/').map(encodeURIComponent).join('/');
  const link = element('a', { href, dir: 'auto' }, printable(name || id));
  return name && name !== id
    ? [link, ' ', element('bdi', { class: 'quiet' }, printable(id))]
    : link;
}

/** A drawing, because a browser leaves backgrounds out when it prints. */
function bar(share: number): Content {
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

function element(tag: string, attributes: Record<string, string>, ...children: Content[]): Content {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${htmlOf(value)}"`);
  return { html: `<${tag}${pairs.join('')}>${htmlOf(children)}</${tag}>` };
}

/** Fills each `{{name}}` in one pass, so that text which looks like one stays as it is. */
function fillTemplate(values: Record<string, Content>): string {
  return template.replace(/\{\{ ?(\w+) ?\}\}/g, (_, name: string) => htmlOf(values[name]));
}

function htmlOf(content: Content): string {
  if (typeof content === 'object') {
    return 'html' in content ? content.html : content.map(htmlOf).join('');
  }
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
