import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import { element, section, token } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { colourCounts } from '../colours.ts';
import { axisLook } from './axis-look.ts';
import './population-chart.css';

const HEIGHT_PX = 132;
/** On a busy machine, painting the chart is taken from the ticks. */
const REFRESH_MS = { quiet: 500, busy: 3000 };

/**
 * The four populations now, and a chart of them over time with the current tick marked. A click on
 * the chart goes to that tick.
 */
export class PopulationChart {
  readonly #counts = colourCounts();
  readonly #holder = element('div', {
    class: 'cells-chart',
    role: 'img',
    'aria-label': 'Chart of the four populations over time',
  });
  readonly element = section('Population', this.#counts.element, this.#holder);

  readonly #shell: Shell<CellTypes>;
  readonly #plot = new uPlot(plotOptions(), [[], ...COLOUR_NAMES.map(() => [])], this.#holder);
  readonly #observer = new ResizeObserver(([{ contentRect }]) => {
    this.#widthPx = contentRect.width;
    if (this.#widthPx > 0) this.#plot.setSize({ width: this.#widthPx, height: HEIGHT_PX });
    void this.#refresh();
  });
  readonly #mark = element('div', { class: 'cells-chart-now' });
  #tick = 0;
  #widthPx = 0;
  #plotted = '';
  #wanted = '';
  #isResting = false;
  #restMs = REFRESH_MS.quiet;

  constructor(shell: Shell<CellTypes>) {
    this.#shell = shell;
    this.#observer.observe(this.#holder);
    this.#plot.over.append(this.#mark);
    this.#plot.hooks.draw = [() => this.#placeMark()];
    this.#plot.over.addEventListener('click', ({ offsetX }) => {
      void shell.simulation.seek(Math.max(Math.round(this.#plot.posToVal(offsetX, 'x')), 0));
    });
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#plot.destroy();
  }

  update({ status, readouts }: Frame<CellTypes>): void {
    this.#counts.set(readouts.populations);
    this.#tick = status.tick;
    this.#restMs = status.isMachineBusy && status.playing ? REFRESH_MS.busy : REFRESH_MS.quiet;
    this.#placeMark();
    this.#wanted = `${status.epoch} ${status.revision} ${status.tick}`;
    void this.#refresh();
  }

  /** A running world is ahead of the plotted rows, and its mark then rests at their end. */
  #placeMark(): void {
    const tick = Math.min(this.#tick, this.#plot.data[0].at(-1) ?? 0);
    const translate = `${Math.round(this.#plot.valToPos(tick, 'x') || 0)}px`;
    if (this.#mark.style.translate !== translate) this.#mark.style.translate = translate;
  }

  /** Rests after each refresh, and then catches up with whatever came meanwhile. */
  async #refresh(): Promise<void> {
    if (this.#widthPx === 0 || this.#wanted === this.#plotted || this.#isResting) return;
    this.#plotted = this.#wanted;
    this.#isResting = true;
    // Only a dead worker fails to answer, and the shell reports that.
    const series = await this.#shell.simulation.series().catch(() => undefined);
    setTimeout(() => {
      this.#isResting = false;
      if (!this.#shell.signal.aborted) void this.#refresh();
    }, this.#restMs);
    if (series?.columns.length !== COLOUR_NAMES.length || this.#shell.signal.aborted) return;
    this.#plot.setData([series.ticks, ...series.columns]);
  }
}

function plotOptions(): uPlot.Options {
  const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });
  const axis: uPlot.Axis = {
    ...axisLook(),
    incrs: Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat(),
    values: (_, splits) => splits.map((value) => compact.format(value)),
  };
  return {
    width: 1,
    height: HEIGHT_PX,
    padding: [6, 10, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: (_, min, max) => [min || 0, Math.max(max, min + 10)] },
      y: { range: (_, min, max) => padded(min, max) },
    },
    axes: [
      { ...axis, size: 18, grid: { show: false } },
      { ...axis, size: 46, space: 24, grid: { stroke: token('line'), width: 1 } },
    ],
    series: [
      {},
      ...COLOUR_NAMES.map((name) => ({
        stroke: token(name),
        width: 1.5,
        points: { show: false },
        pxAlign: false,
        // A count holds until the next row, however far off a stored chart has that.
        paths: uPlot.paths.stepped?.({ align: 1 }),
      })),
    ],
  };
}

/**
 * The axis starts near the least count rather than at 0, where a large world's lines would be flat.
 */
function padded(min: number, max: number): [number, number] {
  const padding = Math.max((max - min) / 10, max / 200, 1);
  return [Math.max(min - padding, 0), max + padding];
}
