/** The report by topic, and what is still needed for it. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import type { Finding, Round, TestReport, TopicResult } from '#shared/cells/test-report.ts';
import { OUTPUT_ENDING } from '#shared/test-files.ts';
import { button } from '#ui/kit/controls.ts';
import { element, icon, note } from '#ui/kit/dom.ts';
import { findingWords } from './mistake-panel.ts';
import type { TestResult } from './test-run.ts';

interface Actions {
  /** Takes the finding's place in the report. */
  onChoose: (at: number) => void;
  onDownload: () => void;
}

const MOST_NAMES_SHOWN = 3;

export function reportParts(result: TestResult | undefined, actions: Actions): HTMLElement[] {
  const heading = element('h3', {}, say('tester.report'));
  const limits = note(say('tester.limits'));
  if (!result) return [heading, element('p', {}, say('tester.noReport')), limits];
  const { warnings, nextRound, topics, notes, findings } = result;
  const isRight = topics.every(({ tally }) => tally && tally.passed === tally.total);
  const ending = isRight ? 'tester.allRight' : findings.length > 0 && 'tester.again';
  return [
    heading,
    ...warnings.map((warning) => notice([warning])),
    ...(nextRound ? [roundNotice(result, nextRound, actions)] : []),
    ...notes.map((each) => element('p', {}, sayMessage(each))),
    element('ul', {}, ...topics.map((topic) => topicItem(topic, result, actions))),
    ...(ending ? [element('p', {}, say(ending))] : []),
    limits,
  ];
}

function roundNotice(
  { missing, round }: TestResult,
  { reasons }: Round,
  { onDownload }: Actions,
): HTMLElement {
  const shown = missing.slice(0, MOST_NAMES_SHOWN).map((name) => name + OUTPUT_ENDING);
  const isWhole = missing.length === 0;
  const sentences = isWhole
    ? [message('tester.nextRound', round), ...reasons, message('tester.nextSteps')]
    : [message('tester.missing', missing.length, shown), message('tester.missingAdvice')];
  const label = say('tester.downloadRound', round);
  const look = isWhole ? 'primary' : undefined;
  return notice(
    sentences,
    button({ label, icon: 'download', look, once: true, onClick: onDownload }),
  );
}

function notice(sentences: Message[], action?: HTMLElement): HTMLElement {
  const words = element('p', {}, say('common.sentences', sentences));
  return element(
    'div',
    { class: 'tester-notice' },
    icon('warning'),
    element('div', {}, words, action),
  );
}

function topicItem(
  { title, tally, obstacle }: TopicResult,
  { findings }: TestReport,
  { onChoose }: Actions,
): HTMLElement {
  const state = !tally ? 'unsettled' : tally.passed === tally.total ? 'passed' : 'failed';
  const count = tally ? say('report.passedOf', tally.passed, tally.total) : say('tester.unsettled');
  const mark = icon(state === 'passed' ? 'check' : state === 'failed' ? 'close' : 'more');
  return element(
    'li',
    {},
    element(
      'div',
      { class: 'cells-head', 'data-state': state },
      mark,
      element('strong', {}, say(title)),
      count,
    ),
    obstacle && note(sayMessage(obstacle)),
    ...findings.map((each, at) => each.topic === title && findingCard(each, () => onChoose(at))),
  );
}

function findingCard(finding: Finding, onClick: () => void): HTMLElement {
  const more = element('span', { class: 'tester-link' }, say('tester.show'));
  const card = element(
    'button',
    { type: 'button', class: 'cells-choice cells-mistake' },
    ...findingWords(finding),
    more,
  );
  card.addEventListener('click', onClick);
  return card;
}
