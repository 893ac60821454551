import { clamp, type Box, type Point } from '#shared/cells/shapes.ts';
import { element } from '#ui/kit/index.ts';

/** Words about a point of the world, in a box that a line ties to it. */
export interface Label {
  text: string;
  font: string;
  /** Of the box's edge and the line. */
  colour: string;
  /** The line starts this far from the point. */
  rimPx: number;
  /** The line's length: up the screen, or down if negative. */
  risePx: number;
}

const HEIGHT_PX = 22;
const PADDING_PX = 8;

const ruler = element('canvas').getContext('2d');

/** Where the box goes: inside `room`, and off the boxes that are `taken`. All are in CSS pixels. */
export function placeLabel(label: Label, anchor: Point, room: Box, taken: readonly Box[]): Box {
  if (ruler) ruler.font = label.font;
  const width = (ruler?.measureText(label.text).width ?? 0) + 2 * PADDING_PX;
  const minX = clamp(anchor.x - width / 2, room.minX, room.maxX - width);
  const reachPx = label.rimPx + Math.abs(label.risePx) + HEIGHT_PX / 2;
  const boxAt = (risePx: number): Box => {
    const minY = clamp(anchor.y - risePx - HEIGHT_PX / 2, room.minY, room.maxY - HEIGHT_PX);
    return { minX, minY, maxX: minX + width, maxY: minY + HEIGHT_PX };
  };
  const isClear = (box: Box): boolean =>
    Math.abs(box.minY + HEIGHT_PX / 2 - anchor.y) > HEIGHT_PX &&
    !taken.some((other) => overlap(box, other));

  const risePx = Math.sign(label.risePx) * reachPx;
  const beyondPx = risePx + Math.sign(risePx) * 1.5 * HEIGHT_PX;
  return [risePx, -risePx, beyondPx, -beyondPx].map(boxAt).find(isClear) ?? boxAt(risePx);
}

export function paintLabel(
  context: CanvasRenderingContext2D,
  label: Label,
  anchor: Point,
  box: Box,
): void {
  const middleY = (box.minY + box.maxY) / 2;
  const side = Math.sign(middleY - anchor.y);
  context.strokeStyle = label.colour;
  context.lineWidth = 1.5;
  context.beginPath();
  context.moveTo(anchor.x, anchor.y + side * Math.min(label.rimPx, Math.abs(middleY - anchor.y)));
  context.lineTo(clamp(anchor.x, box.minX, box.maxX), middleY);
  context.stroke();

  context.beginPath();
  context.roundRect(box.minX, box.minY, box.maxX - box.minX, HEIGHT_PX, 6);
  context.fillStyle = '#000';
  context.fill();
  context.stroke();
  context.font = label.font;
  context.textBaseline = 'middle';
  context.fillStyle = '#fff';
  context.fillText(label.text, box.minX + PADDING_PX, middleY + 0.5);
}

function overlap(a: Box, b: Box): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}
