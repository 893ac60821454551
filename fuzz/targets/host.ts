import type { Origin } from '#shared/protocol.ts';
import { complete } from '#shared/steps.ts';
import { openWorld } from '#worker/runtime/open-world.ts';
import { Timeline } from '#worker/runtime/timeline.ts';
import { Pool } from '#worker/threads/pool.ts';
import { WORLDS } from '#worker/worlds.ts';

const HOST = { pool: new Pool(), progress: () => undefined, warn: () => undefined };
const TICKS = 3;

export function open(origin: Origin): Timeline {
  return new Timeline(openWorld(WORLDS, origin, HOST), HOST);
}

/** Opens a world as the page does. What opens must also run, draw and save. */
export function openAndRun(origin: Origin, more?: (timeline: Timeline) => void): void {
  const timeline = open(origin);
  try {
    more?.(timeline);
    for (let tick = 0; tick < TICKS; tick++) timeline.advance(timeline.tick + 1);
    timeline.world.draw((byteLength) => new Uint8Array(byteLength));
    complete(timeline.save());
  } finally {
    timeline.world.dispose?.();
  }
}
