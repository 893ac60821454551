/**
 * How a number marks its fraction, as bits. `1,234` and `1.234` may instead be grouping thousands.
 * The reader's kernel imports this file too, so it holds only whole numbers.
 */
export const POINT = 1;
export const COMMA = 2;
export const POINT_OR_GROUPING = 4;
export const COMMA_OR_GROUPING = 8;
