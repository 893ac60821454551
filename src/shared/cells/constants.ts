/**
 * The numbers of Cell Life that the kernel needs too. AssemblyScript compiles this file as well as
 * TypeScript, so it holds only constants, and a number that is divided is written with a point.
 */

export const TICKS_PER_SECOND = 15.0;
/** How far a cell moves in a tick, if nothing stops it. */
export const STEP = 1.0 / TICKS_PER_SECOND;
export const EPSILON = 1e-9;

export const COLOUR_COUNT = 4;
/** The colour of a row or a place that holds no cell. */
export const DELETED = 255;
