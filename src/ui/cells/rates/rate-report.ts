import { INDEX_LABELS } from '#shared/cells/index-labels.ts';
import { rateText, tableFindings, tableNotes } from '#shared/cells/rate-wording.ts';
import { rateRows, type RateRow, type WorldRates } from '#shared/cells/rates.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { button, element } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { RateChart } from './rate-chart.ts';
import './rates.css';

const HEADINGS = ['Cells', ...INDEX_NAMES.map((index) => INDEX_LABELS[index])];

type Messages = Pick<Shell<CellTypes>, 'notify' | 'alert'>;

/** One measurement of the open world: a chart, the same figures as a table, and what they show. */
export class RateReport {
  readonly element: HTMLElement;
  readonly #chart: RateChart;

  constructor({ tick, rates }: WorldRates, messages: Messages) {
    const rows = rateRows(rates);
    const caption = `Ticks/s on one thread, from tick ${tick.toLocaleString('en')}`;
    const notes = tableNotes(rates);
    const text = [caption, ...tabSeparated(rows), ...notes].join('\n');
    this.#chart = new RateChart(rows);
    this.element = element(
      'div',
      { class: 'stack cells-rates' },
      this.#chart.element,
      ...tableFindings(rates).map((finding) => element('p', {}, finding)),
      rateTable(caption, rows),
      element('p', { class: 'muted' }, notes.join(' ')),
      button({ label: 'Copy table', icon: 'copy', onClick: () => void copy(text, messages) }),
    );
  }

  dispose(): void {
    this.#chart.dispose();
    this.element.remove();
  }
}

function rateTable(caption: string, rows: readonly RateRow[]): HTMLElement {
  const headings = HEADINGS.map((heading) => element('th', { scope: 'col' }, heading));
  const line = (row: RateRow): HTMLElement =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, row.cells.toLocaleString('en')),
      ...INDEX_NAMES.map((index) => element('td', {}, rateText(row[index], { useGrouping: true }))),
    );
  return element(
    'table',
    {},
    element('caption', {}, caption),
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...rows.map(line)),
  );
}

/** A spreadsheet takes these lines as rows, so their numbers have no commas. */
function tabSeparated(rows: readonly RateRow[]): string[] {
  const lines = rows.map((row) => [row.cells, ...INDEX_NAMES.map((index) => rateText(row[index]))]);
  return [HEADINGS, ...lines].map((line) => line.join('\t'));
}

async function copy(text: string, messages: Messages): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    messages.notify('Copied the table.');
  } catch {
    messages.alert('The browser keeps its clipboard closed: select the table and copy that.');
  }
}
