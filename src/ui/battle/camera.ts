import { Location, type Coords, type Size } from '#shared/geometry/points.ts';
import { requestFrame } from '#ui/kit/drawing.ts';
import type { Rectangle } from './art/jungle.ts';

const LARGEST_ZOOMED_SQUARE_PX = 96;

/** Which part of the field is on the canvas. Pixels here are the canvas's own. */
export class Camera {
  /** Where the whole field lies when it is not zoomed. */
  home: Rectangle = { x: 0, y: 0, width: 1, height: 1 };
  zoom = 1;
  #field: Size = { width: 1, height: 1 };
  #pixelRatio = 1;
  /** The point of the field that is at the middle of `home`. */
  readonly #focus = new Location(0, 0);

  /**
   * Centres the field in `room`, with squares of whole pixels when they are large enough. The zoom
   * stays, unless the field is of another size.
   */
  fit(field: Size, room: Rectangle, pixelRatio: number): void {
    const exactPx = Math.max(0.25, Math.min(room.width / field.width, room.height / field.height));
    const squarePx = exactPx > 16 ? Math.floor(exactPx) : exactPx;
    const [width, height] = [field.width * squarePx, field.height * squarePx];
    const x = Math.round(room.x + (room.width - width) / 2);
    const y = Math.round(room.y + (room.height - height) / 2);
    this.home = { x, y, width, height };
    if (!this.isFittedTo(field)) this.zoom = 1;
    this.#field = field;
    this.#pixelRatio = pixelRatio;
    this.lookAt(this.#focus);
  }

  isFittedTo({ width, height }: Size): boolean {
    return width === this.#field.width && height === this.#field.height;
  }

  get squarePx(): number {
    return (this.zoom * this.home.width) / this.#field.width;
  }

  get squareCssPx(): number {
    return this.squarePx / this.#pixelRatio;
  }

  /** Where the field's top left corner is on the canvas. */
  get origin(): Coords {
    const { x, y, width, height } = this.home;
    return {
      x: x + width / 2 - this.#focus.pixelX(this.squarePx),
      y: y + height / 2 - this.#focus.pixelY(this.squarePx),
    };
  }

  /** The same view on another canvas, which shows the part `crop` of this one, `scale` times as large. */
  cropped(crop: Coords, scale: number): Camera {
    const { x, y, width, height } = this.home;
    const copy = new Camera();
    copy.home = {
      x: (x - crop.x) * scale,
      y: (y - crop.y) * scale,
      width: width * scale,
      height: height * scale,
    };
    copy.zoom = this.zoom;
    copy.#field = this.#field;
    copy.lookAt(this.#focus);
    return copy;
  }

  toField(pixel: Coords): Location {
    return new Location(pixel).subtract(this.origin).multiply(1 / this.squarePx);
  }

  /** Keeps what is under `pixel` where it is. */
  zoomBy(factor: number, pixel?: Coords): void {
    const before = pixel && this.toField(pixel);
    const nearest = (this.zoom * LARGEST_ZOOMED_SQUARE_PX) / this.squareCssPx;
    this.zoom = Math.max(1, Math.min(nearest, this.zoom * factor));
    if (before) this.#focus.add(before.subtract(this.toField(pixel)));
    this.lookAt(this.#focus);
    requestFrame();
  }

  drag(acrossPx: number, downPx: number): void {
    this.lookAt(this.#focus.subtract(acrossPx / this.squarePx, downPx / this.squarePx));
    requestFrame();
  }

  /** Comes as near to the point as it can without looking past the field's edge. */
  lookAt({ x, y }: Coords): void {
    const inside = (value: number, side: number): number => {
      const halfView = side / this.zoom / 2;
      return Math.max(halfView, Math.min(side - halfView, value));
    };
    this.#focus.set(inside(x, this.#field.width), inside(y, this.#field.height));
  }

  /** Pans no further than it takes to bring the square around this point inside `home`. */
  reveal({ x, y }: Coords): void {
    const near = (focus: number, target: number, side: number): number => {
      const reach = Math.max(0, side / this.zoom / 2 - 0.5);
      return Math.max(target - reach, Math.min(target + reach, focus));
    };
    const { width, height } = this.#field;
    this.lookAt({ x: near(this.#focus.x, x, width), y: near(this.#focus.y, y, height) });
  }
}
