/** Small tables that let vectors replace branches. They are filled once for each memory. */
import { COLOUR_COUNT, STEP } from '#shared/cells/constants.ts';
import { cells, headings, laneOffsets, pairMasks } from './memory-map';
import { axisOf, signOf } from './rules';
import { Heading } from './state';
import { ALL_LANES, LEAF_SIZE } from './tree/node';

export function fillTables(): void {
  for (let pair = 0; pair < COLOUR_COUNT * COLOUR_COUNT; pair++) {
    const first = pair & 3;
    const second = pair >> 2;
    headingOf(pair).step = f64x2(STEP * signOf(first), STEP * signOf(second));
    headingOf(pair).isVertical = i64x2(-axisOf(first), -axisOf(second));
    headingOf(pair).closing = first === (second ^ 1) ? 2 * STEP : STEP;
    headingOf(pair).halfCrossing = (STEP / 2) * signOf(second) * (axisOf(first) ^ axisOf(second));
  }
  for (let lanes = 0; lanes < 4; lanes++) {
    v128.store(pairMasks + lanes * sizeof<v128>(), i64x2(-(lanes & 1), -(lanes >> 1)));
  }
  for (let mask = 0; mask <= ALL_LANES; mask++) {
    // Eight words: where each lane of the mask is in a vector, and then zeros.
    let at = laneOffsets + usize(mask) * LEAF_SIZE * sizeof<u32>();
    for (let lanes = mask; lanes !== 0; lanes &= lanes - 1) {
      store<u32>(at, ctz(lanes) * sizeof<u16>());
      at += sizeof<u32>();
    }
  }
}

/** The colours of a leaf, for `headingOf`: those of each two lanes are in the low bits of 16. */
export function colourPairs(firstPlace: i32): u64 {
  const colours = load<u64>(cells.colour.addressOf(firstPlace)) & (u64(0x03030303) * 0x100000001);
  return colours | (colours >> 6);
}

/** Takes the low four bits. */
export function headingOf(pair: i32): Heading {
  return changetype<Heading>(headings + usize(pair & 15) * offsetof<Heading>());
}

/** All ones in those of two 64-bit lanes whose bits are set. Takes the low two bits. */
export function pairMask(lanes: i32): v128 {
  return v128.load(pairMasks + usize(lanes & 3) * sizeof<v128>());
}
