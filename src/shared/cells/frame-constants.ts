/**
 * The sizes in a Cell Life frame, which `frame.ts` describes. The kernel packs by them, so
 * AssemblyScript compiles this file too, and it holds only whole numbers.
 */

/** A region of the index is minX, minY, maxX, maxY and its depth. */
export const REGION_NUMBERS = 5;

/** What a search does with a node. A leaf that it enters is `TESTED`. */
export const ENTERED = 0;
export const TESTED = 1;
export const PRUNED = 2;
export const WHOLE = 3;

/** A cell's 32-bit words are x, y, its radius and its tag. */
export const WORD_BYTES = 4;
export const RADIUS_WORD = 2;
export const TAG_WORD = 3;
export const CELL_WORDS = 4;
export const CELL_BYTES = WORD_BYTES * CELL_WORDS;

/** From its low bits up, a tag is the cell's colour, its last move and its row. */
export const COLOUR_BITS = 2;
export const COLOUR_MASK = (1 << COLOUR_BITS) - 1;
const MOVE_BITS = 8;
export const MOVE_MASK = (1 << MOVE_BITS) - 1;
export const ID_SHIFT = COLOUR_BITS + MOVE_BITS;

/** A move is the colour that gave its heading, and above that its length: this many for a step. */
export const FULL_STEP = MOVE_MASK >> COLOUR_BITS;

/** The longer wall in fixed point. It leaves room for cells up to a wall's length outside. */
export const SIDE_UNITS = 1 << 30;

/** An image's rows are padded to a multiple of this many pixels. */
export const ROW_ALIGNMENT = 4;
export const MAX_IMAGE_PIXELS = 2_700_000;
