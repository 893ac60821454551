import uPlot from 'uplot';
import { INDEX_LABELS } from '#shared/cells/index-labels.ts';
import { isEstimate, type RateRow } from '#shared/cells/rates.ts';
import { INDEX_NAMES, type IndexName } from '#shared/cells/scene.ts';
import { element, svgElement, token } from '#ui/kit/index.ts';
import { axisLook } from '../panels/axis-look.ts';

const HEIGHT_PX = 190;

/** The four colours belong to the cells, so the lines differ in lightness and in their dashes. */
const LINES = {
  kd: { ink: 'text', width: 2, dash: [] },
  quad: { ink: 'muted', width: 1.5, dash: [2, 3] },
  brute: { ink: 'muted', width: 1.5, dash: [8, 4] },
} as const;

const compact = (value: number): string =>
  value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 1 });

/** Ticks/s against cells. Both axes are logarithmic, so a line's slope is how its time grows. */
export class RateChart {
  readonly element: HTMLElement;
  readonly #plot: uPlot;
  readonly #observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) this.#plot.setSize({ width: contentRect.width, height: HEIGHT_PX });
  });

  constructor(rows: readonly RateRow[]) {
    const holder = element('div', {
      class: 'cells-rate-chart',
      role: 'img',
      'aria-label': 'Chart of ticks per second against cells for each index, on logarithmic axes',
    });
    this.element = element('div', {}, holder, legend(rows));
    this.#plot = new uPlot(plotOptions(rows), plotData(rows), holder);
    this.#observer.observe(holder);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#plot.destroy();
  }
}

/** Exponents of ten. Each index has two series: a line through every figure, and its estimates. */
function plotData(rows: readonly RateRow[]): uPlot.AlignedData {
  const columns = INDEX_NAMES.flatMap((index) => {
    const rates = rows.map((row) => row[index]);
    return [
      rates.map(({ ticksPerSecond }) => Math.log10(ticksPerSecond)),
      rates.map((rate) => (isEstimate(rate) ? Math.log10(rate.ticksPerSecond) : null)),
    ];
  });
  return [rows.map(({ cells }) => Math.log10(cells)), ...columns];
}

function plotOptions(rows: readonly RateRow[]): uPlot.Options {
  const look = axisLook();
  const axis: uPlot.Axis = {
    ...look,
    labelFont: look.font,
    labelSize: 14,
    grid: { stroke: token('line'), width: 1 },
    splits: (_, __, min, max) => labelledExponents(min, max),
    values: (_, splits) => splits.map((exponent) => compact(10 ** exponent)),
  };
  const exponents = rows.map(({ cells }) => Math.log10(cells));
  return {
    width: 1,
    height: HEIGHT_PX,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      // Left to itself, uPlot widens the range of a single point by up to 100.
      x: { time: false, range: () => decades(Math.min(...exponents), Math.max(...exponents)) },
      y: { range: (_, min, max) => decades(min, max) },
    },
    axes: [
      { ...axis, size: 18, label: 'Cells' },
      { ...axis, size: 44, label: 'Ticks/s' },
    ],
    series: [{}, ...INDEX_NAMES.flatMap(seriesOf)],
  };
}

function seriesOf(index: IndexName): uPlot.Series[] {
  const { ink, width, dash } = LINES[index];
  const stroke = token(ink);
  return [
    {
      stroke,
      width,
      // Unlike its widths, uPlot takes dashes in the device's pixels.
      dash: dash.map((length) => length * devicePixelRatio),
      points: { show: true, size: 5, fill: stroke },
    },
    {
      stroke,
      paths: () => null,
      points: { show: true, size: 8, width: 1.5, fill: token('surface') },
    },
  ];
}

/** The whole exponents round a range, at least one apart. */
function decades(min: number, max: number): [number, number] {
  return [Math.floor(min), Math.max(Math.ceil(max), Math.floor(min) + 1)];
}

/** Every one from `low` to `high`, or every other where there would be too many to label. */
function labelledExponents(low: number, high: number): number[] {
  const exponents = Array.from({ length: high - low + 1 }, (_, at) => low + at);
  return exponents.length > 8 ? exponents.filter((exponent) => exponent % 2 === 0) : exponents;
}

function legend(rows: readonly RateRow[]): HTMLElement {
  const entry = (label: string, mark: SVGElement): HTMLElement =>
    element('span', {}, svgElement('svg', { width: 20, height: 10 }, mark), label);
  const lines = INDEX_NAMES.map((index) => {
    const { ink, width, dash } = LINES[index];
    const look = { stroke: token(ink), 'stroke-width': width, 'stroke-dasharray': dash.join(' ') };
    return entry(INDEX_LABELS[index], svgElement('path', { d: 'M0 5h20', ...look }));
  });
  const hasEstimate = rows.some((row) => INDEX_NAMES.some((index) => isEstimate(row[index])));
  const ring = svgElement('circle', { cx: 10, cy: 5, r: 3.25 });
  return element(
    'div',
    { class: 'cells-rate-legend', 'aria-hidden': 'true' },
    ...lines,
    hasEstimate && entry('Estimate', ring),
  );
}
