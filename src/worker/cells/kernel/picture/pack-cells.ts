/**
 * Lists the cells in view, in the layout of shared/cells/frame.ts. One pass counts the places that
 * each part will look at, which tells the next where each may write.
 */
import { STEP } from '#shared/cells/constants.ts';
import {
  CELL_BYTES,
  COLOUR_BITS,
  FULL_STEP,
  ID_SHIFT,
  RADIUS_WORD,
  SIDE_UNITS,
  TAG_WORD,
  WORD_BYTES,
} from '#shared/cells/frame-constants.ts';
import { cells, coordinates, laneOf, leafOf, tree } from '../memory-map';
import { axisOf, signOf } from '../rules';
import { Box, maxX, maxY, meets, minX, minY } from '../tree/box';
import { LEAF_SIZE, NO_NODE, Node } from '../tree/node';
import { subtreeOf } from '../tree/walk';
import { Canvas } from './canvas';

export function countInView(canvas: Canvas, part: i32): void {
  canvas.counts[part] = placesInView(subtreeOf(tree.root, part, canvas.partDepth), canvas.view);
}

/** A part's count comes in as the index of its first cell in the output, and goes out as its end. */
export function packCells(canvas: Canvas, part: i32): void {
  canvas.counts[part] = packSubtree(
    canvas,
    subtreeOf(tree.root, part, canvas.partDepth),
    canvas.counts[part],
  );
}

function placesInView(node: Node, view: Box): i32 {
  if (node === NO_NODE || !meets(node.box, view)) return 0;
  return node.isLeaf ? LEAF_SIZE : placesInView(node.low, view) + placesInView(node.high, view);
}

function packSubtree(canvas: Canvas, node: Node, next: i32): i32 {
  if (node === NO_NODE || !meets(node.box, canvas.view)) return next;
  if (!node.isLeaf) return packSubtree(canvas, node.high, packSubtree(canvas, node.low, next));
  return packPlaces(canvas, node.leaf * LEAF_SIZE, (node.leaf + 1) * LEAF_SIZE, next);
}

/** A place that is empty or out of view is packed too, and overwritten by the next. */
function packPlaces(canvas: Canvas, place: i32, end: i32, next: i32): i32 {
  const scale = f64x2.splat(canvas.unitsPerMetre);
  // A cell that a file puts further outside the walls than fixed point reaches is drawn this far.
  const lowest = f64x2.splat(1 - f64(SIDE_UNITS));
  const highest = f64x2.splat(2 * f64(SIDE_UNITS) - 1);
  const viewFrom = f64x2(minX(canvas.view), minY(canvas.view));
  const viewTo = f64x2(maxX(canvas.view), maxY(canvas.view));

  for (; place < end; place++) {
    const centre = f64x2(cells.x[place], cells.y[place]);
    const radius = cells.radius[place];
    const move = canvas.showsMoves ? lastMove(place) : 0;
    const tag = (cells.id[place] << ID_SHIFT) | (move << COLOUR_BITS) | cells.colour[place];
    const fixed = f64x2.pmin(f64x2.pmax(f64x2.mul(centre, scale), lowest), highest);
    const at = canvas.output + usize(next) * CELL_BYTES;
    v128.store(at, i32x4.trunc_sat_f64x2_s_zero(fixed));
    store<f32>(at, f32(radius), WORD_BYTES * RADIUS_WORD);
    store<i32>(at, tag, WORD_BYTES * TAG_WORD);

    const reachesIn = f64x2.ge(f64x2.add(centre, f64x2.splat(radius)), viewFrom);
    const startsIn = f64x2.le(f64x2.sub(centre, f64x2.splat(radius)), viewTo);
    next += i32(i64x2.all_true(v128.and(reachesIn, startsIn)));
  }
  return next;
}

/**
 * A cell's move in the last tick, as a frame's tag holds it. An edit may since have put the cell
 * anywhere, so what is not a part of a step forward counts as no move.
 */
export function lastMove(place: i32): i32 {
  const colour = leafOf(place).frozenColour(laneOf(place)) & 3;
  const ahead = (coordinates(axisOf(colour))[place] - cells.from[place]) * signOf(colour);
  const length = ahead * (f64(FULL_STEP) / STEP) + 0.5;
  return length >= 1 && length < f64(FULL_STEP + 1) ? (i32(length) << COLOUR_BITS) | colour : 0;
}
