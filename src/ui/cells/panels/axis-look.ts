import type uPlot from 'uplot';
import { token } from '#ui/kit/index.ts';

/** What the axes of the panel's charts have in common. */
export function axisLook(): uPlot.Axis {
  return { stroke: token('muted'), font: `10px ${token('font')}`, ticks: { show: false }, gap: 4 };
}
