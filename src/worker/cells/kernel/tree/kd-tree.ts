import { draft } from '../memory-map';
import {
  Box,
  height,
  longerSide,
  maxX,
  maxY,
  minX,
  minY,
  partAbove,
  partBelow,
  width,
} from './box';
import { LEAF_SIZE, Node } from './node';
import { boundsOf, coordinateAt, partition } from './points';

/** Splits the points in half across their longer side. Returns where the upper half begins. */
export function splitAtMedian(node: Node): i32 {
  const bounds = boundsOf(node.first, node.end);
  const axis = width(bounds) >= height(bounds) ? 0 : 1;
  const middle = middleOf(node);
  divideRegion(node, axis, selectAt(node, axis, middle, bounds));
  return middle;
}

/** Whether a few points are so far apart that as one leaf they would be near too many others. */
export function spansGap(node: Node): bool {
  return longerSide(boundsOf(node.first, node.end)) > draft.widestLeaf;
}

/** Splits such points half-way along their longer side. */
export function splitAcrossGap(node: Node): i32 {
  const bounds = boundsOf(node.first, node.end);
  const axis = width(bounds) >= height(bounds) ? 0 : 1;
  const least = axis === 0 ? minX(bounds) : minY(bounds);
  const most = axis === 0 ? maxX(bounds) : maxY(bounds);
  // Far from the origin, there may be no float between the two.
  const halfWay = max(f32((least + most) / 2), nextAbove(f32(least)));
  divideRegion(node, axis, halfWay);
  return partition(node.first, node.end, axis, halfWay);
}

function divideRegion(node: Node, axis: i32, at: f32): void {
  node.low.region = partBelow(node.region, axis, at);
  node.high.region = partAbove(node.region, axis, at);
}

/** The middle of a node's points, rounded so that every leaf but the tree's last is full. */
export function middleOf(node: Node): i32 {
  const leaves = (node.end - node.first + LEAF_SIZE - 1) / LEAF_SIZE;
  return node.first + (leaves >> 1) * LEAF_SIZE;
}

/**
 * Quickselect: leaves no point before `middle` above any from it on, and returns a value between.
 * Points are usually spread evenly, so a pivot is guessed from their bounds, unless that has just
 * failed.
 */
function selectAt(node: Node, axis: i32, middle: i32, bounds: Box): f32 {
  let first = node.first;
  let end = node.end;
  let least = f32(axis === 0 ? minX(bounds) : minY(bounds));
  let most = f32(axis === 0 ? maxX(bounds) : maxY(bounds));
  let mayGuess = true;
  while (true) {
    const count = end - first;
    const pivot = mayGuess
      ? least + (most - least) * shareToCut(middle - first, count)
      : medianOfThree(first, end, axis);
    let boundary = partition(first, end, axis, pivot);
    if (boundary === first && !mayGuess) {
      // The pivot is the least value. Taking all its equals at once keeps ties linear.
      boundary = partition(first, end, axis, nextAbove(pivot));
      if (middle < boundary) return pivot;
    }
    if (boundary === middle) return pivot;
    if (middle < boundary) {
      end = boundary;
      most = pivot;
    } else {
      first = boundary;
      least = pivot;
    }
    mayGuess = 4 * (end - first) <= 3 * count;
  }
}

/** A little nearer to the centre than `rank` is, so that it is likely to end up in the smaller part. */
function shareToCut(rank: i32, count: i32): f32 {
  const share = f32(rank) / f32(count);
  const likelyError = f32(0.75) / sqrt(f32(count));
  return share + (1 - 2 * share) * likelyError;
}

/** The median of three scattered points, so that no ordinary order is a bad case. */
function medianOfThree(first: i32, end: i32, axis: i32): f32 {
  const count = u64(end - first);
  const scatter = (u64(first) + count * 0x10001) * 0x9e3779b9;
  const a = coordinateAt(first + i32((((scatter >> 8) & 0xffff) * count) >> 16), axis);
  const b = coordinateAt(first + i32((((scatter >> 20) & 0xffff) * count) >> 16), axis);
  const c = coordinateAt(first + i32(count >> 1), axis);
  return max(min(a, b), min(max(a, b), c));
}

function nextAbove(value: f32): f32 {
  if (value === 0) return f32.MIN_VALUE;
  return reinterpret<f32>(reinterpret<i32>(value) + (value > 0 ? 1 : -1));
}
