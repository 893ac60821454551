/**
 * The sizes in a Cell Life frame, which `frame.ts` describes. The kernel packs by them, so
 * AssemblyScript compiles this file too, and it holds only whole numbers.
 */

export const BLOCK_CELLS = 256;
/** A box is minX, minY, maxX and maxY. A region of the index is a box and then its depth. */
export const BOX_NUMBERS = 4;
export const REGION_NUMBERS = BOX_NUMBERS + 1;

/** A cell's 32-bit words are x, y, its radius and its tag. */
export const WORD_BYTES = 4;
export const RADIUS_WORD = 2;
export const TAG_WORD = 3;
export const CELL_WORDS = 4;
export const CELL_BYTES = WORD_BYTES * CELL_WORDS;

/** A tag is `id << COLOUR_BITS | colour`. */
export const COLOUR_BITS = 2;
export const COLOUR_MASK = (1 << COLOUR_BITS) - 1;

/** The longer wall in fixed point. It leaves room for cells up to a wall's length outside. */
export const SIDE_UNITS = 1 << 30;
