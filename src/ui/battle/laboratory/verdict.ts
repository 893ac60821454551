import { winRate, type Report } from '#shared/battle/balance/report.ts';
import { percent, summarise } from '#shared/battle/balance/summary.ts';
import { element, setText } from '#ui/kit/index.ts';

export interface Verdict {
  element: HTMLElement;
  /** The bar and the line that say how far the work has come. */
  progress: HTMLElement;
  show(report: Report | undefined): void;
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
  let hasRate = false;

  function show(report: Report | undefined): void {
    const summary = report && report.runs > 0 ? summarise(report) : undefined;
    const { low, high } = winRate(report?.brothers ?? 0, report?.runs ?? 0);
    hasRate = summary !== undefined;
    if (summary) setText(headline, summary.winRate);
    setText(
      details,
      summary
        ? `${summary.outcomes}. ${summary.lengths}.`
        : 'Change a number, and the matches run again. Each unit’s figures are for one match.',
    );
    interval.hidden = !summary;
    Object.assign(interval.style, { left: percent(low), width: percent(high - low) });
  }

  function showWork(state: string, fraction: number): void {
    bar.value = fraction;
    setText(work, state);
    if (!hasRate) setText(headline, state);
  }

  function showIdle(): void {
    show(undefined);
    showWork('Ready', 0);
    setText(headline, 'No matches yet');
  }

  showIdle();
  return {
    element: element(
      'section',
      { class: 'battle-verdict', 'aria-label': 'Win rate' },
      headline,
      scale,
      details,
    ),
    progress: element('div', { class: 'battle-work' }, work, bar),
    show,
    showWork,
    showIdle,
  };
}
