import {
  BLOCK_CELLS,
  CELL_WORDS,
  COLOUR_BITS,
  SIDE_UNITS,
  type CellFrame,
} from '../../../shared/worlds/cells/frame.ts';
import type { CellEngine } from './engine/engine.ts';

type Slots = ReturnType<CellEngine['slots']>;

/** A cell that a file puts further outside the walls than fixed point reaches is drawn this far. */
const LOWEST_UNITS = 1 - SIDE_UNITS;
const HIGHEST_UNITS = 2 * SIDE_UNITS - 1;

/** Fills in a frame's cells and the boxes of their blocks, in one pass over the engine's slots. */
export function drawCells(slots: Slots, frame: CellFrame): void {
  let slot = 0;
  for (let block = 0; block * BLOCK_CELLS < frame.cellCount; block++) {
    slot = drawBlock(slots, slot, frame, block);
  }
}

/** Draws the next living cells from `slot` on, and returns the slot after them. */
function drawBlock(slots: Slots, slot: number, frame: CellFrame, block: number): number {
  const { id, x, y, radius, colour } = slots;
  const { words, floats, blockBoxes, unitsPerMetre } = frame;
  const end = Math.min((block + 1) * BLOCK_CELLS, frame.cellCount) * CELL_WORDS;
  let minX = HIGHEST_UNITS;
  let minY = HIGHEST_UNITS;
  let maxX = LOWEST_UNITS;
  let maxY = LOWEST_UNITS;
  let maxRadius = 0;

  for (let at = block * BLOCK_CELLS * CELL_WORDS; at < end; slot++) {
    if (id[slot] < 0) continue;
    const unitsX = toUnits(x[slot] * unitsPerMetre);
    const unitsY = toUnits(y[slot] * unitsPerMetre);
    words[at] = unitsX;
    words[at + 1] = unitsY;
    floats[at + 2] = radius[slot];
    words[at + 3] = (id[slot] << COLOUR_BITS) | colour[slot];
    at += CELL_WORDS;
    if (unitsX < minX) minX = unitsX;
    if (unitsX > maxX) maxX = unitsX;
    if (unitsY < minY) minY = unitsY;
    if (unitsY > maxY) maxY = unitsY;
    if (radius[slot] > maxRadius) maxRadius = radius[slot];
  }

  blockBoxes[4 * block] = minX / unitsPerMetre - maxRadius;
  blockBoxes[4 * block + 1] = minY / unitsPerMetre - maxRadius;
  blockBoxes[4 * block + 2] = maxX / unitsPerMetre + maxRadius;
  blockBoxes[4 * block + 3] = maxY / unitsPerMetre + maxRadius;
  return slot;
}

function toUnits(scaled: number): number {
  if (scaled < LOWEST_UNITS) return LOWEST_UNITS;
  return scaled > HIGHEST_UNITS ? HIGHEST_UNITS : scaled | 0;
}
