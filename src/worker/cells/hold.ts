import type { CellCommand, CommandOf } from '#shared/cells/commands.ts';
import { EPSILON, type Disc } from '#shared/cells/scene.ts';
import { distance } from '#shared/cells/shapes.ts';
import type { CellEngine } from './engine/engine.ts';

/** Each is an edit in the log, on every tick. A longer queue pushes the held cell along. */
const MOST_CELLS_HELD_UP = 64;

/**
 * The moves that put a held cell back after a tick in which others followed it into its place. They
 * go back to where they stood, as do those that followed them. There are none if that makes no room.
 */
export function movesBack(engine: CellEngine, held: CommandOf<'move'>): CellCommand[] {
  const heldCell = engine.cell(held.id);
  if (!heldCell) return [];
  const place = { ...held.to, radius: heldCell.radius };
  const places = new Map<number, Disc>([[held.id, place]]);

  // A Map's iterator also visits the entries that are added on the way.
  for (const wanted of places.values()) {
    for (const id of engine.overlapping(wanted).filter((other) => !places.has(other))) {
      const lastTick = engine.explain(id);
      if (!lastTick || places.size > MOST_CELLS_HELD_UP) return [];
      const before = { ...lastTick.before, radius: lastTick.radius };
      if (distance(before, place) < before.radius + place.radius - EPSILON) return [];
      places.set(id, before);
    }
  }
  // Cells moved in the order of their ids, so in the reverse order each finds its place free.
  return [...places]
    .sort(([a], [b]) => b - a)
    .map(([id, { x, y }]) => ({ type: 'move', id, to: { x, y } }));
}
