import type { CellFrame } from '#shared/cells/frame.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { CellReadouts } from '#shared/cells/types.ts';
import type { Size } from '../camera.ts';
import { DOT_RADIUS_PX, type Picture, type Placement } from './look.ts';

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
  return {
    frame: cells,
    toGo,
    world: readouts,
    corner: {
      x: snap(canvas.width / 2 - centre.x * pxPerMetre),
      y: snap(canvas.height / 2 - (readouts.height - centre.y) * pxPerMetre),
    },
    pxPerMetre,
    // However far away the world is, its larger cells stay bright.
    brightDotPx: Math.min(readouts.typical.largeRadius * pxPerMetre, DOT_RADIUS_PX),
  };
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
