/** How cells look. Both renderers draw from these numbers, so that they give the same picture. */
import type { CellFrame, ImagePlace } from '#shared/cells/frame.ts';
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

export interface Renderer {
  readonly name: RendererName;
  readonly canvas: HTMLCanvasElement;
  /** The most pixels that it can fill sixty times a second. */
  readonly maxPixels: number;
  draw(picture: Picture): void;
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

/** Where an image's top left corner goes on the canvas, and how much it is stretched. */
export function placeImage(
  { corner, pxPerMetre }: Picture,
  image: ImagePlace,
): { left: number; top: number; scale: number } {
  const scale = pxPerMetre / image.pxPerMetre;
  return { left: corner.x + scale * image.left, top: corner.y + scale * image.top, scale };
}

/** Whole pixels, counted from the top left. */
export interface Rectangle extends Size {
  left: number;
  top: number;
}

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
