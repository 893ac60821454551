/**
 * Lists the cells in view, in the layout of shared/cells/frame.ts. One pass counts the slots that
 * each part will look at, which tells the next where each may write.
 */
import {
  CELL_BYTES,
  COLOUR_BITS,
  ID_SHIFT,
  RADIUS_WORD,
  SIDE_UNITS,
  TAG_WORD,
  WORD_BYTES,
} from '#shared/cells/frame-constants.ts';
import { cells, tree } from '../memory-map';
import { Box, maxX, maxY, meets, minX, minY } from '../tree/box';
import { LEAF_SIZE, NO_NODE, Node } from '../tree/node';
import { subtreeOf } from '../tree/walk';
import { Canvas } from './canvas';
import { lastMove } from './last-move';

export function countInView(canvas: Canvas, part: i32): void {
  canvas.counts[part] = slotsInView(subtreeOf(tree.root, part, canvas.partDepth), canvas.view);
}

/** A part's count comes in as the place of its first cell, and goes out as that after its last. */
export function packCells(canvas: Canvas, part: i32): void {
  canvas.counts[part] = packSubtree(
    canvas,
    subtreeOf(tree.root, part, canvas.partDepth),
    canvas.counts[part],
  );
}

function slotsInView(node: Node, view: Box): i32 {
  if (node === NO_NODE || !meets(node.box, view)) return 0;
  return node.isLeaf ? LEAF_SIZE : slotsInView(node.low, view) + slotsInView(node.high, view);
}

function packSubtree(canvas: Canvas, node: Node, place: i32): i32 {
  if (node === NO_NODE || !meets(node.box, canvas.view)) return place;
  if (!node.isLeaf) return packSubtree(canvas, node.high, packSubtree(canvas, node.low, place));
  return packSlots(canvas, node.leaf * LEAF_SIZE, (node.leaf + 1) * LEAF_SIZE, place);
}

/** A slot that is empty or out of view is packed too, and overwritten by the next. */
function packSlots(canvas: Canvas, slot: i32, end: i32, place: i32): i32 {
  const scale = f64x2.splat(canvas.unitsPerMetre);
  // A cell that a file puts further outside the walls than fixed point reaches is drawn this far.
  const lowest = f64x2.splat(1 - f64(SIDE_UNITS));
  const highest = f64x2.splat(2 * f64(SIDE_UNITS) - 1);
  const viewFrom = f64x2(minX(canvas.view), minY(canvas.view));
  const viewTo = f64x2(maxX(canvas.view), maxY(canvas.view));

  for (; slot < end; slot++) {
    const centre = f64x2(cells.x[slot], cells.y[slot]);
    const radius = cells.radius[slot];
    const move = canvas.showsMoves ? lastMove(slot) : 0;
    const tag = (cells.id[slot] << ID_SHIFT) | (move << COLOUR_BITS) | cells.colour[slot];
    const fixed = f64x2.pmin(f64x2.pmax(f64x2.mul(centre, scale), lowest), highest);
    const at = canvas.output + usize(place) * CELL_BYTES;
    v128.store(at, i32x4.trunc_sat_f64x2_s_zero(fixed));
    store<f32>(at, f32(radius), WORD_BYTES * RADIUS_WORD);
    store<i32>(at, tag, WORD_BYTES * TAG_WORD);

    const reachesIn = f64x2.ge(f64x2.add(centre, f64x2.splat(radius)), viewFrom);
    const startsIn = f64x2.le(f64x2.sub(centre, f64x2.splat(radius)), viewTo);
    place += i32(i64x2.all_true(v128.and(reachesIn, startsIn)));
  }
  return place;
}
