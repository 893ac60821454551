import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { sceneChunks, writeScene } from '#shared/cells/files/write-scene.ts';
import { CELL_WORDS, RADIUS_WORD, SIDE_UNITS, TAG_WORD } from '#shared/cells/frame-constants.ts';
import { frameByteLength, viewFrame, type CellFrame } from '#shared/cells/frame.ts';
import { linkChoices } from '#shared/cells/link.ts';
import { separateInks, type Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { makePlate } from '#shared/cells/patterns/picture/plate.ts';
import {
  printPicture,
  type Print,
  type PrintOrder,
} from '#shared/cells/patterns/picture/print-picture.ts';
import { printWords } from '#shared/cells/patterns/picture/print-words.ts';
import { DEFAULT_RULE, type Arena } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINKED_CELLS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import type { NewWorld } from '#ui/shell/view.ts';
import { DOT_RADIUS_PX, readPalette } from '../render/look.ts';
import { Splatter } from '../render/splat.ts';

/** An image or some words, and what to call their world. */
export interface Source {
  title: string;
  /** A function, so that words are not drawn if more typing cancels their draft first. */
  pixels(): Pixels;
  isInverted: boolean;
  isWords: boolean;
}

/** A world that has been previewed, and can be made. */
export interface Draft extends Print {
  title: string;
  isWords: boolean;
  file: Blob;
  fitsInLink: boolean;
}

/** Null if there is nothing to see in the source. */
export function* makeDraft(source: Source, order: PrintOrder): Steps<Draft | null> {
  const plate = yield* makePlate(yield* separateInks(source.pixels(), source.isInverted));
  if (!plate) return null;
  const print = yield* (source.isWords ? printWords : printPicture)(plate, order);
  if (print.arena.cells.x.length === 0) return null;

  const chunks: Blob[] = [];
  for (const chunk of sceneChunks(print.arena)) {
    chunks.push(new Blob([chunk]));
    yield;
  }
  const { title, isWords } = source;
  return { ...print, title, isWords, file: new Blob(chunks), fitsInLink: fitsInLink(print.arena) };
}

/** It opens as a scene file would, and so is saved, exported and linked as one. */
export async function worldOf({ title, file }: Draft): Promise<NewWorld<CellTypes>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { setup: { from: 'file', name: title, bytes }, title, play: false, isCustom: true };
}

export function describeDraft(draft: Draft, cellsAsked: number): Message {
  const { arena, specks, period, isWords } = draft;
  const count = arena.cells.x.length;
  const motion =
    period === undefined
      ? message('ownPicture.pilesUp')
      : message('ownPicture.repeats', specks, isWords, period, period / TICKS_PER_SECOND / 60);
  return message('ownPicture.summary', count, count === cellsAsked, draft.fitsInLink, motion);
}

/** Only compressing the scene tells, so this asks for the links that Share would offer. */
function fitsInLink(arena: Arena): boolean {
  if (arena.cells.x.length > MAX_LINKED_CELLS) return false;
  try {
    return linkChoices({ tick: 0, rule: DEFAULT_RULE, scene: writeScene(arena) }).length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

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
    const pxPerMetre = (cssPx: number, metres: number): number =>
      (Math.max(cssPx - 2 * MARGIN_PX, 1) * devicePixelRatio) / metres;
    const { clientWidth: across, clientHeight: down } = this.element;
    const fit = Math.min(pxPerMetre(across, arena.width), pxPerMetre(down, arena.height));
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
