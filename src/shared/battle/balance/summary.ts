import { TICKS_PER_SECOND } from '../types.ts';
import { winRate, type Report } from './report.ts';

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A report in words and rounded figures, the same on the command line and on the page. */
export interface Summary {
  winRate: string;
  outcomes: string;
  lengths: string;
  /** A row for each kind, under `UNIT_COLUMNS`. */
  units: string[][];
}

/** Each figure is for one unit in one match. */
export const UNIT_COLUMNS = ['Unit', 'Damage', 'Healing', 'Survival'];

export function summarise(report: Report): Summary {
  const { runs, ticks } = report;
  const { share, low, high } = winRate(report.brothers, runs);
  const whole = (count: number): string => Math.round(count).toLocaleString('en');
  const seconds = (length: number): string => `${(length / TICKS_PER_SECOND).toFixed(1)} s`;
  return {
    winRate: `The brothers win ${percent(share)} (95% interval ${percent(low)} to ${percent(high)})`,
    outcomes: `Matches ${whole(runs)}: brothers ${whole(report.brothers)}, demons ${whole(report.demons)}, draws ${whole(report.draws)}`,
    lengths: `Length ${seconds(ticks.total / runs)} on average, from ${seconds(ticks.shortest)} to ${seconds(ticks.longest)}`,
    units: report.units.map(({ name, count, damage, healing, survivors }) => [
      count > 1 ? `${name} (${whole(count)})` : name,
      whole(damage / count / runs),
      whole(healing / count / runs),
      percent(survivors / count / runs),
    ]),
  };
}
