import { VISIBLE_STEP_PX } from '#shared/cells/frame.ts';
import { STEP, TICKS_PER_SECOND } from '#shared/cells/scene.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';

/** Ticks that come closer together than this leave the display no room for pictures in between. */
const SHORTEST_GLIDE_MS = 25;

/** How long cells take to glide through a tick's move: 0 where they should jump to its end. */
export function glideMs(status: RunStatus, pxPerMetre: number): number {
  if (!isRunning(status) || status.seeking || status.speed === 'full') return 0;
  const tickMs = 1000 / (status.speed * TICKS_PER_SECOND);
  return tickMs >= SHORTEST_GLIDE_MS && STEP * pxPerMetre >= VISIBLE_STEP_PX ? tickMs : 0;
}
