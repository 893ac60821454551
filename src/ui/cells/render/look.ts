/** How cells look. Both renderers draw from these numbers, so that they give the same picture. */
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import { tokenRgb } from '#ui/kit/drawing.ts';

export interface Palette {
  cells: readonly Rgb[];
  /** Inside the walls. */
  floor: Rgb;
  wall: Rgb;
  outside: Rgb;
}

export function readPalette(): Palette {
  return {
    cells: COLOUR_NAMES.map((name) => tokenRgb(name)),
    floor: tokenRgb('field'),
    wall: tokenRgb('line-strong'),
    outside: tokenRgb('stage'),
  };
}

/** A cell smaller than this is one whole pixel: fainter the smaller it is, but never gone. */
export const DOT_RADIUS_PX = 0.6;
export const FAINTEST_DOT = 0.3;

/** The direction mark fades in between these radii. */
export const MARK_FROM_PX = 5;
export const MARK_FULL_PX = 9;

/** The mark is a chevron in the floor's colour. Its lengths are shares of the radius. */
export const MARK = { tip: 0.3, halfWidth: 0.085, armLength: 0.62, opacity: 0.6 };

/** The share of the pixel at (dx, dy) from a disc's centre that the disc covers. */
export function discCoverage(dx: number, dy: number, radius: number): number {
  return clamp(radius + 0.5 - Math.sqrt(dx * dx + dy * dy), 0, 1);
}

/** The same for the chevron of a cell with this heading. */
export function markCoverage(right: number, up: number, radius: number, heading: Point): number {
  const behindTip = MARK.tip * radius - (right * heading.x + up * heading.y);
  const aside = Math.abs(right * heading.y - up * heading.x);
  const offArm = Math.abs(aside - behindTip) * Math.SQRT1_2 - MARK.halfWidth * radius;
  const pastEnd = (aside + behindTip) * Math.SQRT1_2 - MARK.armLength * radius;
  const outside = offArm > pastEnd ? offArm : pastEnd;
  return outside >= 0.5 ? 0 : Math.min(0.5 - outside, 1);
}

export function markOpacity(radius: number): number {
  return MARK.opacity * clamp((radius - MARK_FROM_PX) / (MARK_FULL_PX - MARK_FROM_PX), 0, 1);
}
