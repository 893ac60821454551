/**
 * The way back over one tick, in half a byte for most cells: the colour that a cell had, and whether
 * it then stayed or took a full step. The place of any other cell is listed, so nothing is assumed.
 */
import { COLOUR_COUNT, DELETED, HEADINGS, STEP, type CellTable } from '#shared/cells/scene.ts';
import type { Difference } from '#worker/runtime/world.ts';
import type { CellSnapshot } from './snapshots.ts';

/** A code is one of these plus the colour, but for `WAS_DELETED`. */
const STAYED = 0;
const STEPPED = COLOUR_COUNT;
const LISTED = 2 * COLOUR_COUNT;
const WAS_DELETED = 3 * COLOUR_COUNT;

/** By code, for those below `LISTED`. */
const MOVE_X = Float64Array.from([0, STEP].flatMap((step) => HEADINGS.map(({ x }) => x * step)));
const MOVE_Y = Float64Array.from([0, STEP].flatMap((step) => HEADINGS.map(({ y }) => y * step)));

interface Moves {
  rows: number;
  /** Two to a byte, the even row in the low half. */
  codes: Uint8Array;
  /** The x and y of each listed cell. */
  places: Float64Array;
}

export function difference(later: CellSnapshot, earlier: CellSnapshot): Difference<CellSnapshot> {
  const { cells, ...rest } = earlier;
  const { radius, range } = cells;
  const hasSameSizes = radius === later.cells.radius && range === later.cells.range;
  return asDifference(rest, findMoves(later.cells, cells), hasSameSizes ? null : { radius, range });
}

/** Apart from `difference`, so that the closure does not keep either snapshot alive. */
function asDifference(
  rest: Omit<CellSnapshot, 'cells'>,
  moves: Moves,
  sizes: Pick<CellTable, 'radius' | 'range'> | null,
): Difference<CellSnapshot> {
  const arrays = [moves.codes, moves.places, ...Object.values(sizes ?? {})];
  return {
    byteLength: arrays.reduce((sum, { byteLength }) => sum + byteLength, 0),
    applyTo: ({ cells }) => ({ ...rest, cells: { ...cells, ...sizes, ...takeBack(cells, moves) } }),
  };
}

function findMoves({ x: toX, y: toY }: CellTable, { x, y, colour }: CellTable): Moves {
  const rows = colour.length;
  const codes = new Uint8Array(Math.ceil(rows / 2));
  const places: number[] = [];
  const leadsBack = (code: number, row: number): boolean =>
    Object.is(toX[row] - MOVE_X[code], x[row]) && Object.is(toY[row] - MOVE_Y[code], y[row]);

  for (let row = 0; row < rows; row++) {
    let code = WAS_DELETED;
    if (colour[row] !== DELETED) {
      if (leadsBack(STEPPED + colour[row], row)) code = STEPPED + colour[row];
      else if (leadsBack(STAYED + colour[row], row)) code = STAYED + colour[row];
      else {
        code = LISTED + colour[row];
        places.push(x[row], y[row]);
      }
    }
    codes[row >> 1] |= code << (4 * (row & 1));
  }
  return { rows, codes, places: Float64Array.from(places) };
}

/** A deleted row is all zeros. */
function takeBack(
  { x: toX, y: toY }: CellTable,
  { rows, codes, places }: Moves,
): Pick<CellTable, 'x' | 'y' | 'colour'> {
  const x = new Float64Array(rows);
  const y = new Float64Array(rows);
  const colour = new Uint8Array(rows);
  let listed = 0;
  for (let row = 0; row < rows; row++) {
    const code = (codes[row >> 1] >> (4 * (row & 1))) & 0xf;
    colour[row] = code === WAS_DELETED ? DELETED : code % COLOUR_COUNT;
    if (code < LISTED) {
      x[row] = toX[row] - MOVE_X[code];
      y[row] = toY[row] - MOVE_Y[code];
    } else if (code < WAS_DELETED) {
      x[row] = places[listed++];
      y[row] = places[listed++];
    }
  }
  return { x, y, colour };
}
