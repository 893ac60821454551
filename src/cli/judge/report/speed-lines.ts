import { REQUIRED_TICKS_PER_SECOND, growthPower, type Rate, type Speed } from '../speed.ts';
import { table } from './lines.ts';

/** From this power of the number of cells up, a program seems to test every pair. */
const QUADRATIC_FROM = 1.7;

export function speedLines({ plan, rates }: Speed): string[] {
  const heading = `Speed on a ${plan.name} scene, against the required ${REQUIRED_TICKS_PER_SECOND} ticks/s at ${plan.courseCells} cells:`;
  if (rates.length === 0) return [`${heading} no run finished with answers.`];
  const verdict = ({ cells, ticksPerSecond }: Rate): string => {
    if (cells !== plan.courseCells) return '';
    return ticksPerSecond >= REQUIRED_TICKS_PER_SECOND ? 'fast enough' : 'too slow';
  };
  const rows = rates.map((rate) => [rate.cells, rateText(rate), verdict(rate)]);
  const isCourseTimed = rates.some(({ cells }) => cells === plan.courseCells);
  if (!isCourseTimed) rows.push([plan.courseCells, 'did not finish', '']);
  return [heading, ...table([['cells', 'ticks/s', ''], ...rows]), ...growthLines(rates)];
}

function rateText({ ticksPerSecond, isLowerBound }: Rate): string {
  return `${isLowerBound ? 'over ' : ''}${Number(ticksPerSecond.toPrecision(3))}`;
}

function growthLines(rates: Rate[]): string[] {
  const power = growthPower(rates);
  if (power === undefined) return [];
  const advice =
    power >= QUADRATIC_FROM ? ' Testing every pair gives n^2, and a tree or a grid about n^1.' : '';
  return [`  With n cells, a tick's time grows as n^${power.toFixed(1)}.${advice}`];
}
