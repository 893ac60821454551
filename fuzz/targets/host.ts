import type { Origin } from '#shared/protocol.ts';
import { writeSession } from '#shared/session/format.ts';
import { complete } from '#shared/steps.ts';
import { openTimeline } from '#worker/runtime/open-world.ts';
import type { Timeline } from '#worker/runtime/timeline.ts';
import { Pool } from '#worker/threads/pool.ts';
import { WORLDS } from '#worker/worlds.ts';

const HOST = { pool: new Pool(), progress: () => undefined, warn: () => undefined };
const TICKS = 3;

export function open(origin: Origin): Timeline {
  return openTimeline(WORLDS, origin, HOST, { nowMs: () => 0 });
}

/** Opens a world as the page does. What opens must also run, draw and save. */
export function openAndRun(origin: Origin, more?: (timeline: Timeline) => void): void {
  const timeline = open(origin);
  try {
    more?.(timeline);
    for (let tick = 0; tick < TICKS; tick++) timeline.step();
    timeline.world.draw((byteLength) => new Uint8Array(byteLength));
    complete(writeSession(complete(timeline.toSession())));
  } finally {
    timeline.world.dispose?.();
  }
}
