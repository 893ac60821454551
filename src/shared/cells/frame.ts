/**
 * The body of a Cell Life frame. The worker writes it and the page reads it, through these views:
 *
 *   indexBoxes   Float64 × 5 a box    the spatial index's regions: a box and its depth
 *   seen         Float64 × 4 a cell   x, y, radius and last move of those that the inspected cell sees
 *   searchSteps  Float64 × 9 a step   the nodes that its search visits, as `search.ts` writes them
 *   searchMarks  Float64 × 5 a cell   the cells that those steps test or find
 *   ids          Float64 a cell       the ids of the cells that follow, unless those are their rows
 *   cells        32 bits × 4 a cell   x, y, radius, tag
 *   pixels       32 bits a pixel      red, green, blue and alpha, in rows from the top
 *
 * A frame holds what is in view: as cells from near, and as an image from far.
 *
 * Centres are fixed point, because a Float32 is too coarse to zoom into a wide world. The radius
 * is a Float32 in metres. The tag holds the row, which gives the id, so that a click hits the cell
 * that was on screen. It also holds the last move, so that the cell can glide along it.
 */
import { STEP } from './constants.ts';
import {
  CELL_BYTES,
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  FULL_STEP,
  ID_SHIFT,
  MOVE_MASK,
  RADIUS_WORD,
  REGION_NUMBERS,
  ROW_ALIGNMENT,
  TAG_WORD,
  WORD_BYTES,
} from './frame-constants.ts';
import { HEADINGS, type Cell } from './scene.ts';
import { nearestRim, type Box, type Point } from './shapes.ts';

export const SEEN_NUMBERS = 4;
export const SEARCH_STEP_NUMBERS = 9;
export const SEARCH_MARK_NUMBERS = 5;

/** A step that is shorter than this on screen is too short to be seen as a jump. */
export const VISIBLE_STEP_PX = 0.25;

/** An image of a part of the world. Its pixels are counted from the world's top left corner. */
export interface ImagePlace {
  left: number;
  top: number;
  width: number;
  height: number;
  pxPerMetre: number;
}

export interface FrameLayout {
  unitsPerMetre: number;
  /** Of the cells in the frame, which are none if it has an image. */
  cellCount: number;
  /** Whether it lists their ids, which once cells have been removed may be too large for a tag. */
  hasIds?: boolean;
  indexBoxCount: number;
  seenCount: number;
  /** Only while the search is shown. */
  search?: { stepCount: number; markCount: number };
  image: ImagePlace | null;
  /** At the same zoom, a view within this box needs no other frame. Null if it has every cell. */
  servesView: Box | null;
  /** Where the latest edit shows, if no tick has run since. */
  editedBox?: Box;
}

export interface CellFrame extends FrameLayout {
  indexBoxes: Float64Array;
  seen: Float64Array;
  searchSteps: Float64Array;
  searchMarks: Float64Array;
  ids: Float64Array;
  /** The cells as integers, for centres and tags. */
  words: Int32Array;
  /** The same bytes as floats, for radii. */
  floats: Float32Array;
  pixels: Int32Array;
}

export type DrawnCell = Omit<Cell, 'range'> & { id: number };

/** Each move that a tag can hold, in metres. */
export const MOVES: readonly Point[] = Array.from({ length: MOVE_MASK + 1 }, (_, move) => {
  const { x, y } = HEADINGS[move & COLOUR_MASK];
  const length = (STEP * (move >> COLOUR_BITS)) / FULL_STEP;
  return { x: x * length, y: y * length };
});

/** How many pixels apart an image's rows start. */
export function rowLength({ width }: ImagePlace): number {
  return Math.ceil(width / ROW_ALIGNMENT) * ROW_ALIGNMENT;
}

export function pixelCount(image: ImagePlace | null): number {
  return image ? rowLength(image) * image.height : 0;
}

export function frameByteLength(layout: FrameLayout): number {
  const doubles =
    REGION_NUMBERS * layout.indexBoxCount +
    SEEN_NUMBERS * layout.seenCount +
    SEARCH_STEP_NUMBERS * (layout.search?.stepCount ?? 0) +
    SEARCH_MARK_NUMBERS * (layout.search?.markCount ?? 0) +
    (layout.hasIds ? layout.cellCount : 0);
  return 8 * doubles + CELL_BYTES * layout.cellCount + WORD_BYTES * pixelCount(layout.image);
}

export function viewFrame(layout: FrameLayout, body: Uint8Array): CellFrame {
  const { buffer } = body;
  let offset = body.byteOffset;
  const takeDoubles = (length: number): Float64Array => {
    const doubles = new Float64Array(buffer, offset, length);
    offset += doubles.byteLength;
    return doubles;
  };
  return {
    ...layout,
    indexBoxes: takeDoubles(REGION_NUMBERS * layout.indexBoxCount),
    seen: takeDoubles(SEEN_NUMBERS * layout.seenCount),
    searchSteps: takeDoubles(SEARCH_STEP_NUMBERS * (layout.search?.stepCount ?? 0)),
    searchMarks: takeDoubles(SEARCH_MARK_NUMBERS * (layout.search?.markCount ?? 0)),
    ids: takeDoubles(layout.hasIds ? layout.cellCount : 0),
    words: new Int32Array(buffer, offset, CELL_WORDS * layout.cellCount),
    floats: new Float32Array(buffer, offset, CELL_WORDS * layout.cellCount),
    pixels: new Int32Array(
      buffer,
      offset + CELL_BYTES * layout.cellCount,
      pixelCount(layout.image),
    ),
  };
}

/** Where a cell is on screen while the share `toGo` of its last move is still to be shown. */
export function glided<Thing extends Point>(cell: Thing, move: number, toGo: number): Thing {
  return { ...cell, x: cell.x - toGo * MOVES[move].x, y: cell.y - toGo * MOVES[move].y };
}

export function drawnCell(frame: CellFrame, place: number, toGo = 0): DrawnCell {
  const { words, floats, unitsPerMetre } = frame;
  const at = place * CELL_WORDS;
  const tag = words[at + TAG_WORD];
  const cell = {
    x: words[at] / unitsPerMetre,
    y: words[at + 1] / unitsPerMetre,
    radius: floats[at + RADIUS_WORD],
    id: frame.hasIds ? frame.ids[place] : tag >>> ID_SHIFT,
    colour: tag & COLOUR_MASK,
  };
  return glided(cell, (tag >> COLOUR_BITS) & MOVE_MASK, toGo);
}

/** The cell under `point`, or else the one whose rim is nearest, if that is within `slack`. */
export function cellAt(
  frame: CellFrame,
  point: Point,
  slack: number,
  toGo = 0,
): DrawnCell | undefined {
  const { words, floats, unitsPerMetre } = frame;
  const candidates: DrawnCell[] = [];
  for (let place = 0, at = 0; place < frame.cellCount; place++, at += CELL_WORDS) {
    const reach = (floats[at + RADIUS_WORD] + slack + STEP) * unitsPerMetre;
    if (Math.abs(words[at] - point.x * unitsPerMetre) > reach) continue;
    if (Math.abs(words[at + 1] - point.y * unitsPerMetre) > reach) continue;
    candidates.push(drawnCell(frame, place, toGo));
  }
  return nearestRim(candidates, point, slack);
}
