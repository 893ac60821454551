import type { Coords } from '#shared/geometry/points.ts';
import { requireContext } from '#ui/kit/browser.ts';
import { token } from '#ui/kit/drawing.ts';
import { DRAWING_REACH, INK, paint, type Drawing } from './art/drawing.ts';
import type { Camera } from './camera.ts';

/** A `facing` of -1 turns a drawing to face left. */
export type Pose = Partial<Record<'x' | 'y' | 'scale' | 'facing' | 'angle' | 'alpha', number>>;

/** Draws around a point of the field, in the units of a drawing: 100 to a square. */
export class Brush {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  /** Each drawing is painted once at the size in use, and copied from then on. */
  readonly #sprites = new Map<Drawing, HTMLCanvasElement>();
  readonly #font = token('font');
  readonly #smallestFontPx = parseFloat(token('smallest'));
  #unitPx = 0;
  #origin: Coords = { x: 0, y: 0 };

  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    this.context = requireContext(canvas.getContext('2d', { alpha: false }));
    this.camera = camera;
  }

  /** Call before each picture, to follow the camera. */
  begin(): void {
    const { squarePx, origin } = this.camera;
    if (squarePx / 100 !== this.#unitPx) this.#sprites.clear();
    this.#unitPx = squarePx / 100;
    this.#origin = origin;
  }

  moveTo({ x, y }: Coords): void {
    const unitPx = this.#unitPx;
    const [left, top] = [this.#origin.x + 100 * unitPx * x, this.#origin.y + 100 * unitPx * y];
    this.context.setTransform(unitPx, 0, 0, unitPx, left, top);
  }

  stamp(drawing: Drawing, pose: Pose = {}): void {
    const { x = 0, y = 0, scale = 1, facing = 1, angle = 0, alpha = 1 } = pose;
    const { context } = this;
    context.save();
    context.globalAlpha = alpha;
    context.translate(x, y);
    context.rotate(angle);
    context.scale(scale * facing, scale);
    const side = 2 * DRAWING_REACH;
    context.drawImage(this.#sprite(drawing), -DRAWING_REACH, -DRAWING_REACH, side, side);
    context.restore();
  }

  disc(colour: string, radius: number, alpha: number): void {
    const { context } = this;
    context.globalAlpha = alpha;
    context.fillStyle = colour;
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.fill();
    context.globalAlpha = 1;
  }

  ring(colour: string, radius: number, width: number, alpha: number): void {
    const { context } = this;
    context.globalAlpha = alpha;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.stroke();
    context.globalAlpha = 1;
  }

  /** An outlined word, centred at the pose, and never too small to read. */
  label(text: string, colour: string, { x = 0, y = 0, scale = 1, alpha = 1 }: Pose): void {
    const { context } = this;
    context.globalAlpha = alpha;
    const smallest = (100 * this.#smallestFontPx) / this.camera.squareCssPx;
    context.font = `800 ${Math.round(Math.max(27 * scale, smallest))}px ${this.#font}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineWidth = 7;
    context.strokeStyle = INK;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
    context.globalAlpha = 1;
  }

  #sprite(drawing: Drawing): HTMLCanvasElement {
    const cached = this.#sprites.get(drawing);
    if (cached) return cached;
    const sprite = document.createElement('canvas');
    // A small sprite blurs when copied to between pixels, unless it has pixels to spare.
    const oversampling = this.#unitPx < 0.9 ? 2 : 1;
    sprite.width = sprite.height = Math.ceil(2 * DRAWING_REACH * this.#unitPx * oversampling);
    const context = sprite.getContext('2d');
    if (context) {
      context.scale(sprite.width / (2 * DRAWING_REACH), sprite.width / (2 * DRAWING_REACH));
      context.translate(DRAWING_REACH, DRAWING_REACH);
      paint(context, drawing);
    }
    this.#sprites.set(drawing, sprite);
    return sprite;
  }
}
