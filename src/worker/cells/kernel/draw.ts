/** Packs cells for the page, in the layout of shared/cells/frame.ts. */
import {
  BOX_NUMBERS,
  CELL_BYTES,
  COLOUR_BITS,
  RADIUS_WORD,
  SIDE_UNITS,
  TAG_WORD,
  WORD_BYTES,
} from '#shared/cells/frame-constants.ts';
import { cells, scratchOf } from './memory-map';

const BOX_BYTES = BOX_NUMBERS * sizeof<f64>();

/**
 * Packs `count` cells, from `slot` on, into the first thread's scratch: their box, then the cells.
 * Returns the slot after them. An empty slot is packed too, and overwritten by the next; the NaN
 * that it holds is passed over by `pmin` and `pmax`.
 */
export function drawBlock(slot: i32, count: i32, unitsPerMetre: f64): i32 {
  const scale = f64x2.splat(unitsPerMetre);
  // A cell that a file puts further outside the walls than fixed point reaches is drawn this far.
  const lowest = f64x2.splat(1 - f64(SIDE_UNITS));
  const highest = f64x2.splat(2 * f64(SIDE_UNITS) - 1);
  let least = highest;
  let most = lowest;
  let maxRadius = f64x2.splat(0);

  const box = scratchOf(0);
  const end = box + BOX_BYTES + usize(count) * CELL_BYTES;
  for (let at = box + BOX_BYTES; at < end; slot++) {
    const scaled = f64x2.mul(f64x2(cells.x[slot], cells.y[slot]), scale);
    const centre = f64x2.pmin(f64x2.pmax(scaled, lowest), highest);
    const radius = cells.radius[slot];
    const id = cells.id[slot];
    v128.store(at, i32x4.trunc_sat_f64x2_s_zero(centre));
    store<f32>(at, f32(radius), WORD_BYTES * RADIUS_WORD);
    store<i32>(at, (id << COLOUR_BITS) | cells.colour[slot], WORD_BYTES * TAG_WORD);
    at += usize(CELL_BYTES) * usize(id >= 0);

    least = f64x2.pmin(least, centre);
    most = f64x2.pmax(most, centre);
    maxRadius = f64x2.pmax(maxRadius, f64x2.splat(radius));
  }

  v128.store(box, f64x2.sub(f64x2.div(f64x2.trunc(least), scale), maxRadius));
  v128.store(box, f64x2.add(f64x2.div(f64x2.trunc(most), scale), maxRadius), sizeof<v128>());
  return slot;
}
