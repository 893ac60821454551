import {
  MAX_IMAGE_PIXELS,
  cellAt,
  viewFrame,
  type CellFrame,
  type DrawnCell,
} from '#shared/cells/frame.ts';
import { encloses, type Point } from '#shared/cells/shapes.ts';
import type { CellReadouts, CellTypes, CellViewpoint } from '#shared/cells/types.ts';
import { isRunning, type Frame } from '#shared/protocol.ts';
import { StepClock, element, prefersReducedMotion, requestFrame } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { Camera, type Size } from './camera.ts';
import { glideMs } from './glide.ts';
import { Overlay } from './overlay.ts';
import { createCpuRenderer } from './render/cpu-renderer.ts';
import { FlashGuard } from './render/flash-guard.ts';
import type { Placement, Renderer, RendererName } from './render/look.ts';
import { readPalette } from './render/palette.ts';
import { movedBetween, pictureOf, type Framing } from './render/picture.ts';
import { createWebglRenderer } from './render/webgl-renderer.ts';
import { Sketch } from './sketch.ts';

/** The frame on screen, which is what a click is aimed at. */
export interface Shown {
  cells: CellFrame;
  readouts: CellReadouts;
  tick: number;
  firstTick: number;
  epoch: number;
  /** The share of the tick's move that the cells have still to glide through. */
  toGo: number;
}

/** An image has a rim of spare pixels, and its rows are padded. */
const MOST_IMAGE_PIXELS = 0.96 * MAX_IMAGE_PIXELS;

/** A world that has stood this long is drawn exactly. Steps that are this far apart cannot flash. */
const SETTLE_MS = 200;

/** A click this near a cell's rim hits it. */
const SLACK_PX = 6;

/** The picture of the world: the cells on one canvas, and outlines on another above it. */
export class Viewport {
  readonly camera = new Camera();
  readonly element = element('div', {
    class: 'fill cells-viewport',
    role: 'img',
    'aria-label': 'The world',
    tabindex: 0,
  });
  shown: Shown | undefined;
  /** How long drawing the cells has lately taken this thread. */
  drawMs = 0;

  readonly #shell: Shell<CellTypes>;
  readonly #palette = readPalette();
  readonly #overlay = new Overlay();
  readonly #observer = new ResizeObserver(() => this.#measure());
  #renderer: Renderer;
  /** Stands in while WebGL has lost its context, which may be for good. */
  #fallbackRenderer: Renderer | undefined;
  readonly #clock = new StepClock();
  #guard = new FlashGuard(this.#palette);
  /** The time of the animation frame under way, and when the world was last seen to run or step. */
  #nowMs = 0;
  #stirredMs = 0;
  #isRunning = false;
  #moved: Placement | undefined;
  #drawn: { shown: Shown; framing: Framing; cameraVersion: number; pixelRatio: number } | undefined;
  /** The one that the worker was last told of. */
  #viewpoint: (CellViewpoint & { cameraVersion: number }) | undefined;
  #overlayIsStale = true;

  /** Without a `choice`, it draws with WebGL if there is a GPU. */
  constructor(shell: Shell<CellTypes>, choice: RendererName | undefined) {
    this.#shell = shell;
    this.#renderer = this.#createRenderer(choice);
    this.#showCanvas();
    this.#observer.observe(this.element);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#renderer.dispose();
  }

  get renderer(): Renderer {
    return this.#fallbackRenderer ?? this.#renderer;
  }

  useRenderer(choice: RendererName): void {
    this.#renderer.dispose();
    this.#fallbackRenderer = undefined;
    this.#renderer = this.#createRenderer(choice);
    this.#showCanvas();
  }

  /** Makes the next frame the first of a new world. */
  reset(): void {
    this.shown = this.#viewpoint = undefined;
    this.#guard = new FlashGuard(this.#palette);
  }

  /** Takes the newest frame, and returns it as it is to be shown at this moment. */
  accept({ status, readouts, body }: Frame<CellTypes>, isNew: boolean, nowMs: number): Shown {
    if (!this.shown) {
      this.#measure();
      this.camera.fit(readouts);
    }
    this.#nowMs = nowMs;
    this.#isRunning = isRunning(status);
    if (this.#isRunning || status.tick !== this.shown?.tick) this.#stirredMs = nowMs;
    // Only the user moves the camera between frames. When it follows a cell, which is later in the
    // frame, the world streams past, and that may flash like any other motion.
    this.#moved = this.#drawn && movedBetween(this.#drawn.framing, this.#framing());

    const canGlide = !readouts.layout.image && !prefersReducedMotion();
    const stepMs = canGlide ? glideMs(status, this.#pxPerMetre(this.renderer.maxPixels)) : 0;
    const toGo = 1 - this.#clock.progress(status.tick, stepMs, nowMs);
    if (isNew || !this.shown) {
      const cells = viewFrame(readouts.layout, body);
      const { tick, firstTick, epoch } = status;
      this.shown = { cells, readouts, tick, firstTick, epoch, toGo };
    } else if (toGo !== this.shown.toGo) {
      this.shown = { ...this.shown, toGo };
    }
    return this.shown;
  }

  /** What to tell the worker, if the frames that it is sending will not do for the camera's view. */
  newViewpoint(): CellViewpoint | undefined {
    const { camera } = this;
    const box = camera.view();
    const pxPerMetre = this.#pxPerMetre(Math.min(this.renderer.maxPixels, MOST_IMAGE_PIXELS));
    if (this.#viewpoint?.pxPerMetre === pxPerMetre) {
      const served = this.shown?.cells.servesView;
      if (this.#viewpoint.cameraVersion === camera.version) return undefined;
      if (served && encloses(served, box)) return undefined;
    }
    const inspection = this.shown?.readouts.inspection;
    const followed = inspection?.cell ? { id: inspection.id, ...inspection.cell } : undefined;
    const { cells: inks, floor } = this.#palette;
    const viewpoint = { box, pxPerMetre, followed, inks, floor };
    this.#viewpoint = { ...viewpoint, cameraVersion: camera.version };
    return viewpoint;
  }

  /** The cell on screen at a point. An image has no cells to find. */
  cellAt(point: Point): DrawnCell | undefined {
    return this.shown && cellAt(this.shown.cells, point, this.#slack(), this.shown.toGo);
  }

  /** The same, but for an image it asks the worker. A cell moves by only a speck of a pixel meanwhile. */
  async pick(point: Point): Promise<DrawnCell | undefined> {
    if (!this.shown?.cells.image) return this.cellAt(point);
    const found = await this.#shell.simulation.ask('cellAt', { point, slack: this.#slack() });
    return found.ok ? found.value : undefined;
  }

  /** Asks for the outlines to be drawn again, although neither the frame nor the camera moved. */
  refreshOverlay(): void {
    this.#overlayIsStale = true;
    requestFrame();
  }

  /** Draws whatever has changed, and nothing if nothing has. Returns whether it drew the cells. */
  paint(drawOverlay: (sketch: Sketch) => void): boolean {
    const { shown, camera } = this;
    if (!shown) return false;
    const drawn = this.#drawn;
    const isStale =
      (this.#guard.isEasing && this.#hasSettled()) ||
      drawn?.shown !== shown ||
      drawn.cameraVersion !== camera.version ||
      drawn.pixelRatio !== devicePixelRatio;
    if (isStale) this.#drawCells(shown);
    if (isStale || this.#overlayIsStale) this.#drawOverlay(drawOverlay);
    if (this.#guard.isEasing && !this.#isRunning) requestFrame();
    return isStale;
  }

  /** The exact picture. A WebGL canvas can be read only in the task that drew it. */
  freshCanvas(): HTMLCanvasElement {
    const { shown, renderer } = this;
    if (!shown) return renderer.canvas;
    renderer.draw(pictureOf(shown, this.#fitCanvas()));
    // The next animation frame comes before the screen changes, and eases the picture again.
    if (this.#guard.isEasing) this.shown = { ...shown };
    return renderer.canvas;
  }

  async toPng(): Promise<Blob> {
    const canvas = this.freshCanvas();
    const picture = new OffscreenCanvas(canvas.width, canvas.height);
    const context = picture.getContext('2d');
    context?.drawImage(canvas, 0, 0);
    if (context) this.#overlay.copyTo(context, canvas.width / this.camera.screen.width);
    return picture.convertToBlob({ type: 'image/png' });
  }

  #slack(): number {
    return SLACK_PX / this.camera.pxPerMetre;
  }

  #drawOverlay(draw: (sketch: Sketch) => void): void {
    this.#overlayIsStale = false;
    const sketch = new Sketch(this.camera);
    draw(sketch);
    this.#overlay.show(sketch, this.camera.screen);
  }

  #drawCells(shown: Shown): void {
    const { camera, renderer } = this;
    const framing = this.#fitCanvas();
    const startMs = performance.now();
    const picture = pictureOf(shown, framing);
    const { canvas } = framing;
    const pixelRatio = canvas.width / camera.screen.width;
    const moment = { timeMs: this.#nowMs, canvas, pixelRatio, moved: this.#moved };
    const hasSettled = this.#hasSettled();
    if (hasSettled) this.#guard.settle();
    renderer.draw(picture, hasSettled ? undefined : this.#guard.easingFor(picture, moment));
    this.drawMs += (performance.now() - startMs - this.drawMs) / 8;
    this.#drawn = { shown, framing, cameraVersion: camera.version, pixelRatio: devicePixelRatio };
  }

  #hasSettled(): boolean {
    return this.#nowMs - this.#stirredMs >= SETTLE_MS;
  }

  #framing(): Framing {
    const { maxPixels } = this.renderer;
    const canvas = this.#canvasSize(maxPixels);
    return { canvas, centre: this.camera.centre, pxPerMetre: this.#pxPerMetre(maxPixels) };
  }

  /** The size of a canvas that fills the screen with at most so many pixels. */
  #canvasSize(maxPixels: number): Size {
    const { width, height } = this.camera.screen;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(maxPixels / (width * height)));
    const inPixels = (cssPx: number): number => Math.max(Math.round(cssPx * ratio), 1);
    return { width: inPixels(width), height: inPixels(height) };
  }

  #pxPerMetre(maxPixels: number): number {
    const { pxPerMetre, screen } = this.camera;
    return pxPerMetre * (this.#canvasSize(maxPixels).width / screen.width);
  }

  /** Gives the canvas the size that the camera asks for. */
  #fitCanvas(): Framing {
    const { canvas } = this.renderer;
    const framing = this.#framing();
    const { width, height } = framing.canvas;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    return framing;
  }

  #measure(): void {
    const stage = this.element.getBoundingClientRect();
    if (stage.width === 0 || stage.height === 0) return;
    const rail = this.#shell.toolbar.getBoundingClientRect();
    const coveredPx = rail.top < stage.bottom - 1 ? Math.max(rail.right - stage.left, 0) : 0;
    const style = getComputedStyle(this.element);
    const [marginPx, cardPx] = [parseFloat(style.paddingTop), parseFloat(style.paddingBottom)];
    this.camera.resize(
      { width: stage.width, height: stage.height },
      { top: marginPx, right: marginPx, bottom: cardPx, left: coveredPx + marginPx },
    );
  }

  #createRenderer(choice: RendererName | undefined): Renderer {
    if (choice === 'cpu') return createCpuRenderer(this.#palette);
    const webgl = createWebglRenderer(this.#palette, {
      allowSoftware: choice === 'webgl',
      onLost: () => {
        this.#fallbackRenderer = createCpuRenderer(this.#palette);
        this.#showCanvas();
        this.#shell.notify('WebGL was lost. Drawing on the CPU until it comes back.');
      },
      onRestored: () => {
        this.#fallbackRenderer = undefined;
        this.#showCanvas();
      },
    });
    if (!webgl && choice) this.#shell.notify('This browser has no WebGL 2. Drawing on the CPU.');
    return webgl ?? createCpuRenderer(this.#palette);
  }

  #showCanvas(): void {
    this.renderer.canvas.className = 'fill';
    this.element.replaceChildren(this.renderer.canvas, this.#overlay.canvas);
    this.#drawn = undefined;
    requestFrame();
  }
}
