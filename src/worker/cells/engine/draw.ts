/** Draws the cells on all threads, by the passes in ../kernel/picture. */
import { MAX_PART_DEPTH, Pass } from '#build/cells-kernel.ts';
import { CELL_WORDS, ID_SHIFT, TAG_WORD } from '#shared/cells/frame-constants.ts';
import { pixelCount, rowLength, type ImagePlace } from '#shared/cells/frame.ts';
import type { Box } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import type { CellStore } from './store.ts';

/** How bright cells are in an image, where a pixel is full at 1. */
export interface Exposure {
  /** What a cell's area in pixels is multiplied by. */
  gain: number;
  /** The least light that a cell gives. */
  faintest: number;
}

/** The arrays that it returns lie in the kernel's memory, and last until the engine is next used. */
export class Drawing {
  readonly #store: CellStore;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** The words of the cells that reach into `view`, in stretches. */
  listCells(view: Box, unitsPerMetre: number, showsMoves: boolean): Int32Array[] {
    const store = this.#store;
    let stretches: Int32Array[] = [];
    store.passes.run(({ taskDepth }) => {
      const depth = Math.min(taskDepth, MAX_PART_DEPTH);
      store.kernel.setListView(view.minX, view.minY, view.maxX, view.maxY);
      store.kernel.setListForm(unitsPerMetre, showsMoves, depth);
      const counts = this.#words(store.kernel.partCountsAddress(), 2 ** depth);
      store.passes.overTasks(Pass.countInView, counts.length);

      let total = 0;
      const starts = Array.from(counts, (count) => (total += count) - count);
      counts.set(starts);
      store.passes.overTasks(Pass.packCells, counts.length);
      const words = this.#words(store.kernel.drawnAddress(), CELL_WORDS * total);
      stretches = starts.map((start, at) =>
        words.subarray(CELL_WORDS * start, CELL_WORDS * counts[at]),
      );
    });
    return stretches;
  }

  /** Whether the rows that the cells' tags hold are their ids too. */
  get areRowsIds(): boolean {
    return this.#store.nextId === this.#store.rowCount;
  }

  /** Writes the id of each cell in `words`, which `listCells` gave. */
  writeIds(words: Int32Array, ids: Float64Array): void {
    const { rowIds } = this.#store;
    for (let at = 0; at < ids.length; at++) {
      ids[at] = rowIds.idOf(words[at * CELL_WORDS + TAG_WORD] >>> ID_SHIFT);
    }
  }

  /** The image may have up to `MAX_IMAGE_PIXELS`. */
  paintImage(image: ImagePlace, exposure: Exposure, inks: readonly Rgb[], floor: Rgb): Int32Array {
    const store = this.#store;
    store.passes.run(() => {
      const { left, top, height, pxPerMetre } = image;
      const tiles = store.kernel.setImagePlace(left, top, rowLength(image), height, pxPerMetre);
      store.kernel.setImageLight(Math.PI * exposure.gain, exposure.faintest);
      floor.forEach((level, channel) => {
        const [red, green, blue, yellow] = inks.map((ink) => ink[channel]);
        store.kernel.setImageChannel(channel, level, red, green, blue, yellow);
      });
      store.passes.overTasks(Pass.paintTile, tiles);
    });
    return this.#words(store.kernel.drawnAddress(), pixelCount(image));
  }

  /** A living cell's last move, as a frame's tag holds it. */
  lastMove(id: number): number {
    return this.#store.kernel.lastMove(this.#store.placeOf(id));
  }

  #words(address: number, length: number): Int32Array {
    return new Int32Array(this.#store.buffer, address >>> 0, length);
  }
}
