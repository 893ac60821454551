import { message, type Message } from '#messages/message.ts';
import { sceneChunks, writeScene } from '#shared/cells/files/write-scene.ts';
import { linkChoices } from '#shared/cells/link.ts';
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
import { InputError } from '#shared/input-error.ts';
import { MAX_LINKED_CELLS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import type { NewWorld } from '#ui/shell/view.ts';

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
