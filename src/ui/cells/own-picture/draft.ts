import { sceneChunks, writeScene } from '#shared/cells/files/write-scene.ts';
import { linkChoices } from '#shared/cells/link-choices.ts';
import { separateInks, type Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { Plate } from '#shared/cells/patterns/picture/plate.ts';
import {
  printPicture,
  type Print,
  type PrintOrder,
} from '#shared/cells/patterns/picture/print-picture.ts';
import { printWords } from '#shared/cells/patterns/picture/print-words.ts';
import { DEFAULT_RULE, TICKS_PER_SECOND, type Arena } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { countedInFigures, figure } from '#shared/counted.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINKED_CELLS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import type { NewWorld } from '#ui/shell/view.ts';

/** An image or some words, and what to call their world. */
export interface Source {
  title: string;
  /** Called when the pixels are first needed, which for words that are still being typed is never. */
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
  const plate = yield* Plate.from(yield* separateInks(source.pixels(), source.isInverted));
  if (!plate) return null;
  const print = yield* (source.isWords ? printWords : printPicture)(plate, order);
  if (print.arena.cells.x.length === 0) return null;

  const chunks: Blob[] = [];
  for (const chunk of sceneChunks(print.arena)) {
    chunks.push(new Blob([chunk]));
    yield;
  }
  return {
    ...print,
    title: source.title,
    isWords: source.isWords,
    file: new Blob(chunks),
    fitsInLink: fitsInLink(print.arena),
  };
}

/** It opens as a scene file would, and so is saved, exported and linked as one. */
export async function worldOf({ title, file }: Draft): Promise<NewWorld<CellTypes>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { setup: { from: 'file', name: title, bytes }, title, play: false, isCustom: true };
}

export function describeDraft(draft: Draft, cellsAsked: number): string {
  const count = draft.arena.cells.x.length;
  const remark = count === cellsAsked ? '' : ', the nearest that this picture allows';
  const warning = draft.fitsInLink ? '' : ' That is too many for a link.';
  return `${countedInFigures(count, 'cell')}${remark}.${warning} ${describeMotion(draft)}`;
}

function describeMotion({ specks, period, isWords }: Draft): string {
  if (period === undefined) return 'The colours drift apart, and pile up at the walls.';
  const motion = isWords
    ? 'The words swing from side to side, and are back'
    : 'The colours drift apart, and meet again';
  const minutes = Number((period / TICKS_PER_SECOND / 60).toPrecision(2));
  return (
    `${figure(specks)} are specks that turn the rest back at the edges. ` +
    `${motion} every ${figure(period)} ticks, or ${minutes} min.`
  );
}

/** Only packing shows it, so this asks for the links that Share would offer. */
function fitsInLink(arena: Arena): boolean {
  if (arena.cells.x.length > MAX_LINKED_CELLS) return false;
  try {
    return linkChoices({ tick: 0, rule: DEFAULT_RULE, scene: writeScene(arena) }).length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
