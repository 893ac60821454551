/**
 * Reduces the cells to an image, a tile at a time. Each cell adds its area to the sums of its
 * colour, and a pixel is the mix of the four inks by their sums.
 *
 * A small cell's area is spread over 4 × 4 pixels by a cubic B-spline. Its taps add up to 1 wherever
 * the cell stands, so a moving cell does not copykle, and they pass so little of what is finer than
 * a pixel that the rows of a lattice do not beat against the rows of pixels.
 */
import { cells, tree } from '../memory-map';
import { Box, boxAround, contains, meets } from '../tree/box';
import { LEAF_SIZE, NO_NODE, Node, SCATTERED } from '../tree/node';
import {
  BATCH_CELLS,
  Canvas,
  PHASES,
  PHASE_BITS,
  SUMS_BYTES,
  TAPS,
  TILE_HEIGHT,
  TILE_PLANE,
  TILE_ROW,
  TILE_WIDTH,
} from './canvas';

/** A larger cell is drawn as a disc. */
const LARGEST_SPOT_PX: f32 = 1.25;

/** So few cells are quicker to look at than to rule out. */
const FEW_CELLS = 128;

/** Adding this to a small float leaves it rounded to a whole number in the low bits. */
const ROUNDER: f32 = 8388608;

const ROW_BYTES = TILE_ROW * sizeof<f32>();
const PLANE_BYTES = TILE_PLANE * sizeof<f32>();
/** A spot is a key, which says where its taps fall and at which phases, and then its light. */
const SPOT_BYTES = sizeof<u64>();
const STREAMS: usize = 8;

export function fillTaps(canvas: Canvas): void {
  for (let phase = 0; phase < PHASES; phase++) {
    const ahead = f32(phase) / f32(PHASES);
    const behind: f32 = 1 - ahead;
    const taps = f32x4(outerTap(behind), innerTap(ahead), innerTap(behind), outerTap(ahead));
    v128.store(canvas.tapsAt(phase), taps);
  }
}

function innerTap(distance: f32): f32 {
  return f32(2.0 / 3) + distance * distance * (distance / 2 - 1);
}

function outerTap(nearness: f32): f32 {
  return (nearness * nearness * nearness) / 6;
}

export function tilesAcross(canvas: Canvas): i32 {
  return (canvas.rowLength + TILE_WIDTH - 1) / TILE_WIDTH;
}

export function paintTile(canvas: Canvas, tile: i32, thread: i32): void {
  const left = (tile % tilesAcross(canvas)) * TILE_WIDTH;
  const top = (tile / tilesAcross(canvas)) * TILE_HEIGHT;
  const sums = canvas.tileOf(thread);
  for (let at = sums; at < sums + SUMS_BYTES; at += 2 * sizeof<v128>()) {
    v128.store(at, f32x4.splat(0));
    v128.store(at, f32x4.splat(0), sizeof<v128>());
  }
  addCells(canvas, sums, left, top);
  mixInks(canvas, sums, left, top);
}

function addCells(canvas: Canvas, sums: usize, left: i32, top: i32): void {
  const metresPerPx = 1 / canvas.pxPerMetre;
  const leftX = canvas.leftX + f64(left) * metresPerPx;
  const topY = canvas.topY - f64(top) * metresPerPx;
  const reach = f64(TAPS / 2) * metresPerPx;
  const box = boxAround(
    leftX - reach,
    topY - f64(TILE_HEIGHT) * metresPerPx - reach,
    leftX + f64(TILE_WIDTH) * metresPerPx + reach,
    topY + reach,
  );

  let end = sums + SUMS_BYTES;
  for (let node = runFrom(tree.root, box); node !== NO_NODE; node = runFrom(node.skip, box)) {
    const endPlace = leafAfter(node) * LEAF_SIZE;
    for (let place = node.leaf * LEAF_SIZE; place < endPlace; place += BATCH_CELLS) {
      end = listSpots(canvas, sums, place, min(place + BATCH_CELLS, endPlace), leftX, topY, end);
      if (end >= sums + SUMS_BYTES + SPOT_BYTES * BATCH_CELLS) end = addSpots(canvas, sums, end);
    }
  }
  addSpots(canvas, sums, end);
}

/**
 * The next subtree to draw as one run of places. Going down to each leaf would read nearly as many
 * bytes of nodes as of cells.
 */
function runFrom(node: Node, box: Box): Node {
  while (node !== NO_NODE) {
    if (!meets(node.box, box)) node = node.skip;
    else if (node.isLeaf || isWorthTakingWhole(node, box)) break;
    else node = node.low;
  }
  return node;
}

function isWorthTakingWhole(node: Node, box: Box): bool {
  if (node.leaf === SCATTERED) return false;
  return node.end - node.first <= FEW_CELLS || contains(box, node.box);
}

/**
 * The number that follows those of a run. The next node usually has it, and is about to be read
 * anyway.
 */
function leafAfter(node: Node): i32 {
  if (!node.isLeaf && node.skip !== NO_NODE && node.skip.leaf !== SCATTERED) return node.skip.leaf;
  while (!node.isLeaf) node = node.high;
  return node.leaf + 1;
}

/**
 * Of a run of places, appends the small cells that touch the tile to the batch, and returns its new
 * end. Large ones are drawn at once. An empty place's NaN fails every test.
 */
function listSpots(
  canvas: Canvas,
  sums: usize,
  firstPlace: i32,
  endPlace: i32,
  leftX: f64,
  topY: f64,
  end: usize,
): usize {
  const scale = f32x4.splat(f32(canvas.pxPerMetre));
  const gain = f32x4.splat(canvas.gain);
  const faintest = f32x4.splat(canvas.faintest);
  let anyLarge = 0;
  let place = firstPlace;
  do {
    const x = f32x4.mul(fourFrom(cells.x.addressOf(place), leftX), scale);
    const y = f32x4.mul(fourFrom(cells.y.addressOf(place), topY), f32x4.neg(scale));
    const radius = f32x4.mul(fourFrom(cells.radius.addressOf(place), 0), scale);

    // The position of the first tap among the sums, whose pixels are counted by their centres.
    const toFirstTap = f32x4.splat(f32(TAPS) - 1.5);
    const across = f32x4.add(x, toFirstTap);
    const down = f32x4.add(y, toFirstTap);
    const isInside = v128.and(
      isBelow(across, TILE_WIDTH + TAPS),
      isBelow(down, TILE_HEIGHT + TAPS),
    );
    const large = i32x4.bitmask(f32x4.gt(radius, f32x4.splat(LARGEST_SPOT_PX)));
    const small = i32x4.bitmask(isInside) & ~large;
    anyLarge |= large;

    const areas = f32x4.mul(f32x4.mul(radius, radius), gain);
    const lights = f32x4.pmax(areas, faintest);
    const keys = keysOf(inPhases(across), inPhases(down), place);
    const low = i32x4.shuffle(keys, lights, 0, 4, 1, 5);
    const high = i32x4.shuffle(keys, lights, 2, 6, 3, 7);
    v128.store64_lane(end, low, 0);
    end += SPOT_BYTES * usize(small & 1);
    v128.store64_lane(end, low, 1);
    end += SPOT_BYTES * usize((small >> 1) & 1);
    v128.store64_lane(end, high, 0);
    end += SPOT_BYTES * usize((small >> 2) & 1);
    v128.store64_lane(end, high, 1);
    end += SPOT_BYTES * usize(small >> 3);
  } while ((place += 4) < endPlace);
  if (anyLarge !== 0) addDiscs(canvas, sums, firstPlace, endPlace, leftX, topY);
  return end;
}

/** Four doubles less an origin, as floats. */
function fourFrom(address: usize, origin: f64): v128 {
  const low = f64x2.sub(v128.load(address), f64x2.splat(origin));
  const high = f64x2.sub(v128.load(address, sizeof<v128>()), f64x2.splat(origin));
  return i64x2.shuffle(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

/** Whether floats are from 0 to below a limit. Read as unsigned, negatives and NaN are huge. */
function isBelow(floats: v128, limit: i32): v128 {
  return i32x4.lt_u(floats, f32x4.splat(f32(limit)));
}

function inPhases(pixels: v128): v128 {
  const rounder = f32x4.splat(ROUNDER);
  return i32x4.sub(f32x4.add(f32x4.mul(pixels, f32x4.splat(f32(PHASES))), rounder), rounder);
}

/** From its low bits up: the phase across, the phase down, and the index of the first sum. */
function keysOf(across: v128, down: v128, place: i32): v128 {
  const bytes = v128.load32_zero(cells.colour.addressOf(place));
  const colours = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes));
  const planes = i32x4.dot_i16x8_s(colours, i32x4.splat(TILE_PLANE));
  const rows = i32x4.dot_i16x8_s(i32x4.shr_u(down, PHASE_BITS), i32x4.splat(TILE_ROW));
  const firsts = i32x4.add(i32x4.add(planes, rows), i32x4.shr_u(across, PHASE_BITS));
  const mask = i32x4.splat(PHASES - 1);
  const phases = v128.or(v128.and(across, mask), i32x4.shl(v128.and(down, mask), PHASE_BITS));
  return v128.or(phases, i32x4.shl(firsts, 2 * PHASE_BITS));
}

/**
 * Adds the batch to the sums, and returns its start. Neighbours in it overlap on the tile, and a
 * load that overlaps a recent store has to wait, so it is taken from several parts in turn.
 */
function addSpots(canvas: Canvas, sums: usize, end: usize): usize {
  const batch = sums + SUMS_BYTES;
  for (; (end - batch) % (STREAMS * SPOT_BYTES) !== 0; end += SPOT_BYTES) store<u64>(end, 0);
  const streamBytes = (end - batch) / STREAMS;
  for (let first = batch; first < batch + streamBytes; first += SPOT_BYTES) {
    for (let spot = first; spot < end; spot += streamBytes) {
      const key = load<u32>(spot);
      const light = v128.load32_splat(spot, sizeof<u32>());
      const across = f32x4.mul(v128.load(canvas.tapsAt(key & (PHASES - 1))), light);
      const down = canvas.tapsAt((key >> PHASE_BITS) & (PHASES - 1));
      const at = sums + usize(key >> (2 * PHASE_BITS)) * sizeof<f32>();
      const top = f32x4.mul(across, v128.load32_splat(down));
      const upper = f32x4.mul(across, v128.load32_splat(down, 4));
      const lower = f32x4.mul(across, v128.load32_splat(down, 8));
      const bottom = f32x4.mul(across, v128.load32_splat(down, 12));
      v128.store(at, f32x4.add(v128.load(at), top));
      v128.store(at, f32x4.add(v128.load(at, ROW_BYTES), upper), ROW_BYTES);
      v128.store(at, f32x4.add(v128.load(at, 2 * ROW_BYTES), lower), 2 * ROW_BYTES);
      v128.store(at, f32x4.add(v128.load(at, 3 * ROW_BYTES), bottom), 3 * ROW_BYTES);
    }
  }
  return batch;
}

/** Draws the large cells of a run. */
function addDiscs(
  canvas: Canvas,
  sums: usize,
  place: i32,
  endPlace: i32,
  leftX: f64,
  topY: f64,
): void {
  for (; place < endPlace; place++) {
    if (f32(cells.radius[place]) * f32(canvas.pxPerMetre) <= LARGEST_SPOT_PX) continue;
    const x = (cells.x[place] - leftX) * canvas.pxPerMetre;
    const y = (topY - cells.y[place]) * canvas.pxPerMetre;
    const outer = cells.radius[place] * canvas.pxPerMetre + 0.5;
    const plane = sums + usize(cells.colour[place]) * PLANE_BYTES;
    const endRow = i32(min<f64>(y + outer + 0.5, TILE_HEIGHT));
    const endColumn = i32(min<f64>(x + outer + 0.5, TILE_WIDTH));
    for (let row = i32(max<f64>(y - outer + 0.5, 0)); row < endRow; row++) {
      for (let column = i32(max<f64>(x - outer + 0.5, 0)); column < endColumn; column++) {
        const dx = f64(column) + 0.5 - x;
        const dy = f64(row) + 0.5 - y;
        const coverage = f32(min<f64>(max<f64>(outer - sqrt(dx * dx + dy * dy), 0), 1));
        const at = sumAt(plane, column, row);
        store<f32>(at, load<f32>(at) + coverage);
      }
    }
  }
}

function sumAt(plane: usize, column: i32, row: i32): usize {
  return plane + usize((row + TAPS) * TILE_ROW + column + TAPS) * sizeof<f32>();
}

/** Where the sums come to less than 1 the floor shows through, and above that only the mix counts. */
function mixInks(canvas: Canvas, sums: usize, left: i32, top: i32): void {
  const rowBytes = usize(min(canvas.rowLength - left, TILE_WIDTH)) * sizeof<u32>();
  const one = f32x4.splat(1);
  for (let row = 0; row < min(canvas.height - top, TILE_HEIGHT); row++) {
    const from = sumAt(sums, 0, row);
    const to = canvas.output + usize((top + row) * canvas.rowLength + left) * sizeof<u32>();
    for (let offset: usize = 0; offset < rowBytes; offset += sizeof<v128>()) {
      const at = from + offset;
      const r = v128.load(at);
      const g = v128.load(at, PLANE_BYTES);
      const b = v128.load(at, 2 * PLANE_BYTES);
      const y = v128.load(at, 3 * PLANE_BYTES);
      const total = f32x4.add(f32x4.add(r, g), f32x4.add(b, y));
      const share = f32x4.div(one, f32x4.pmax(total, one));
      const red = channel(canvas, 0, r, g, b, y, share);
      const green = i32x4.shl(channel(canvas, 1, r, g, b, y, share), 8);
      const blue = i32x4.shl(channel(canvas, 2, r, g, b, y, share), 16);
      v128.store(to + offset, v128.or(v128.or(red, green), v128.or(blue, i32x4.splat(0xff000000))));
    }
  }
}

/** One of red, green and blue for four pixels, in the low byte of each. The next two bytes are 0. */
function channel(
  canvas: Canvas,
  which: i32,
  r: v128,
  g: v128,
  b: v128,
  y: v128,
  share: v128,
): v128 {
  const inks = canvas.channelAt(which);
  const redAndGreen = f32x4.add(
    f32x4.mul(r, v128.load32_splat(inks)),
    f32x4.mul(g, v128.load32_splat(inks, 4)),
  );
  const blueAndYellow = f32x4.add(
    f32x4.mul(b, v128.load32_splat(inks, 8)),
    f32x4.mul(y, v128.load32_splat(inks, 12)),
  );
  const overFloor = f32x4.mul(f32x4.add(redAndGreen, blueAndYellow), share);
  return f32x4.add(overFloor, v128.load32_splat(inks, 16));
}

/** For one of red, green and blue: the floor's level, and each ink's. */
export function setChannel(canvas: Canvas, which: i32, floor: f32, inks: v128): void {
  v128.store(canvas.channelAt(which), f32x4.sub(inks, f32x4.splat(floor)));
  store<f32>(canvas.channelAt(which), floor + ROUNDER, sizeof<v128>());
}
