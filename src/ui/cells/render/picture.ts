/** What a renderer is asked to draw, and where on its canvas that goes. */
import { STEP, TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { MOVES, VISIBLE_STEP_PX, type CellFrame, type ImagePlace } from '#shared/cells/frame.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import type { CellReadouts, Rgb } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import type { Placement, Rectangle } from './bitmap.ts';
import { DOT_RADIUS_PX, type Palette } from './look.ts';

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

export const RENDERER_NAMES = ['webgl', 'cpu'] as const;
export type RendererName = (typeof RENDERER_NAMES)[number];

export interface Renderer {
  readonly name: RendererName;
  readonly canvas: HTMLCanvasElement;
  /** The most pixels that it can fill sixty times a second. */
  readonly maxPixels: number;
  /** Without an easing it draws exactly, and leaves the last eased picture for the next to lie over. */
  draw(picture: Picture, easing?: Easing): void;
  dispose(): void;
}

/** How a picture is blended over the last eased one, so that the world does not flash. */
export interface Easing {
  /** How far each pixel goes toward its exact colour. This and `rounding` are out of `OPAQUE`. */
  share: number;
  /** Added before rounding down. It varies from picture to picture, or a small gap would never close. */
  rounding: number;
  /** Where the last picture now lies, if it has moved. */
  moved: Placement | undefined;
  /** A part that is not eased. */
  exact: Rectangle;
}

/** Where a canvas looks. Its pixels are its own, not CSS pixels. */
export interface Framing {
  canvas: Size;
  /** The point of the world at the middle of the canvas. */
  centre: Point;
  pxPerMetre: number;
}

export function pictureOf(
  { cells, readouts, toGo }: { cells: CellFrame; readouts: CellReadouts; toGo: number },
  { canvas, centre, pxPerMetre }: Framing,
): Picture {
  // An image is sharp only on whole pixels.
  const snap = (px: number): number => (cells.image ? Math.round(px) : px);
  const x = snap(canvas.width / 2 - centre.x * pxPerMetre);
  const y = snap(canvas.height / 2 - (readouts.height - centre.y) * pxPerMetre);
  // However far away the world is, its larger cells stay bright.
  const brightDotPx = Math.min(readouts.typical.largeRadius * pxPerMetre, DOT_RADIUS_PX);
  return { frame: cells, toGo, world: readouts, corner: { x, y }, pxPerMetre, brightDotPx };
}

/** Where a picture that was drawn with one framing lies in another: undefined if they are the same. */
export function movedBetween(from: Framing, to: Framing): Placement | undefined {
  const scale = to.pxPerMetre / from.pxPerMetre;
  const [before, after] = [originOf(from), originOf(to)];
  const [left, top] = [after.x - scale * before.x, after.y - scale * before.y];
  return left === 0 && top === 0 && scale === 1 ? undefined : { left, top, scale };
}

/** The whole pixel of the world's origin. Rounding each pan instead would add the errors up. */
function originOf({ canvas, centre, pxPerMetre }: Framing): Point {
  return {
    x: Math.round(canvas.width / 2 - centre.x * pxPerMetre),
    y: Math.round(canvas.height / 2 + centre.y * pxPerMetre),
  };
}

/** A frame's image is stretched only until a frame for a new zoom arrives. */
export function placeImage({ corner, pxPerMetre }: Picture, image: ImagePlace): Placement {
  const scale = pxPerMetre / image.pxPerMetre;
  return { left: corner.x + scale * image.left, top: corner.y + scale * image.top, scale };
}

/** Ticks that come closer together than this leave the display no room for pictures in between. */
const SHORTEST_GLIDE_MS = 25;

/** How long cells take to glide through a tick's move: 0 where they should jump to its end. */
export function glideMs(status: RunStatus, pxPerMetre: number): number {
  if (!isRunning(status) || status.seeking || status.speed === 'full') return 0;
  const tickMs = 1000 / (status.speed * TICKS_PER_SECOND);
  return tickMs >= SHORTEST_GLIDE_MS && STEP * pxPerMetre >= VISIBLE_STEP_PX ? tickMs : 0;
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

export interface Patch extends Rectangle {
  colour: Rgb;
}

/** What lies under the cells, from back to front: the outside, a line of wall, and the floor. */
export function backdrop(picture: Picture, canvas: Size, palette: Palette): Patch[] {
  const { world, corner, pxPerMetre } = picture;
  const { width, height } = canvas;
  const patch = (colour: Rgb, marginPx: number): Patch => {
    const left = clamp(Math.floor(corner.x) - marginPx, 0, width);
    const right = clamp(Math.ceil(corner.x + world.width * pxPerMetre) + marginPx, 0, width);
    const top = clamp(Math.floor(corner.y) - marginPx, 0, height);
    const bottom = clamp(Math.ceil(corner.y + world.height * pxPerMetre) + marginPx, 0, height);
    return { left, top, width: right - left, height: bottom - top, colour };
  };
  return [patch(palette.outside, Infinity), patch(palette.wall, 1), patch(palette.floor, 0)];
}
