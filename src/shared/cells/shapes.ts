import type { Size } from '#shared/geometry/points.ts';
import type { Disc } from './scene.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export interface Segment {
  from: Point;
  to: Point;
}

/** The area that a round brush of radius `reach` sweeps along a segment. */
export interface Stroke extends Segment {
  reach: number;
}

/** The smallest box that holds both points, grown by `margin` on every side. */
export function boxAround(a: Point, b: Point, margin = 0): Box {
  return {
    minX: Math.min(a.x, b.x) - margin,
    minY: Math.min(a.y, b.y) - margin,
    maxX: Math.max(a.x, b.x) + margin,
    maxY: Math.max(a.y, b.y) + margin,
  };
}

export function centreOf(box: Box): Point {
  return { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
}

export function sizeOf({ minX, minY, maxX, maxY }: Box): Size {
  return { width: maxX - minX, height: maxY - minY };
}

export function cutAtWalls({ minX, minY, maxX, maxY }: Box, { width, height }: Size): Box {
  return {
    minX: clamp(minX, 0, width),
    minY: clamp(minY, 0, height),
    maxX: clamp(maxX, 0, width),
    maxY: clamp(maxY, 0, height),
  };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;
}

export function encloses(outer: Box, inner: Box): boolean {
  const { minX, minY, maxX, maxY } = inner;
  return contains(outer, { x: minX, y: minY }) && contains(outer, { x: maxX, y: maxY });
}

/** The disc that `point` is deepest in, or else whose rim is nearest, if that is within `slack`. */
export function nearestRim<Found extends Disc>(
  discs: Found[],
  point: Point,
  slack: number,
): Found | undefined {
  let nearest: Found | undefined;
  let nearestGap = slack;
  for (const disc of discs) {
    const gap = distance(disc, point) - disc.radius;
    if (gap > nearestGap) continue;
    nearest = disc;
    nearestGap = gap;
  }
  return nearest;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function strokeMeets(stroke: Stroke, disc: Disc): boolean {
  return distanceToSegment(stroke, disc) <= stroke.reach + disc.radius;
}

export function distanceToSegment({ from, to }: Segment, point: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const lengthSquared = dx * dx + dy * dy;
  const projection = (point.x - from.x) * dx + (point.y - from.y) * dy;
  const share = lengthSquared > 0 ? clamp(projection / lengthSquared, 0, 1) : 0;
  return distance({ x: from.x + share * dx, y: from.y + share * dy }, point);
}
