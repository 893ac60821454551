/** Retraces one cell's last tick from what the kernel kept of it, with the kernel's own rules. */
import type { Explanation, Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, STEP } from '#shared/cells/scene.ts';
import type { CellStore } from './store.ts';
import { idsOf, slotsAround, slotsSeenBy } from './survey.ts';

export function explainLastTick(store: CellStore, id: number): Explanation {
  const slot = store.slotOf(id);
  const { x, y, radius, range, colour } = store.cellAt(slot);
  const before = poseBefore(store, slot);

  const seen: Explanation['seen'] = [0, 0, 0, 0];
  const seenSlots = slotsSeenBy(store, slot);
  for (const other of seenSlots) seen[store.kernel.colourBefore(other)]++;

  const previous = store.kernel.previousOf(before.colour);
  const given = store.kernel.colourAfter(
    before.colour,
    seen[before.colour],
    seen[previous],
    seenSlots.length,
  );
  const outcome = given === before.colour ? 'same' : given === previous ? 'previous' : 'next';
  const stoppedBy = findObstacle(store, slot, before);
  return { id, radius, range, before, after: { x, y, colour }, stoppedBy, seen, outcome };
}

/** Whom a cell saw in the last tick, by the colour that they had before recolouring. */
export function idsSeenInLastTick(store: CellStore, id: number): number[][] {
  const seen = slotsSeenBy(store, store.slotOf(id));
  return COLOUR_NAMES.map((_, colour) =>
    idsOf(
      store,
      seen.filter((other) => store.kernel.colourBefore(other) === colour),
    ),
  );
}

function axesOf(store: CellStore, colour: number): [along: 'x' | 'y', across: 'x' | 'y'] {
  return store.kernel.axisOf(colour) === 1 ? ['y', 'x'] : ['x', 'y'];
}

function poseBefore(store: CellStore, slot: number): Pose {
  const { x, y } = store.slots;
  const colour = store.kernel.colourBefore(slot);
  return {
    x: x[slot],
    y: y[slot],
    colour,
    [axesOf(store, colour)[0]]: store.kernel.alongBefore(slot),
  };
}

/** The nearest obstacle within a step. Of equals, the wall comes first, then the lowest id. */
function findObstacle(store: CellStore, slot: number, start: Pose): Explanation['stoppedBy'] {
  const { kernel, slots } = store;
  const [along, across] = axesOf(store, start.colour);
  const radius = slots.radius[slot];

  let travel = Math.min(STEP, kernel.gapToWall(start.colour, start[along], radius));
  let obstacle: Explanation['stoppedBy'] = travel < STEP ? { kind: 'wall' } : null;
  const others = slotsAround(store, start.x, start.y, radius + 2 * STEP);
  for (const other of others.sort((a, b) => slots.row[a] - slots.row[b])) {
    const met = slots.row[other] < slots.row[slot] ? store.cellAt(other) : poseBefore(store, other);
    const ahead = (met[along] - start[along]) * kernel.signOf(start.colour);
    const side = Math.abs(met[across] - start[across]);
    const gap = kernel.gapToContact(ahead, side, radius + slots.radius[other]);
    if (gap < travel) {
      travel = gap;
      obstacle = { kind: 'cell', id: store.idAt(other) };
    }
  }
  return obstacle;
}
