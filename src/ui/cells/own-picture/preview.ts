import { say } from '#messages/say.ts';
import { CELL_WORDS, RADIUS_WORD, SIDE_UNITS, TAG_WORD } from '#shared/cells/frame-constants.ts';
import { frameByteLength, viewFrame, type CellFrame } from '#shared/cells/frame.ts';
import type { Arena } from '#shared/cells/scene.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { DOT_RADIUS_PX, readPalette } from '../render/look.ts';
import { Splatter } from '../render/splat.ts';
import type { Draft } from './draft.ts';

/** With fewer pixels between them, neighbours would paint over each other. */
const LEAST_PX_PER_METRE = 3;

/** The canvas's padding, in the style sheet. */
const MARGIN_PX = 8;

/** A box that shows a scene, or says why there is none. */
export class Preview {
  readonly #canvas = element('canvas', {
    role: 'img',
    'aria-label': say('ownPicture.preview'),
    hidden: true,
  });
  readonly #text = element('p', { class: 'muted', 'aria-live': 'polite' });
  readonly element = element('div', { class: 'own-picture-preview' }, this.#canvas, this.#text);

  /** Marks what is on show as about to be replaced. */
  showBusy(): void {
    setAttribute(this.element, 'aria-busy', 'true');
  }

  showText(text: string): void {
    this.#canvas.hidden = text !== '';
    setText(this.#text, text);
    setAttribute(this.element, 'aria-busy', false);
  }

  async show({ arena, isWords }: Draft, signal: AbortSignal): Promise<void> {
    const inPixels = (cssPx: number): number =>
      Math.max(cssPx - 2 * MARGIN_PX, 1) * devicePixelRatio;
    const { clientWidth, clientHeight } = this.element;
    const fit = Math.min(
      inPixels(clientWidth) / arena.width,
      inPixels(clientHeight) / arena.height,
    );
    // An image's cells lie far apart, so the image is added to itself where they are too small to make out.
    const layers = fit < LEAST_PX_PER_METRE && !isWords ? 2 : 1;
    const image = drawCells(arena, Math.max(fit, LEAST_PX_PER_METRE), layers);
    const bitmap = await createImageBitmap(image, {
      resizeWidth: Math.ceil(arena.width * fit),
      resizeHeight: Math.ceil(arena.height * fit),
      resizeQuality: 'high',
    });
    if (!signal.aborted) this.#paint(bitmap, layers);
    bitmap.close();
  }

  #paint(bitmap: ImageBitmap, layers: number): void {
    this.#canvas.width = bitmap.width;
    this.#canvas.height = bitmap.height;
    const context = this.#canvas.getContext('2d');
    if (context) context.globalCompositeOperation = 'lighter';
    for (let done = 0; done < layers; done++) context?.drawImage(bitmap, 0, 0);
    this.showText('');
  }
}

/** The floor is dimmed so that it has its usual colour once `layers` copies of the image are added up. */
function drawCells(arena: Arena, pxPerMetre: number, layers: number): ImageData {
  const [width, height] = [arena.width, arena.height].map((side) => Math.ceil(side * pxPerMetre));
  const image = new ImageData(width, height);
  const { cells, floor: usualFloor } = readPalette();
  const [red, green, blue] = usualFloor.map((channel) => Math.round(channel / layers));
  const floor = [red, green, blue] as const;
  const palette = { cells, floor, wall: floor, outside: floor };
  new Splatter({ width, height, pixels: new Int32Array(image.data.buffer) }, palette).draw({
    frame: frameOf(arena),
    toGo: 0,
    world: arena,
    corner: { x: 0, y: 0 },
    pxPerMetre,
    brightDotPx: DOT_RADIUS_PX,
  });
  return image;
}

function frameOf({ width, height, cells: { x, y, radius, colour } }: Arena): CellFrame {
  const unitsPerMetre = SIDE_UNITS / Math.max(width, height);
  const nothingElse = { indexBoxCount: 0, seenCount: 0, image: null, servesView: null };
  const layout = { unitsPerMetre, cellCount: x.length, ...nothingElse };
  const frame = viewFrame(layout, new Uint8Array(frameByteLength(layout)));
  for (let id = 0, at = 0; id < x.length; id++, at += CELL_WORDS) {
    frame.words[at] = x[id] * unitsPerMetre;
    frame.words[at + 1] = y[id] * unitsPerMetre;
    frame.floats[at + RADIUS_WORD] = radius[id];
    frame.words[at + TAG_WORD] = colour[id];
  }
  return frame;
}
