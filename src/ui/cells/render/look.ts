/** How cells look. Both renderers draw from these numbers, so that they give the same picture. */
import type { CellFrame, Run } from '#shared/cells/frame.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import type { Size } from '../camera.ts';

export type Rgb = readonly [red: number, green: number, blue: number];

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
  /** The cells that may be in view. */
  runs: Run[];
  world: Size;
  centre: Point;
  pxPerMetre: number;
  /** A dot of this radius or more is drawn at full strength. */
  brightDotPx: number;
  /** Dots are about as many as pixels, and so are dithered. */
  isDense: boolean;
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

/**
 * In a dense picture the rows of a lattice would beat against the rows of pixels, in dark lines.
 * So each dot is shifted by up to half a pixel: by its id times these, in 32-bit arithmetic.
 */
export const DITHER: Point = { x: 0xc13fa9a9 | 0, y: 0x91e10da5 | 0 };

/** The direction mark fades in between these radii. */
export const MARK_FROM_PX = 5;
export const MARK_FULL_PX = 9;

/** The mark is a chevron in the floor's colour. Its lengths are shares of the radius. */
export const MARK = { tip: 0.3, halfWidth: 0.085, armLength: 0.62, opacity: 0.6 };

/** Where the world's bottom left corner is, in pixels from the canvas's top left. */
export function originOf({ centre, pxPerMetre }: Picture, { width, height }: Size): Point {
  return { x: width / 2 - centre.x * pxPerMetre, y: height / 2 + centre.y * pxPerMetre };
}

/** A rectangle of whole pixels, counted from the top left, and its colour. */
export interface Patch extends Size {
  left: number;
  top: number;
  colour: Rgb;
}

/** What lies under the cells, from back to front: the outside, a line of wall, and the floor. */
export function backdrop(picture: Picture, canvas: Size, palette: Palette): Patch[] {
  const { world, pxPerMetre } = picture;
  const { x: originX, y: originY } = originOf(picture, canvas);
  const patch = (colour: Rgb, marginPx: number): Patch => {
    const left = clamp(Math.floor(originX) - marginPx, 0, canvas.width);
    const right = clamp(Math.ceil(originX + world.width * pxPerMetre) + marginPx, 0, canvas.width);
    const top = clamp(Math.floor(originY - world.height * pxPerMetre) - marginPx, 0, canvas.height);
    const bottom = clamp(Math.ceil(originY) + marginPx, 0, canvas.height);
    return { left, top, width: right - left, height: bottom - top, colour };
  };
  return [patch(palette.outside, Infinity), patch(palette.wall, 1), patch(palette.floor, 0)];
}
