/** Fills a shape with cells, close enough for the named rules to work on. */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { ASPECT, Layout } from './layout.ts';

/** Lengths are whole thousandths of a metre, which keeps files easy to read. */
const THOUSANDTHS = 1000;

/** Rows of a honeycomb lie this many pitches apart, rounded up so that no two sites are too near. */
const ROW_GAP = 0.875;

/** Places are measured from the middle of the world, in heights of it. */
export interface Bed {
  /** From one site of the honeycomb to the next, in metres: a multiple of 0.008. */
  pitch: number;
  /** The share of the sites that get a cell. */
  fill: number;
  /** How far inside the shape a place is, on any scale. The deepest sites get the cells. */
  depthAt(x: number, y: number): number;
  /** `depth` runs from 0 at the shape's edge to 1. Lengths are in pitches, a radius under a half. */
  cellAt(x: number, y: number, depth: number): { radius: number; range: number; colour: number };
}

export function sow(count: number, random: Random, bed: Bed): Arena {
  const rows = Math.max(1, Math.round(Math.sqrt(count / bed.fill / ASPECT / ROW_GAP)));
  const columns = Math.max(1, Math.ceil(count / bed.fill / rows));
  const [width, height] = [columns + 0.5, (rows - 1) * ROW_GAP + 1];
  const xOf = (site: number): number =>
    (site % columns) + (Math.floor(site / columns) % 2) / 2 + 0.5;
  const yOf = (site: number): number => Math.floor(site / columns) * ROW_GAP + 0.5;
  const across = (site: number): number => (xOf(site) - width / 2) / height;
  const up = (site: number): number => (yOf(site) - height / 2) / height;

  const depths = new Float32Array(rows * columns).map((_, site) =>
    bed.depthAt(across(site), up(site)),
  );
  const taken = depths.toSorted().subarray(depths.length - count);
  const [edge, span] = [taken[0], taken[count - 1] - taken[0] || 1];
  let leftAtEdge = taken.lastIndexOf(edge) + 1;

  const pitch = Math.round(bed.pitch * THOUSANDTHS);
  const layout = new Layout(count, THOUSANDTHS);
  depths.forEach((depth, site) => {
    if (!(depth > edge || (depth === edge && leftAtEdge-- > 0))) return;
    const cell = bed.cellAt(across(site), up(site), (depth - edge) / span);
    const radius = Math.round(cell.radius * pitch);
    // A cell stays inside the circle of its site, even when it is moved along a diagonal.
    const room = Math.floor(0.7 * (pitch / 2 - radius));
    const x = xOf(site) * pitch - room + random.below(2 * room + 1);
    const y = yOf(site) * pitch - room + random.below(2 * room + 1);
    layout.add(x, y, radius, Math.round(cell.range * pitch), cell.colour);
  });
  return layout.enclose(width * pitch, height * pitch);
}
