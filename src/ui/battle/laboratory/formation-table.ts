import { winRate, type Report } from '#shared/battle/balance/report.ts';
import { percent } from '#shared/battle/balance/summary.ts';
import { FORMATIONS, type Formation } from '#shared/battle/roster.ts';
import { element } from '#ui/kit/index.ts';
import { formationName } from '../wording.ts';

export interface Pairing {
  brothers: Formation;
  demons: Formation;
  show(report: Report): void;
}

/** An empty table of every formation against every other, and a way to fill each cell. */
export function formationTable(caption: string): { element: HTMLElement; pairings: Pairing[] } {
  const pairings: Pairing[] = [];
  const rows = FORMATIONS.map((brothers) => {
    const cells = FORMATIONS.map((demons) => {
      const cell = element('td');
      pairings.push({ brothers, demons, show: (report) => fill(cell, report) });
      return cell;
    });
    return element('tr', {}, element('th', { scope: 'row' }, formationName(brothers)), ...cells);
  });
  const headings = ['Brothers ↓ Demons →', ...FORMATIONS.map(formationName)];
  const table = element(
    'table',
    { class: 'battle-formations', 'aria-label': 'Formation against formation' },
    element('caption', {}, element('span', {}, caption)),
    element('thead', {}, element('tr', {}, ...headings.map((name) => element('th', {}, name)))),
    element('tbody', {}, ...rows),
  );
  return { element: table, pairings };
}

/** A screen reader would give a cell's rate without the grey that says it is old, so it gets none. */
export function markOutdated(holder: HTMLElement): void {
  if (!holder.querySelector('td:not(:empty)')) return;
  holder.querySelector('caption span')?.replaceChildren('The brothers’ wins before your change');
  holder.querySelector('tbody')?.setAttribute('aria-hidden', 'true');
}

function fill(cell: HTMLElement, { brothers, runs }: Report): void {
  const { share, low, high } = winRate(brothers, runs);
  const interval = element('small', {}, ` ${Math.round(100 * low)}–${Math.round(100 * high)}`);
  cell.replaceChildren(`${Math.round(100 * share)}%`, interval);
  cell.className = share >= 0.5 ? 'brothers' : 'demons';
  cell.style.setProperty('--lead', percent(Math.min(0.45, 1.5 * Math.abs(share - 0.5))));
}
