/** The side panel's two charts. Each takes the size of its holder, and lasts until its signal aborts. */
import uPlot from 'uplot';
import { say } from '#messages/say.ts';
import { isEstimate, type RateRow } from '#shared/cells/rates.ts';
import { COLOUR_NAMES, INDEX_NAMES, type IndexName } from '#shared/cells/scene.ts';
import { element, svgElement, watchSize } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import 'uplot/dist/uPlot.min.css';

/** The four colours belong to the cells, so the lines differ in lightness and in their dashes. */
const LINES = {
  kd: { ink: 'text', width: 2, dash: [] },
  quad: { ink: 'muted', width: 1.5, dash: [2, 3] },
  brute: { ink: 'muted', width: 1.5, dash: [8, 4] },
} as const;

/** Ticks/s against cells. Both axes are logarithmic, so a line's slope is how its time grows. */
export function rateChart(rows: readonly RateRow[], signal: AbortSignal): HTMLElement {
  const attributes = { class: 'cells-rate-chart', role: 'img', 'aria-label': say('meter.chart') };
  const holder = element('div', attributes);
  drawChart(holder, signal, rateOptions(rows));
  return element('div', {}, holder, rateLegend(rows));
}

type ChartOptions = Omit<uPlot.Options, 'width' | 'height'>;

function drawChart(holder: HTMLElement, signal: AbortSignal, chart: ChartOptions): uPlot {
  const options = { ...chart, width: 1, height: 100, legend: { show: false } };
  const plot = new uPlot(options, chart.data, holder);
  watchSize(holder, signal, () => {
    const { width, height } = holder.getBoundingClientRect();
    if (width > 0) plot.setSize({ width, height });
  });
  signal.addEventListener('abort', () => plot.destroy());
  return plot;
}

/** The room for labels grows with their size, which depends on the language. */
function inEms(ems: number): number {
  return ems * parseFloat(token('smallest'));
}

function axisLook(): uPlot.Axis {
  const grid = { stroke: token('line'), width: 1 };
  const font = `${inEms(1)}px ${token('font')}`;
  return { stroke: token('muted'), font, ticks: { show: false }, gap: 4, grid };
}

export function populationChart(holder: HTMLElement, signal: AbortSignal): uPlot {
  const axis: uPlot.Axis = {
    ...axisLook(),
    incrs: Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((n) => n * 10 ** power)).flat(),
    values: (_, splits) => splits.map((value) => say('cellView.compact', value, 4)),
  };
  return drawChart(holder, signal, {
    data: [[], ...COLOUR_NAMES.map(() => [])],
    padding: [6, inEms(1), 0, 0],
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: (_, min, max) => [min || 0, Math.max(max, min + 10)] },
      y: { range: (_, min, max) => padded(min, max) },
    },
    axes: [
      { ...axis, size: inEms(1.8), grid: { show: false } },
      { ...axis, size: inEms(4.6), space: 24 },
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
  });
}

/** The axis starts near the least count rather than at 0, where a large world's lines would be flat. */
function padded(min: number, max: number): [number, number] {
  const padding = Math.max((max - min) / 10, max / 200, 1);
  return [Math.max(min - padding, 0), max + padding];
}

/** Its figures are exponents of ten. Each index has two series: a line through all, and its estimates. */
function rateOptions(rows: readonly RateRow[]): ChartOptions {
  const look = axisLook();
  const axis: uPlot.Axis = {
    ...look,
    labelFont: look.font,
    labelSize: inEms(1.4),
    splits: (_, __, min, max) => labelledExponents(min, max),
    values: (_, splits) => splits.map((exponent) => say('cellView.compact', 10 ** exponent, 1)),
  };
  const exponents = rows.map(({ cells }) => Math.log10(cells));
  const columns = INDEX_NAMES.flatMap((index) => {
    const rates = rows.map((row) => row[index]);
    return [
      rates.map(({ ticksPerSecond }) => Math.log10(ticksPerSecond)),
      rates.map((rate) => (isEstimate(rate) ? Math.log10(rate.ticksPerSecond) : null)),
    ];
  });
  return {
    data: [exponents, ...columns],
    padding: [8, inEms(1.2), 0, 0],
    cursor: { show: false },
    scales: {
      // Left to itself, uPlot widens the range of a single point by up to 100.
      x: { time: false, range: () => decades(Math.min(...exponents), Math.max(...exponents)) },
      y: { range: (_, min, max) => decades(min, max) },
    },
    axes: [
      { ...axis, size: inEms(1.8), label: say('cellView.cells') },
      { ...axis, size: inEms(4.4), label: say('meter.rate') },
    ],
    series: [{}, ...INDEX_NAMES.flatMap(seriesOf)],
  };
}

function seriesOf(index: IndexName): uPlot.Series[] {
  const { ink, width, dash } = LINES[index];
  const stroke = token(ink);
  // Unlike its widths, uPlot takes dashes in the device's pixels.
  const dashPx = dash.map((length) => length * devicePixelRatio);
  const ring = { show: true, size: 8, width: 1.5, fill: token('surface') };
  return [
    { stroke, width, dash: dashPx, points: { show: true, size: 5, fill: stroke } },
    { stroke, paths: () => null, points: ring },
  ];
}

/** The whole exponents around a range, at least one apart. */
function decades(min: number, max: number): [number, number] {
  return [Math.floor(min), Math.max(Math.ceil(max), Math.floor(min) + 1)];
}

/** Every one from `low` to `high`, or every other where there would be too many to label. */
function labelledExponents(low: number, high: number): number[] {
  const exponents = Array.from({ length: high - low + 1 }, (_, at) => low + at);
  return exponents.length > 8 ? exponents.filter((exponent) => exponent % 2 === 0) : exponents;
}

function rateLegend(rows: readonly RateRow[]): HTMLElement {
  const entry = (label: string, mark: SVGElement): HTMLElement =>
    element('li', {}, svgElement('svg', { width: 20, height: 10 }, mark), label);
  const lines = INDEX_NAMES.map((index) => {
    const { ink, width, dash } = LINES[index];
    const look = { stroke: token(ink), 'stroke-width': width, 'stroke-dasharray': dash.join(' ') };
    return entry(say(`index.${index}`), svgElement('path', { d: 'M0 5h20', ...look }));
  });
  const hasEstimate = rows.some((row) => INDEX_NAMES.some((index) => isEstimate(row[index])));
  const ring = svgElement('circle', { cx: 10, cy: 5, r: 3.25 });
  return element(
    'ul',
    { class: 'cells-key cells-rate-legend', 'aria-hidden': 'true' },
    ...lines,
    hasEstimate && entry(say('meter.estimate'), ring),
  );
}
