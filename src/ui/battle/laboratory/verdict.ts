import { winRate, type Report } from '#shared/battle/balance/report.ts';
import { percent, summarise } from '#shared/battle/balance/summary.ts';
import { element, setText } from '#ui/kit/index.ts';

/** The win rate in words, and its interval on a scale that marks the fair range. */
export function verdict(): { element: HTMLElement; show(report: Report | undefined): void } {
  const [headline, details] = [element('h3'), element('p', { class: 'muted' })];
  const interval = element('div', { class: 'battle-interval' });
  const marks = ['0%', 'fair: 47% to 53%', '100%'].map((mark) => element('span', {}, mark));
  const scale = element(
    'div',
    { class: 'battle-scale', 'aria-hidden': 'true' },
    element('div', {}, interval),
    ...marks,
  );
  return {
    element: element(
      'section',
      { class: 'battle-verdict', 'aria-label': 'Win rate' },
      headline,
      scale,
      details,
    ),
    show(report) {
      const summary = report && report.runs > 0 ? summarise(report) : undefined;
      const { low, high } = winRate(report?.brothers ?? 0, report?.runs ?? 0);
      setText(headline, summary?.winRate ?? 'No matches yet');
      setText(
        details,
        summary
          ? `${summary.outcomes}. ${summary.lengths}.`
          : 'Each unit’s figures are for one match.',
      );
      interval.hidden = !summary;
      Object.assign(interval.style, { left: percent(low), width: percent(high - low) });
    },
  };
}
