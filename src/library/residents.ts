/**
 * A WebAssembly memory takes gigabytes of addresses however small it is, so Chromium allows about
 * 120, and Node about 12,000. Small worlds on one thread therefore share some: the residents have
 * one each, and the rest are parked.
 */
import type { CellEngine } from '#worker/cells/engine/engine.ts';
import { IS_NODE } from './host-pool.ts';

export const MOST_CELLS_TO_PARK = 1000;

/** A new world takes an old one's memory once there are this many, since that one may be forgotten. */
const USUAL_RESIDENTS = 64;
/** A parked world that is used again gets one more, up to this: a swap costs about ten ticks. */
const MOST_RESIDENTS = IS_NODE ? 4096 : USUAL_RESIDENTS;

/** From the one that has had its memory longest. */
const residents = new Set<CellEngine>();
const forgotten = new FinalizationRegistry<CellEngine>((engine) => residents.delete(engine));

/** Opens a small engine, which may be parked from now until `owner` is collected. */
export function openResident(owner: object, open: () => CellEngine): CellEngine {
  makeRoom(USUAL_RESIDENTS);
  const engine = open();
  admit(owner, engine);
  return engine;
}

export function unparkResident(owner: object, engine: CellEngine): void {
  makeRoom(MOST_RESIDENTS);
  engine.unpark();
  admit(owner, engine);
}

/** It is not parked after this, nor kept from being collected. */
export function dismissResident(engine: CellEngine): void {
  if (residents.delete(engine)) forgotten.unregister(engine);
}

function admit(owner: object, engine: CellEngine): void {
  residents.add(engine);
  forgotten.register(owner, engine, engine);
}

function makeRoom(limit: number): void {
  if (residents.size < limit) return;
  const [oldest] = residents;
  dismissResident(oldest);
  if (oldest.count <= MOST_CELLS_TO_PARK) oldest.park();
}
