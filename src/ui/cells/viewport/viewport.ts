/**
 * The page tells the worker where its camera looks, and each frame holds only that much: from near,
 * the cells in view with their last moves, along which they glide; from far, an image, so that drawing
 * costs by the pixel and not by the cell. Both renderers draw both kinds.
 */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { MAX_IMAGE_PIXELS } from '#shared/cells/frame-constants.ts';
import { cellAt, viewFrame, type CellFrame, type DrawnCell } from '#shared/cells/frame.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import { encloses, type Point } from '#shared/cells/shapes.ts';
import type { CellReadouts, CellTypes } from '#shared/cells/types.ts';
import { isRunning, type Frame, type RunStatus } from '#shared/protocol.ts';
import { element, watchSize } from '#ui/kit/dom.ts';
import { StepClock, prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';
import { PanZoom } from '#ui/kit/pan-zoom.ts';
import type { Attachment, KeyBinding, NewWorld, Shell } from '#ui/shell/view.ts';
import type { Placement } from '../render/bitmap.ts';
import { createCpuRenderer } from '../render/cpu-renderer.ts';
import { FlashGuard } from '../render/flash-guard.ts';
import { readPalette } from '../render/look.ts';
import {
  glideMs,
  movedBetween,
  pictureOf,
  type Framing,
  type Renderer,
  type RendererName,
} from '../render/picture.ts';
import { createWebglRenderer } from '../render/webgl-renderer.ts';
import { Camera, zoomButtons } from './camera.ts';
import { Lens } from './lens.ts';
import { Overlay, Sketch } from './sketch.ts';

export type CellShell = Shell<CellTypes>;

/** The frame on screen, which is what a click is aimed at. */
export interface Shown {
  cells: CellFrame;
  readouts: CellReadouts;
  status: RunStatus;
  /** The share of the tick's move that the cells have still to glide through. */
  toGo: number;
}

/** Something that follows the world on screen, and may mark it: the toolbox, or a panel. */
export interface Part {
  keys?: KeyBinding[];
  /** Called as another world opens. See `View.opened`. */
  opened?(newWorld: NewWorld<CellTypes> | undefined, attachment: Attachment | undefined): void;
  /** Called for each new frame from the worker. */
  update?(shown: Shown, isFirst: boolean): void;
  /** Called on each animation frame, which may show the same frame as the last. */
  animate?(shown: Shown): void;
  draw?(sketch: Sketch, shown: Shown): void;
}

/** A section of the side panel. */
export type Panel = Part & { element: HTMLElement };

/** An image has a rim of spare pixels, and its rows are padded. */
const MOST_IMAGE_PIXELS = 0.96 * MAX_IMAGE_PIXELS;

/** A world that has stood this long is drawn exactly. Steps that are this far apart cannot flash. */
const SETTLE_MS = 200;

/** A click this near a cell's rim hits it. */
const SLACK_PX = 6;

const LABEL_GAP_PX = 4;

/** The picture of the world: the cells on one canvas, and outlines on another above it. */
export class Viewport {
  readonly camera = new Camera();
  readonly element = element('div', {
    class: 'fill cells-viewport',
    role: 'img',
    'aria-label': say('viewport.name'),
    tabindex: 0,
  });
  readonly panZoom = new PanZoom(this.element, this.camera);
  readonly zoomButtons = zoomButtons(this.camera);
  readonly lens: Lens;
  shown: Shown | undefined;

  readonly #shell: CellShell;
  readonly #palette = readPalette();
  readonly #overlay = new Overlay();
  /** Stands in where there is no WebGL, and while that has lost its context, which may be for good. */
  readonly #cpu = createCpuRenderer(this.#palette);
  #webgl: Renderer | undefined;
  /** The one in use. */
  renderer = this.#cpu;
  readonly #clock = new StepClock();
  #guard = new FlashGuard(this.#palette);
  /** How long drawing the cells has lately taken this thread. */
  #drawMs = 0;
  /** The time of the animation frame under way. */
  #nowMs = 0;
  /** When the world was last seen to run or step. */
  #lastActiveMs = 0;
  /** Where the picture last drawn now lies, if the user has panned or zoomed since. */
  #moved: Placement | undefined;
  #drawn: { shown: Shown; framing: Framing; cameraVersion: number; pixelRatio: number } | undefined;
  /** The one that the worker was last told of. */
  #viewpoint: { pxPerMetre: number; cameraVersion: number } | undefined;
  #overlayIsStale = true;
  #labelLimitPx = Infinity;

  constructor(shell: CellShell, choice: RendererName | undefined) {
    this.#shell = shell;
    this.lens = new Lens(shell.simulation);
    this.useRenderer(choice);
    watchSize(this.element, shell.signal, () => this.#measure());
  }

  dispose(): void {
    this.#cpu.dispose();
    this.#webgl?.dispose();
    this.#webgl = undefined;
  }

  /** Whether a pointer is down on the world. */
  get isHeld(): boolean {
    return this.panZoom.down.size > 0;
  }

  get rule(): Rule {
    return this.shown?.readouts.rule ?? DEFAULT_RULE;
  }

  /** Without a `choice`, it draws with WebGL if there is a GPU. */
  useRenderer(choice: RendererName | undefined): void {
    this.dispose();
    if (choice !== 'cpu') {
      this.#webgl = createWebglRenderer(this.#palette, choice === 'webgl', (webgl) => {
        this.#drawWith(webgl);
        if (!webgl) this.#shell.notify(message('viewport.webglLost'));
      });
      if (choice && !this.#webgl) this.#shell.notify(message('viewport.noWebgl'));
    }
    this.#drawWith(this.#webgl);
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
    if (isRunning(status) || status.tick !== this.shown?.status.tick) this.#lastActiveMs = nowMs;
    // Measured before the camera follows a cell, later in the frame: only the user's own pans and
    // zooms are exempt from the guard against flashing.
    const framing = this.#framing();
    this.#moved = this.#drawn && movedBetween(this.#drawn.framing, framing);

    const canGlide = !readouts.layout.image && !prefersReducedMotion();
    const stepMs = canGlide ? glideMs(status, framing.pxPerMetre) : 0;
    const toGo = 1 - this.#clock.progress(status.tick, stepMs, nowMs);
    if (isNew || !this.shown) {
      this.shown = { cells: viewFrame(readouts.layout, body), readouts, status, toGo };
    } else if (toGo !== this.shown.toGo) {
      this.shown = { ...this.shown, toGo };
    }
    return this.shown;
  }

  /** The cell on screen at a point. A frame that is an image has no cells to find. */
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
    this.#updateViewpoint(shown);
    this.lens.spaceFrames(shown.status, this.renderer === this.#cpu ? this.#drawMs : 0);
    this.lens.flush();
    const drawn = this.#drawn;
    const isStale =
      (this.#guard.isEasing && this.#hasSettled()) ||
      drawn?.shown !== shown ||
      drawn.cameraVersion !== camera.version ||
      drawn.pixelRatio !== devicePixelRatio;
    if (isStale) this.#drawCells(shown);
    if (isStale || this.#overlayIsStale) {
      this.#overlayIsStale = false;
      const sketch = new Sketch(camera, this.#labelLimitPx);
      drawOverlay(sketch);
      this.#overlay.show(sketch);
    }
    if (this.#guard.isEasing && !isRunning(shown.status)) requestFrame();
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

  /** Tells the worker where the camera looks, unless the frames that it sends already cover that. */
  #updateViewpoint({ cells: { servesView }, readouts: { inspection } }: Shown): void {
    const { camera } = this;
    const box = camera.view();
    const { pxPerMetre } = this.#framing(Math.min(this.renderer.maxPixels, MOST_IMAGE_PIXELS));
    if (this.#viewpoint?.pxPerMetre === pxPerMetre) {
      if (this.#viewpoint.cameraVersion === camera.version) return;
      if (servesView && encloses(servesView, box)) return;
    }
    const followed = inspection?.cell ? { id: inspection.id, ...inspection.cell } : undefined;
    const { cells: inks, floor } = this.#palette;
    this.#viewpoint = { pxPerMetre, cameraVersion: camera.version };
    this.lens.change({ viewpoint: { box, pxPerMetre, followed, inks, floor } });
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
    this.#drawMs += (performance.now() - startMs - this.#drawMs) / 8;
    this.#drawn = { shown, framing, cameraVersion: camera.version, pixelRatio: devicePixelRatio };
  }

  #hasSettled(): boolean {
    return this.#nowMs - this.#lastActiveMs >= SETTLE_MS;
  }

  /** The camera's view, on a canvas that fills the screen with at most so many pixels. */
  #framing(maxPixels = this.renderer.maxPixels): Framing {
    const { screen, centre, pxPerMetre } = this.camera;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(maxPixels / (screen.width * screen.height)));
    const inPixels = (cssPx: number): number => Math.max(Math.round(cssPx * ratio), 1);
    const canvas = { width: inPixels(screen.width), height: inPixels(screen.height) };
    return { canvas, centre, pxPerMetre: pxPerMetre * (canvas.width / screen.width) };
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
    const { width, height } = stage;
    if (width === 0 || height === 0) return;
    const rail = this.#shell.toolbar.getBoundingClientRect();
    const coveredPx = rail.top < stage.bottom - 1 ? Math.max(rail.right - stage.left, 0) : 0;
    const style = getComputedStyle(this.element);
    const [marginPx, cardPx] = [parseFloat(style.paddingTop), parseFloat(style.paddingBottom)];
    const [minX, maxX] = [coveredPx + marginPx, width - marginPx];
    this.camera.resize({ width, height }, { minX, minY: marginPx, maxX, maxY: height - cardPx });
    // On an upright phone the zoom buttons float at the right edge, and labels keep clear of them.
    const buttonsPx = this.zoomButtons.getBoundingClientRect().left - stage.left;
    this.#labelLimitPx = buttonsPx > width / 2 ? buttonsPx - LABEL_GAP_PX : Infinity;
  }

  #drawWith(renderer = this.#cpu): void {
    // This only frees its bitmaps, which it makes again as it draws.
    this.#cpu.dispose();
    this.renderer = renderer;
    renderer.canvas.className = 'fill';
    this.element.replaceChildren(renderer.canvas, this.#overlay.canvas);
    this.#drawn = undefined;
    requestFrame();
  }
}
