import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import {
  MEASURING_SECONDS,
  rateRows,
  rateText,
  tableFindings,
  tableNotes,
  type RateRow,
  type WorldRates,
} from '#shared/cells/rates.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { button } from '#ui/kit/controls.ts';
import { element, note, setText } from '#ui/kit/dom.ts';
import { Job } from '#ui/kit/job.ts';
import type { Hold } from '#ui/shell/world-pause.ts';
import type { CellShell } from '../viewport/viewport.ts';
import { rateChart } from './charts.ts';

/** Measures the indexes on the open world, and shows the figures until `reset`. */
export function rateMeter(shell: CellShell): { element: HTMLElement; reset: () => void } {
  const job = new Job({ label: say('meter.bar'), signal: shell.signal, onChange: showState });
  // One button starts and cancels, so that the keyboard's focus stays where it is.
  const toggle = button({ label: say('meter.measure'), once: true, onClick: startOrCancel });
  const status = element('p', { class: 'muted', 'aria-live': 'polite' }, say('meter.invitation'));
  const meter = element('div', { class: 'stack' }, toggle, job.bar, status);
  let report: AbortController | undefined;

  function showState(isRunning: boolean): void {
    setText(toggle, say(isRunning ? 'meter.cancel' : 'meter.measure'));
    setText(status, isRunning ? say('meter.underWay', MEASURING_SECONDS) : say('meter.invitation'));
  }

  function startOrCancel(): void {
    if (job.isRunning) {
      job.cancel();
      setText(status, say('meter.cancelled'));
    } else {
      // A running world would share the worker with the copies, and drawing it would take their core.
      const hold = shell.pause.hold();
      void measure(hold).finally(() => hold.release());
    }
  }

  async function measure(hold: Hold): Promise<void> {
    const result = await job.run(async (context) => {
      await hold.begun;
      context.signal.throwIfAborted();
      return shell.simulation.runJob('measureRates', null, context);
    });
    if (!result) return;
    const success = message(hold.hasRun ? 'meter.disturbed' : 'meter.measured');
    setText(status, sayMessage(result.ok ? success : result.reason));
    if (result.ok) showReport(result.value);
  }

  function showReport(rates: WorldRates): void {
    report?.abort();
    report = new AbortController();
    const shown = meter.appendChild(rateReport(shell, rates, report.signal));
    report.signal.addEventListener('abort', () => shown.remove());
    // Someone who has turned to another control keeps their place in the panel.
    if (toggle.matches(':focus, :hover')) shown.scrollIntoView({ block: 'nearest' });
  }

  function reset(): void {
    job.cancel();
    showState(false);
    report?.abort();
  }

  shell.signal.addEventListener('abort', reset);
  return { element: meter, reset };
}

/** One measurement: a chart, what it shows, and the same figures as a table. */
function rateReport(
  shell: CellShell,
  { tick, rates }: WorldRates,
  signal: AbortSignal,
): HTMLElement {
  const rows = rateRows(rates);
  const caption = say('meter.caption', tick);
  const headings = [say('cellView.cells'), ...INDEX_NAMES.map((index) => say(`index.${index}`))];
  const notes = tableNotes(rates);

  async function copy(): Promise<void> {
    // A spreadsheet takes these lines as rows, so their numbers have no commas.
    const figures = rows.map((row) => [
      row.cells,
      ...INDEX_NAMES.map((index) => rateText(row[index])),
    ]);
    const lines = [headings, ...figures].map((line) => line.join('\t'));
    try {
      await navigator.clipboard.writeText([caption, ...lines, ...notes.map(sayMessage)].join('\n'));
      shell.notify(message('meter.copied'));
    } catch {
      shell.alert(message('meter.clipboardClosed'));
    }
  }

  return element(
    'div',
    { class: 'stack cells-rates' },
    rateChart(rows, signal),
    ...tableFindings(rates).map((finding) => element('p', {}, sayMessage(finding))),
    rateTable(caption, headings, rows),
    note(say('common.sentences', notes)),
    button({ label: say('meter.copy'), icon: 'copy', onClick: () => void copy() }),
  );
}

function rateTable(caption: string, headings: string[], rows: readonly RateRow[]): HTMLElement {
  const heads = headings.map((heading) => element('th', { scope: 'col' }, heading));
  const line = (row: RateRow): HTMLElement =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, say('cellView.figure', row.cells)),
      ...INDEX_NAMES.map((index) => element('td', {}, rateText(row[index], { useGrouping: true }))),
    );
  return element(
    'table',
    { class: 'cells-table' },
    element('caption', {}, caption),
    element('thead', {}, element('tr', {}, ...heads)),
    element('tbody', {}, ...rows.map(line)),
  );
}
