/**
 * The memory in which a frame is drawn. Nothing in it lasts from one frame to the next:
 *
 *   Canvas | the inks | a count for each part | the filter's taps | the output
 *
 * The output is a list of cells, or else an image and after it each thread's tile.
 *
 * The owner writes the `Canvas` before a pass. A task writes only to its own count, its own stretch
 * or tile of the output, and its thread's tile.
 */
import { COLOUR_COUNT } from '#shared/cells/constants.ts';
import { CELL_BYTES, MAX_IMAGE_PIXELS, WORD_BYTES } from '#shared/cells/frame-constants.ts';
import { Box } from '../tree/box';
import { Column } from '../tree/column';

/** A list of cells is packed in parts, which are subtrees no deeper than this. */
export const MAX_PART_DEPTH = 8;

/** A tile's sums stay in a core's second-level cache. */
export const TILE_WIDTH = 128;
export const TILE_HEIGHT = 64;
/** A cell's light falls on this many pixels each way, and a tile has as many spare on each side. */
export const TAPS = 4;
export const TILE_ROW = TILE_WIDTH + 2 * TAPS;
/** A tile has a plane of sums for each colour. */
export const TILE_PLANE = TILE_ROW * (TILE_HEIGHT + 2 * TAPS);
export const SUMS_BYTES = COLOUR_COUNT * TILE_PLANE * sizeof<f32>();

/** A centre is placed to one part in `2 ** PHASE_BITS` of a pixel. */
export const PHASE_BITS = 6;
export const PHASES = 1 << PHASE_BITS;

/** Cells are added to a tile in batches of about this many. Each takes two words. */
export const BATCH_CELLS = 2048;
/** A thread's tile is the sums, and then the batch, with room to overshoot. */
const TILE_BYTES = SUMS_BYTES + 2 * BATCH_CELLS * sizeof<u64>();

const IMAGE_BYTES = usize(MAX_IMAGE_PIXELS) * WORD_BYTES;
const CHANNEL_BYTES = 2 * sizeof<v128>();
const INKS_AT = (offsetof<Canvas>() + 63) & ~63;
const COUNTS_AT = INKS_AT + 4 * CHANNEL_BYTES;
const TAPS_AT = COUNTS_AT + (1 << MAX_PART_DEPTH) * sizeof<i32>();
const OUTPUT_AT: usize = TAPS_AT + PHASES * sizeof<v128>();

@unmanaged
export class Canvas {
  /** For a list: the part of the world that it holds. */
  view: Box;
  unitsPerMetre: f64;
  /** The world's point at the image's top left corner. */
  leftX: f64;
  topY: f64;
  pxPerMetre: f64;
  /**
   * A cell's light is its radius in pixels, squared, times the gain, but at least `faintest`. A
   * pixel is full at 1.
   */
  gain: f32;
  faintest: f32;
  rowLength: i32;
  height: i32;

  partDepth: i32;
  showsMoves: bool;

  channelAt(which: i32): usize {
    return changetype<usize>(this) + INKS_AT + usize(which) * CHANNEL_BYTES;
  }

  get counts(): Column<i32> {
    return changetype<Column<i32>>(changetype<usize>(this) + COUNTS_AT);
  }

  tapsAt(phase: i32): usize {
    return changetype<usize>(this) + TAPS_AT + usize(phase) * sizeof<v128>();
  }

  get output(): usize {
    return changetype<usize>(this) + OUTPUT_AT;
  }

  tileOf(thread: i32): usize {
    return this.output + IMAGE_BYTES + usize(thread) * TILE_BYTES;
  }
}

export function canvasBytes(places: i32, threads: i32): usize {
  return OUTPUT_AT + max(usize(places) * CELL_BYTES, IMAGE_BYTES + usize(threads) * TILE_BYTES);
}
