import type { RunStatus } from '#shared/protocol.ts';
import { prefersReducedMotion } from '#ui/kit/index.ts';
import type { Viewport } from './viewport.ts';

/** Under reduced motion a running world is shown as stills, fewer than three a second. */
const STILL_MS = 400;

/** Pictures that cost no more than this are drawn as often as the display can show them. */
const CHEAP_DRAW_MS = 8;
const GAP_PER_COST = 2;
const LONGEST_GAP_MS = 200;

/**
 * How far apart a running world's frames should come. At full speed with every core simulating,
 * whatever the CPU renderer spends is taken from the ticks, so it keeps to half of one core.
 */
export function frameGapMs({ speed, threads }: RunStatus, { renderer, drawMs }: Viewport): number {
  if (prefersReducedMotion()) return STILL_MS;
  const hasSpareCore = threads < navigator.hardwareConcurrency;
  if (speed !== 'full' || hasSpareCore || renderer.name !== 'cpu') return 0;
  return drawMs > CHEAP_DRAW_MS ? Math.min(GAP_PER_COST * drawMs, LONGEST_GAP_MS) : 0;
}
