import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { boxAround, centreOf, clamp, sizeOf, type Box, type Point } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { iconButton } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { requestFrame } from '#ui/kit/drawing.ts';
import { isOnSlider } from '#ui/kit/input.ts';
import type { KeyBinding } from '#ui/shell/view.ts';

/** How far out one may zoom, as a share of the zoom that fits the world. */
const FURTHEST_SHARE_OF_FIT = 0.25;

/** At the nearest zoom the longer wall is this long, and one step of fixed point is a pixel. */
const NEAREST_SIDE_PX = 2 ** 30;
const NEAREST_PX_PER_METRE = 20_000;

/** Maps between the world, in metres with y up, and the screen, in CSS pixels with y down. */
export class Camera {
  screen: Size = { width: 1, height: 1 };
  world: Size = { width: 1, height: 1 };
  /** The point of the world at the middle of the screen. */
  centre: Point = { x: 0.5, y: 0.5 };
  pxPerMetre = 1;
  /** Rises whenever the picture would change. */
  version = 0;
  /** The part of the screen that no panel covers. */
  uncoveredPx: Box = { minX: 0, minY: 0, maxX: 1, maxY: 1 };
  /** A fitted view stays fitted when the window or the panels change. */
  #fitted = true;
  /** Likewise, a view that covers the screen goes on covering it when that grows. */
  #covers = false;

  toWorld({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.screen.width / 2) / this.pxPerMetre,
      y: this.centre.y - (y - this.screen.height / 2) / this.pxPerMetre,
    };
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: this.screen.width / 2 + (x - this.centre.x) * this.pxPerMetre,
      y: this.screen.height / 2 - (y - this.centre.y) * this.pxPerMetre,
    };
  }

  /** The part of the world on screen, and `marginPx` beyond. */
  view(marginPx = 0): Box {
    const corner = this.toWorld({ x: this.screen.width, y: this.screen.height });
    return boxAround(this.toWorld({ x: 0, y: 0 }), corner, marginPx / this.pxPerMetre);
  }

  /** The part of the world that no panel covers, less `marginPx` on every side. */
  uncoveredView(marginPx: number): Box {
    const { minX, minY, maxX, maxY } = this.uncoveredPx;
    const corner = this.toWorld({ x: maxX, y: maxY });
    return boxAround(this.toWorld({ x: minX, y: minY }), corner, -marginPx / this.pxPerMetre);
  }

  /** The middle of the part of the screen that no panel covers. */
  focus(): Point {
    return centreOf(this.uncoveredPx);
  }

  resize(screen: Size, uncoveredPx: Box): void {
    const hasGrown = screen.width > this.screen.width || screen.height > this.screen.height;
    this.screen = screen;
    this.uncoveredPx = uncoveredPx;
    this.#noteChange();
    if (this.#fitted) this.fit();
    else if (this.#covers && hasGrown) this.cover();
  }

  fit(world: Size = this.world): void {
    this.world = { width: world.width, height: world.height };
    this.#place({ x: world.width / 2, y: world.height / 2 }, this.focus(), this.#zoomFor(world));
    this.#fitted = true;
  }

  /** Fits the world, and zooms until the world leaves none of the screen empty. */
  cover(): void {
    const { screen, world } = this;
    const zoom = Math.max(screen.width / world.width, screen.height / world.height);
    this.fit();
    this.zoomBy(zoom / this.pxPerMetre);
    this.#covers = true;
  }

  /** Zooms so that the point of the world under `pixel` stays under it. */
  zoomAt(pixel: Point, factor: number): void {
    this.#place(this.toWorld(pixel), pixel, this.pxPerMetre * factor);
  }

  zoomBy(factor: number): void {
    this.zoomAt(this.focus(), factor);
  }

  panBy(dxPx: number, dyPx: number): void {
    this.#place(this.toWorld({ x: 0, y: 0 }), { x: dxPx, y: dyPx }, this.pxPerMetre);
  }

  /** Brings `point` to the middle, with a square of side `span` around it if one is given. */
  centreOn(point: Point, span?: number): void {
    if (span) this.frame(point, { width: span, height: span });
    else this.#place(point, this.focus(), this.pxPerMetre);
  }

  /** Shows an area of this size, but never zooms out beyond the whole world. */
  frame(centre: Point, size: Size): void {
    this.#place(centre, this.focus(), Math.max(this.#zoomFor(size), this.#zoomFor(this.world)));
  }

  /** Keeps something that moved at the same pixel, unless the whole world is in view. */
  follow(from: Point, to: Point): void {
    if (this.#fitted || (from.x === to.x && from.y === to.y)) return;
    this.#place(to, this.toScreen(from), this.pxPerMetre);
  }

  #zoomFor({ width, height }: Size): number {
    const free = sizeOf(this.uncoveredPx);
    const freeWidth = Math.max(free.width, this.screen.width / 4);
    const freeHeight = Math.max(free.height, this.screen.height / 4);
    return Math.min(freeWidth / width, freeHeight / height);
  }

  /** Puts `point` at `pixel`, as nearly as the limits allow: the world never leaves the focus. */
  #place(point: Point, pixel: Point, pxPerMetre: number): void {
    const { width, height } = this.world;
    const fitZoom = this.#zoomFor(this.world);
    const nearest = Math.min(NEAREST_PX_PER_METRE, NEAREST_SIDE_PX / Math.max(width, height));
    const zoom = clamp(pxPerMetre, fitZoom * FURTHEST_SHARE_OF_FIT, Math.max(nearest, fitZoom));
    const focus = this.focus();
    const atFocus = {
      x: clamp(point.x + (focus.x - pixel.x) / zoom, 0, width),
      y: clamp(point.y - (focus.y - pixel.y) / zoom, 0, height),
    };
    this.centre = {
      x: atFocus.x - (focus.x - this.screen.width / 2) / zoom,
      y: atFocus.y + (focus.y - this.screen.height / 2) / zoom,
    };
    this.pxPerMetre = zoom;
    this.#fitted = this.#covers = false;
    this.#noteChange();
  }

  #noteChange(): void {
    this.version++;
    requestFrame();
  }
}

const ZOOM_STEP = 1.6;
const PAN_STEP_PX = 48;
const FINE_PAN_STEP_PX = 4;

/** The way that the picture slides for each key. */
const PANS: Record<string, Point> = {
  ArrowLeft: { x: 1, y: 0 },
  ArrowRight: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export function zoomButtons(camera: Camera): HTMLElement {
  const fitHint = say('toolbox.hint', message('camera.fit'), 'F');
  return element(
    'div',
    { class: 'segmented cells-zoom' },
    iconButton(say('camera.zoomIn'), 'plus', () => camera.zoomBy(ZOOM_STEP)),
    iconButton(say('camera.zoomOut'), 'minus', () => camera.zoomBy(1 / ZOOM_STEP)),
    iconButton(say('camera.fit'), 'fit', () => camera.fit(), fitHint),
  );
}

export function cameraKeys(camera: Camera, onPan: () => void): KeyBinding[] {
  const panKeys = (prefix: string, stepPx: number, description: Label): KeyBinding => ({
    keys: Object.keys(PANS).map((key) => prefix + key),
    description: message(description),
    // On a slider, the arrows are its fine steps.
    when: () => !isOnSlider(),
    run(key) {
      const { x, y } = PANS[key.slice(prefix.length)];
      camera.panBy(x * stepPx, y * stepPx);
      onPan();
    },
  });
  const zoom = (factor: number) => (): void => camera.zoomBy(factor);
  return [
    panKeys('', PAN_STEP_PX, 'camera.pan'),
    panKeys('Shift+', FINE_PAN_STEP_PX, 'camera.panALittle'),
    { keys: ['+', '='], description: message('camera.zoomIn'), run: zoom(ZOOM_STEP) },
    { keys: ['-'], description: message('camera.zoomOut'), run: zoom(1 / ZOOM_STEP) },
    { keys: ['f'], description: message('camera.fitKey'), run: () => camera.fit() },
  ];
}
