import type { RunStatus } from '#shared/protocol.ts';
import type { Viewport } from './viewport.ts';

/** What a browser without a GPU spends on putting a new picture on the screen. */
const COMPOSITING_MS = 5;
const GAP_PER_COST = 6;
const LONGEST_GAP_MS = 200;

/**
 * How far apart frames should come. At full speed with every core simulating, whatever the CPU
 * renderer spends is taken from the ticks, so it keeps to about a sixth of one core.
 */
export function frameGapMs({ speed, threads }: RunStatus, { renderer, drawMs }: Viewport): number {
  const hasSpareCore = threads < navigator.hardwareConcurrency;
  if (speed !== 'full' || hasSpareCore || renderer.name !== 'cpu') return 0;
  return Math.min(GAP_PER_COST * (drawMs + COMPOSITING_MS), LONGEST_GAP_MS);
}
