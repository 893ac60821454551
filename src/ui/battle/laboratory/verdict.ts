import { winRate, type Report } from '#shared/battle/balance/report.ts';
import { percent, summarise } from '#shared/battle/balance/summary.ts';
import { element, setText } from '#ui/kit/index.ts';

export interface Verdict {
  element: HTMLElement;
  /** The bar and the line that say how far the work has come. */
  progress: HTMLElement;
  show(report: Report): void;
  /** Leaves any result on show, and says that it is for other numbers. */
  outdate(): void;
  showWork(state: string, fraction: number): void;
  showIdle(): void;
}

/** The win rate in words, and its interval on a scale that marks the fair range. */
export function verdict(): Verdict {
  const [headline, details] = [element('h3'), element('p', { class: 'muted' })];
  const interval = element('div', { class: 'battle-interval' });
  const marks = ['0%', 'fair: 47% to 53%', '100%'].map((mark) => element('span', {}, mark));
  const scale = element(
    'div',
    { class: 'battle-scale', 'aria-hidden': 'true' },
    element('div', {}, interval),
    ...marks,
  );
  const bar = element('progress', { max: 1, value: 0, 'aria-label': 'Matches played' });
  const work = element('p', { class: 'muted' });
  const section = element(
    'section',
    { class: 'battle-verdict', 'aria-label': 'Win rate' },
    headline,
    scale,
    details,
  );
  let summary: ReturnType<typeof summarise> | undefined;

  function show(report: Report): void {
    const { low, high } = winRate(report.brothers, report.runs);
    summary = summarise(report);
    section.classList.remove('outdated');
    setText(headline, summary.winRate);
    setText(details, `${summary.outcomes}. ${summary.lengths}.`);
    interval.hidden = false;
    Object.assign(interval.style, { left: percent(low), width: percent(high - low) });
  }

  function outdate(): void {
    showWork('The new numbers have not been run yet', 0);
    if (!summary) return;
    section.classList.add('outdated');
    setText(details, `Before your change. ${summary.outcomes}.`);
  }

  function showWork(state: string, fraction: number): void {
    bar.value = fraction;
    setText(work, state);
    if (!summary) setText(headline, state);
  }

  function showIdle(): void {
    summary = undefined;
    section.classList.remove('outdated');
    interval.hidden = true;
    showWork('Ready', 0);
    setText(headline, 'No matches yet');
    setText(details, 'The matches run after every change. Each unit’s figures are for one match.');
  }

  showIdle();
  return {
    element: section,
    progress: element('div', { class: 'battle-work' }, work, bar),
    show,
    outdate,
    showWork,
    showIdle,
  };
}
