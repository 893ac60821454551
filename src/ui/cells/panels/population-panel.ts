import { say } from '#messages/say.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { section } from '#ui/kit/controls.ts';
import { element, watchSize } from '#ui/kit/dom.ts';
import { throttled } from '#ui/kit/job.ts';
import { refreshMs } from '#ui/shell/playback.ts';
import { colourCounts } from '../guide/colours.ts';
import type { CellShell, Panel } from '../viewport/viewport.ts';
import { populationChart } from './charts.ts';

/**
 * The four populations now, and a chart of them over time with the current tick marked. A click on
 * the chart goes to that tick.
 */
export function populationPanel(shell: CellShell): Panel {
  const counts = colourCounts();
  const holder = element('div', {
    class: 'cells-chart',
    role: 'img',
    'aria-label': say('population.chart'),
  });
  const mark = element('div', { class: 'cells-chart-now' });
  const plot = populationChart(holder, shell.signal);
  const replotting = throttled(shell.signal, replot, () => (status ? refreshMs(status) : 0));
  let status: RunStatus | undefined;
  let plotted = '';
  let isVisible = false;

  /** A running world is ahead of the plotted rows, and its mark then rests at their end. */
  function placeMark(): void {
    const tick = Math.min(status?.tick ?? 0, plot.data[0].at(-1) ?? 0);
    const translate = `${Math.round(plot.valToPos(tick, 'x') || 0)}px`;
    if (mark.style.translate !== translate) mark.style.translate = translate;
  }

  function replotIfStale(): void {
    const wanted = [status?.epoch, status?.revision, status?.tick].join();
    if (!status || !isVisible || wanted === plotted) return;
    plotted = wanted;
    replotting.request();
  }

  async function replot(signal: AbortSignal): Promise<void> {
    // Only a dead worker fails to answer, and the shell reports that.
    const series = await shell.simulation.series().catch(() => undefined);
    if (series?.columns.length !== COLOUR_NAMES.length || signal.aborted) return;
    plot.setData([series.ticks, ...series.columns]);
  }

  plot.over.append(mark);
  plot.hooks.draw = [placeMark];
  plot.over.addEventListener('click', ({ offsetX }) => {
    void shell.simulation.seek(Math.max(Math.round(plot.posToVal(offsetX, 'x')), 0));
  });
  watchSize(holder, shell.signal, () => {
    isVisible = holder.clientWidth > 0;
    replotIfStale();
  });
  return {
    element: section(say('population.title'), counts.element, holder),
    update(shown) {
      status = shown.status;
      counts.set(shown.readouts.populations);
      placeMark();
      replotIfStale();
    },
  };
}
