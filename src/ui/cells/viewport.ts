import {
  cellAt,
  runsInView,
  viewFrame,
  type CellFrame,
  type DrawnCell,
} from '#shared/cells/frame.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { CellReadouts, CellTypes } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import { element, prefersReducedMotion, tokenRgb } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { Camera } from './camera.ts';
import { createCpuRenderer } from './render/cpu-renderer.ts';
import { DOT_RADIUS_PX, type Palette, type Renderer, type RendererName } from './render/look.ts';
import { createWebglRenderer } from './render/webgl-renderer.ts';
import { Sketch } from './sketch.ts';

/** The frame on screen, which is what a click is aimed at. */
export interface Shown {
  cells: CellFrame;
  readouts: CellReadouts;
  tick: number;
  epoch: number;
}

/** Under reduced motion a running world is shown as stills, fewer than three a second. */
const STILL_MS = 400;

/** A click this near a cell's rim hits it. */
const SLACK_PX = 6;
const DENSE_PIXELS_PER_CELL = 4;
const MARGIN_PX = 14;
/** Room under a fitted world for a tool's card, kept always so that choosing a tool moves nothing. */
const CARD_PX = 60;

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
  readonly #palette: Palette = {
    cells: COLOUR_NAMES.map((name) => tokenRgb(name)),
    floor: tokenRgb('field'),
    wall: tokenRgb('line-strong'),
    outside: tokenRgb('stage'),
  };
  readonly #overlay = element('canvas', { class: 'fill' });
  readonly #observer = new ResizeObserver(() => this.#measure());
  #renderer: Renderer;
  /** Stands in while WebGL has lost its context, which may be for good. */
  #fallbackRenderer: Renderer | undefined;
  #stillUntilMs = 0;
  #drawn: { cells: CellFrame; cameraVersion: number } | undefined;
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
    this.shown = undefined;
  }

  /** Offers the newest frame, and returns the one to show. */
  accept({ status, readouts, body }: Frame<CellTypes>, isNew: boolean, nowMs: number): Shown {
    const asStills = status.playing && prefersReducedMotion();
    const holdsStill = asStills && nowMs < this.#stillUntilMs;
    const isBehind = isNew || this.shown?.readouts !== readouts;
    if (this.shown && (!isBehind || holdsStill)) return this.shown;

    if (!this.shown) {
      this.#measure();
      this.camera.fit(readouts);
    }
    // A still stays on screen after the ring has reused its frame's bytes, so it must be a copy.
    const cells = viewFrame(readouts.layout, asStills ? body.slice() : body);
    this.shown = { cells, readouts, tick: status.tick, epoch: status.epoch };
    this.#stillUntilMs = asStills ? nowMs + STILL_MS : 0;
    return this.shown;
  }

  cellAt(point: Point): DrawnCell | undefined {
    return this.shown && cellAt(this.shown.cells, point, SLACK_PX / this.camera.pxPerMetre);
  }

  /** Asks for the outlines to be drawn again, although neither the frame nor the camera moved. */
  refreshOverlay(): void {
    this.#overlayIsStale = true;
  }

  /** Draws whatever has changed, and nothing if nothing has. */
  paint(drawOverlay: (sketch: Sketch) => void): void {
    const { shown, camera } = this;
    if (!shown) return;
    if (this.#drawn?.cells !== shown.cells || this.#drawn.cameraVersion !== camera.version) {
      this.#drawCells(shown);
      this.#overlayIsStale = true;
    }
    if (!this.#overlayIsStale) return;
    this.#overlayIsStale = false;

    const context = this.#overlay.getContext('2d');
    if (!context) return;
    const ratio = this.#fitCanvas(this.#overlay, devicePixelRatio);
    if (!this.#overlay.hidden) context.reset();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const sketch = new Sketch(context, camera);
    drawOverlay(sketch);
    // Without a GPU, even an empty layer costs the browser milliseconds on every frame.
    this.#overlay.hidden = !sketch.used;
  }

  async toPng(): Promise<Blob> {
    // A WebGL canvas can be read only in the task that drew it.
    if (this.shown) this.#drawCells(this.shown);
    const { canvas } = this.renderer;
    const picture = new OffscreenCanvas(canvas.width, canvas.height);
    const context = picture.getContext('2d');
    context?.drawImage(canvas, 0, 0);
    context?.drawImage(this.#overlay, 0, 0, canvas.width, canvas.height);
    return picture.convertToBlob({ type: 'image/png' });
  }

  #drawCells({ cells, readouts }: Shown): void {
    const { camera, renderer } = this;
    const affordable = Math.sqrt(renderer.maxPixels / (camera.screen.width * camera.screen.height));
    const ratio = this.#fitCanvas(renderer.canvas, Math.min(devicePixelRatio, affordable));
    const pxPerMetre = camera.pxPerMetre * ratio;
    const floorPixels = readouts.width * readouts.height * pxPerMetre * pxPerMetre;
    const startMs = performance.now();
    renderer.draw({
      frame: cells,
      runs: runsInView(cells, camera.view(1)),
      world: camera.world,
      centre: camera.centre,
      pxPerMetre,
      // However far away the world is, its larger cells stay bright.
      brightDotPx: Math.min(readouts.typical.largeRadius * pxPerMetre, DOT_RADIUS_PX),
      isDense: floorPixels < DENSE_PIXELS_PER_CELL * cells.cellCount,
    });
    this.drawMs += (performance.now() - startMs - this.drawMs) / 4;
    this.#drawn = { cells, cameraVersion: camera.version };
  }

  /** Returns the canvas's pixels per CSS pixel, which rounding takes a little from `ratio`. */
  #fitCanvas(canvas: HTMLCanvasElement, ratio: number): number {
    const { screen } = this.camera;
    const width = Math.max(Math.round(screen.width * ratio), 1);
    const height = Math.max(Math.round(screen.height * ratio), 1);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    return width / screen.width;
  }

  #measure(): void {
    const stage = this.element.getBoundingClientRect();
    if (stage.width === 0 || stage.height === 0) return;
    const rail = this.#shell.toolbar.getBoundingClientRect();
    const coveredPx = rail.top < stage.bottom - 1 ? Math.max(rail.right - stage.left, 0) : 0;
    this.camera.resize(
      { width: stage.width, height: stage.height },
      { top: MARGIN_PX, right: MARGIN_PX, bottom: CARD_PX, left: coveredPx + MARGIN_PX },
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
    this.element.replaceChildren(this.renderer.canvas, this.#overlay);
    this.#drawn = undefined;
  }
}
