// TRANSITION
/** What the command and the page say of measured rates. */
import { counted, countedInFigures } from '#shared/counted.ts';
import { formatRate } from '#shared/format-rate.ts';
import { INDEX_LABELS } from './index-labels.ts';
import { TABLE_TICKS, isEstimate, rateRows, type Rate, type RateRow } from './rates.ts';

const ESTIMATE_NOTE =
  '~ marks an estimate: a whole tick would have taken too long, so the time of a sample of the ' +
  'cells was scaled up.';

/** With fewer cells than this, the indexes differ by little more than noise. */
const TELLING_CELLS = 100;

export function rateText(rate: Rate, { useGrouping = false } = {}): string {
  if (!isEstimate(rate)) return formatRate(rate.ticksPerSecond, { useGrouping });
  return `~${formatRate(rate.ticksPerSecond, { digits: 2, useGrouping })}`;
}

/** What a table shows about the kd-tree and brute force. */
export function tableFindings(rates: readonly Rate[]): string[] {
  const rows = rateRows(rates);
  if (rows.every(({ cells }) => cells < TELLING_CELLS)) {
    return ['With so few cells, an index has little to save. Try a world of thousands.'];
  }
  // An estimate assumes how the time grows, so it cannot be evidence of that.
  const measured = rows.filter(({ kd, brute }) => !isEstimate(kd) && !isEstimate(brute));
  return [
    ...rows.slice(-1).map(describeLead),
    ...(measured.length >= 2 ? [describeGrowth(measured.slice(-2))] : []),
  ];
}

function describeLead({ cells, kd, brute }: RateRow): string {
  const isSure = !isEstimate(kd) && !isEstimate(brute);
  return (
    `With ${countedInFigures(cells, 'cell')}, the kd-tree is ${isSure ? '' : 'an estimated '}` +
    `${times(kd.ticksPerSecond / brute.ticksPerSecond)} as fast as brute force.`
  );
}

function describeGrowth([small, large]: RateRow[]): string {
  const slowdown = (index: 'kd' | 'brute'): string =>
    times(small[index].ticksPerSecond / large[index].ticksPerSecond);
  return (
    `From ${small.cells.toLocaleString('en')} to ${countedInFigures(large.cells, 'cell')}, a tick takes ` +
    `${slowdown('kd')} as long with the kd-tree, which passes over far cells, and ` +
    `${slowdown('brute')} as long by brute force, which tests every pair.`
  );
}

function times(ratio: number): string {
  return `${ratio.toLocaleString('en', { maximumSignificantDigits: 2 })} times`;
}

/** Which ticks a table's figures are for, and which figures are estimates. */
export function tableNotes(rates: readonly Rate[]): string[] {
  const cutShort = rates
    .filter((rate) => !isEstimate(rate) && !rate.froze && rate.ticks < TABLE_TICKS)
    .map(({ index, cells, ticks }) => {
      return `${counted(ticks, 'tick')} (${INDEX_LABELS[index]}, ${countedInFigures(cells, 'cell')})`;
    });
  const exceptions = cutShort.length > 0 ? `, but time allowed only ${cutShort.join(', ')}` : '';
  return [`Each index ran the same ticks, up to ${TABLE_TICKS}${exceptions}.`, ...caveats(rates)];
}

/** What a reader must know of any rates: that a world froze, or that some are estimates. */
export function caveats(rates: readonly Rate[]): string[] {
  const frozen = new Set(
    rates
      .filter(({ froze }) => froze)
      .map(
        ({ cells, ticks }) =>
          `after ${counted(ticks, 'tick')} with ${countedInFigures(cells, 'cell')}`,
      ),
  );
  const frozenNote = `The world was frozen ${[...frozen].join(', ')}. Later ticks are free, and were not counted.`;
  return [
    ...(frozen.size > 0 ? [frozenNote] : []),
    ...(rates.some(isEstimate) ? [ESTIMATE_NOTE] : []),
  ];
}
