/** How cells look. Both renderers draw from these numbers, so that they give the same picture. */
import { MOVES, type CellFrame, type ImagePlace } from '#shared/cells/frame.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import type { Size } from '../camera.ts';

export interface Palette {
  cells: readonly Rgb[];
  /** Inside the walls. */
  floor: Rgb;
  wall: Rgb;
  outside: Rgb;
}

/** One picture to draw. Its pixels are the canvas's own, not CSS pixels. */
export interface Picture {
  frame: CellFrame;
  /** The share of their last move that the cells have still to glide through. */
  toGo: number;
  world: Size;
  /** Where the world's top left corner is, from the canvas's. */
  corner: Point;
  pxPerMetre: number;
  /** A dot of this radius or more is drawn at full strength. */
  brightDotPx: number;
}

/** How a picture is laid over the last one that was eased. */
export interface Easing {
  /** How far each pixel goes toward its exact colour. It and the next are parts of `OPAQUE`. */
  share: number;
  /** Added before rounding down. It varies from picture to picture, or a small gap would never close. */
  rounding: number;
  /** Where the last picture now lies, if it has moved. */
  moved: Placement | undefined;
  /** A part that is not eased. */
  exact: Rectangle;
}

export interface Renderer {
  readonly name: RendererName;
  readonly canvas: HTMLCanvasElement;
  /** The most pixels that it can fill sixty times a second. */
  readonly maxPixels: number;
  /** Without an easing it draws exactly, and leaves the last eased picture for the next to lie over. */
  draw(picture: Picture, easing?: Easing): void;
  dispose(): void;
}

export const RENDERER_NAMES = ['webgl', 'cpu'] as const;
export type RendererName = (typeof RENDERER_NAMES)[number];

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

/** For each move, where the world's origin would have to be for a cell to be drawn in its place. */
export function glideOrigins(picture: Picture): { originX: Float64Array; originY: Float64Array } {
  const { toGo, world, corner, pxPerMetre } = picture;
  const bottom = corner.y + world.height * pxPerMetre;
  return {
    originX: new Float64Array(MOVES.map(({ x }) => corner.x - toGo * x * pxPerMetre)),
    originY: new Float64Array(MOVES.map(({ y }) => bottom + toGo * y * pxPerMetre)),
  };
}

/** Where an image's top left corner goes on the canvas, and how much it is stretched. */
export interface Placement {
  left: number;
  top: number;
  scale: number;
}

/** A frame's image is stretched only until a frame for a new zoom arrives. */
export function placeImage({ corner, pxPerMetre }: Picture, image: ImagePlace): Placement {
  const scale = pxPerMetre / image.pxPerMetre;
  return { left: corner.x + scale * image.left, top: corner.y + scale * image.top, scale };
}

/** Whole pixels, counted from the top left. */
export interface Rectangle extends Size {
  left: number;
  top: number;
}

export const NOWHERE: Rectangle = { left: 0, top: 0, width: 0, height: 0 };

export interface Patch extends Rectangle {
  colour: Rgb;
}

/** What lies under the cells, from back to front: the outside, a line of wall, and the floor. */
export function backdrop(picture: Picture, canvas: Size, palette: Palette): Patch[] {
  const { world, corner, pxPerMetre } = picture;
  const patch = (colour: Rgb, marginPx: number): Patch => {
    const left = clamp(Math.floor(corner.x) - marginPx, 0, canvas.width);
    const right = clamp(Math.ceil(corner.x + world.width * pxPerMetre) + marginPx, 0, canvas.width);
    const top = clamp(Math.floor(corner.y) - marginPx, 0, canvas.height);
    const bottom = clamp(
      Math.ceil(corner.y + world.height * pxPerMetre) + marginPx,
      0,
      canvas.height,
    );
    return { left, top, width: right - left, height: bottom - top, colour };
  };
  return [patch(palette.outside, Infinity), patch(palette.wall, 1), patch(palette.floor, 0)];
}
