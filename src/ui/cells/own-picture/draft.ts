import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import { separateInks, type Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { Plate } from '#shared/cells/patterns/picture/plate.ts';
import {
  printPicture,
  type Print,
  type PrintOrder,
} from '#shared/cells/patterns/picture/print-picture.ts';
import { TICKS_PER_SECOND } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { countedInFigures, figure } from '#shared/counted.ts';
import { MAX_LINKED_CELLS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import type { NewWorld } from '#ui/shell/view.ts';

/** An image or some words, and what to call their world. */
export interface Source {
  title: string;
  /** Called when the pixels are first needed, which for words that are still being typed is never. */
  pixels(): Pixels;
  isInverted: boolean;
}

/** A world that has been previewed, and can be made. */
export interface Draft extends Print {
  title: string;
  file: Blob;
}

/** Null if there is nothing to see in the source. */
export function* makeDraft(source: Source, order: PrintOrder): Steps<Draft | null> {
  const plate = yield* Plate.from(yield* separateInks(source.pixels(), source.isInverted));
  if (!plate) return null;
  const print = yield* printPicture(plate, order);
  if (print.arena.cells.x.length === 0) return null;

  const chunks: Blob[] = [];
  for (const chunk of sceneChunks(print.arena)) {
    chunks.push(new Blob([chunk]));
    yield;
  }
  return { ...print, title: source.title, file: new Blob(chunks) };
}

/** It opens as a scene file would, and so is saved, exported and linked as one. */
export async function worldOf({ title, file }: Draft): Promise<NewWorld<CellTypes>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { setup: { from: 'file', name: title, bytes }, title, play: false, isCustom: true };
}

export function describeDraft({ arena, specks, period }: Draft, cellsAsked: number): string {
  const count = arena.cells.x.length;
  const remark = count === cellsAsked ? '' : ', the nearest that this picture allows';
  const size = `${countedInFigures(count, 'cell')}${remark}.${count > MAX_LINKED_CELLS ? ' That is too many for a link.' : ''}`;
  if (period === undefined) return `${size} The colours drift apart, and pile up at the walls.`;
  const minutes = Number((period / TICKS_PER_SECOND / 60).toPrecision(2));
  return (
    `${size} ${figure(specks)} are specks that turn the rest back at the edges. ` +
    `The colours drift apart, and meet again every ${figure(period)} ticks, or ${minutes} min.`
  );
}
