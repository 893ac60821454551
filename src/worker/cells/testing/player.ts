import { drawnCell, viewFrame } from '#shared/cells/frame.ts';
import { DEFAULT_RULE, INDEX_NAMES } from '#shared/cells/scene.ts';
import { boxAround } from '#shared/cells/shapes.ts';
import type { Random } from '#shared/random.ts';
import { cells } from '../world.ts';

/** Mostly a living cell, and now and then one that is gone or never was. */
function pickId(random: Random, { readouts, body }) {
  const frame = viewFrame(readouts.layout, body);
  if (frame.cellCount === 0 || random.chance(0.1)) return random.below(200);
  // A frame's order depends on the index, and the choice must not.
  const ids = Array.from({ length: frame.cellCount }, (_, place) => drawnCell(frame, place).id);
  return random.pick(ids.sort((a, b) => a - b));
}

/** Edits a small cell world at random, for the tests that every world must pass. */
export const player = {
  kind: cells,

  setup(random: Random) {
    const recipe = { pattern: 'random', seed: random.below(1000), cells: 5 + random.below(120) };
    return { from: 'recipe', recipe };
  },

  command(random: Random, frame) {
    const { width, height, typical } = frame.readouts;
    const point = () => ({ x: random.between(0, width), y: random.between(0, height) });
    const id = pickId(random, frame);
    const colour = random.below(4);
    const radius = typical.radius * random.between(0.2, 1.5);
    const range = radius * random.between(0, 8);
    const from = point();
    const stroke = { from, to: { x: from.x + 4 * radius, y: from.y + radius }, reach: 3 * radius };
    const ink = random.chance(0.5) ? { colour } : { seed: random.below(1000) };
    const rule = {
      ...DEFAULT_RULE,
      ownAtLeast: random.below(4),
      ownOverPercent: random.below(101),
    };
    return random.pick([
      { type: 'recolour', id, colour },
      { type: 'shiftColour', id, steps: 1 + random.below(3) },
      { type: 'move', id, to: point() },
      { type: 'resize', id, radius, range },
      { type: 'remove', id },
      { type: 'clear', box: boxAround(from, from, 5 * radius) },
      { type: 'clear', box: boxAround(from, from, 5 * radius), isCut: true },
      { type: 'erase', stroke },
      { type: 'add', cells: [{ ...point(), radius, range, colour }] },
      { type: 'brush', stroke, pitch: 2.5 * radius, radius, range, ink },
      { type: 'setRule', rule },
      { type: 'setRule', rule: frame.readouts.rule },
    ]);
  },

  lens(random: Random, frame) {
    const view = { minX: 0, minY: 0, maxX: frame.readouts.width, maxY: frame.readouts.height };
    return {
      index: random.pick(INDEX_NAMES),
      indexBoxes: random.chance(0.5) ? { view, minSize: 0 } : null,
      inspectedId: random.chance(0.5) ? pickId(random, frame) : null,
    };
  },
};
