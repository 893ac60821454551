/**
 * The body of a Cell Life frame. The worker writes it and the page reads it, through these views:
 *
 *   blockBoxes   Float64 × 4 a block   the box around each block of `BLOCK_CELLS` cells, in metres
 *   indexBoxes   Float64 × 5 a box     the spatial index's regions: a box and its depth
 *   seen         Float64 × 3 a cell    x, y and radius of the cells that the inspected one sees
 *   cells        32 bits × 4 a cell    x, y, radius, tag
 *
 * Cells come in spatial order, so a block is a compact patch and a view can skip most of them.
 * Centres are fixed point, because a Float32 is too coarse to zoom into a wide world. The radius
 * is a Float32 in metres. The tag holds the id, so that a click hits the cell that was on screen.
 */
import {
  BLOCK_CELLS,
  BOX_NUMBERS,
  CELL_BYTES,
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  RADIUS_WORD,
  REGION_NUMBERS,
  TAG_WORD,
} from './frame-constants.ts';
import type { Cell } from './scene.ts';
import { boxAround, distance, type Box, type Point } from './shapes.ts';

export * from './frame-constants.ts';

const SEEN_NUMBERS = 3;

export interface FrameLayout {
  unitsPerMetre: number;
  cellCount: number;
  indexBoxCount: number;
  seenCount: number;
}

export interface CellFrame extends FrameLayout {
  blockBoxes: Float64Array;
  indexBoxes: Float64Array;
  seen: Float64Array;
  /** The cells as integers, for centres and tags. */
  words: Int32Array;
  /** The same bytes as floats, for radii. */
  floats: Float32Array;
}

export type DrawnCell = Omit<Cell, 'range'> & { id: number };

/** Cells `start` up to, but not including, `end` of a frame. */
export interface Run {
  start: number;
  end: number;
}

export function frameByteLength({ cellCount, indexBoxCount, seenCount }: FrameLayout): number {
  const doubles =
    BOX_NUMBERS * Math.ceil(cellCount / BLOCK_CELLS) +
    REGION_NUMBERS * indexBoxCount +
    SEEN_NUMBERS * seenCount;
  return 8 * doubles + CELL_BYTES * cellCount;
}

export function viewFrame(layout: FrameLayout, body: Uint8Array): CellFrame {
  let offset = body.byteOffset;
  const takeDoubles = (length: number): Float64Array => {
    const doubles = new Float64Array(body.buffer, offset, length);
    offset += doubles.byteLength;
    return doubles;
  };
  return {
    ...layout,
    blockBoxes: takeDoubles(BOX_NUMBERS * Math.ceil(layout.cellCount / BLOCK_CELLS)),
    indexBoxes: takeDoubles(REGION_NUMBERS * layout.indexBoxCount),
    seen: takeDoubles(SEEN_NUMBERS * layout.seenCount),
    words: new Int32Array(body.buffer, offset, CELL_WORDS * layout.cellCount),
    floats: new Float32Array(body.buffer, offset, CELL_WORDS * layout.cellCount),
  };
}

/** The stretches of the frame that hold every cell that reaches into `view`. */
export function runsInView({ blockBoxes, cellCount }: CellFrame, view: Box): Run[] {
  const runs: Run[] = [];
  for (let start = 0, at = 0; start < cellCount; start += BLOCK_CELLS, at += BOX_NUMBERS) {
    if (blockBoxes[at] > view.maxX || blockBoxes[at + 2] < view.minX) continue;
    if (blockBoxes[at + 1] > view.maxY || blockBoxes[at + 3] < view.minY) continue;
    const end = Math.min(start + BLOCK_CELLS, cellCount);
    const last = runs.at(-1);
    if (last?.end === start) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

export function drawnCell({ words, floats, unitsPerMetre }: CellFrame, place: number): DrawnCell {
  const at = place * CELL_WORDS;
  return {
    x: words[at] / unitsPerMetre,
    y: words[at + 1] / unitsPerMetre,
    radius: floats[at + RADIUS_WORD],
    id: words[at + TAG_WORD] >> COLOUR_BITS,
    colour: words[at + TAG_WORD] & COLOUR_MASK,
  };
}

/** The cell under `point`, or else the one whose rim is nearest, if that is within `slack`. */
export function cellAt(frame: CellFrame, point: Point, slack: number): DrawnCell | undefined {
  let nearest: DrawnCell | undefined;
  let nearestGap = slack;
  for (const { start, end } of runsInView(frame, boxAround(point, point, slack))) {
    for (let place = start; place < end; place++) {
      const cell = drawnCell(frame, place);
      const gap = distance(cell, point) - cell.radius;
      if (gap > nearestGap) continue;
      nearest = cell;
      nearestGap = gap;
    }
  }
  return nearest;
}
