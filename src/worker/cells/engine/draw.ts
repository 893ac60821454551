import { BLOCK_CELLS, BOX_NUMBERS, CELL_WORDS, type CellFrame } from '#shared/cells/frame.ts';
import type { Kernel } from './kernel.ts';

/** Fills in a frame's cells and their blocks' boxes. A block is copied while it is still in cache. */
export function drawCells({ program, exports }: Kernel, frame: CellFrame): void {
  const box = new Float64Array(program.memory.buffer, exports.resultsAddress() >>> 0, BOX_NUMBERS);
  const words = new Int32Array(
    box.buffer,
    box.byteOffset + box.byteLength,
    BLOCK_CELLS * CELL_WORDS,
  );

  let slot = 0;
  for (let first = 0; first < frame.cellCount; first += BLOCK_CELLS) {
    const count = Math.min(BLOCK_CELLS, frame.cellCount - first);
    slot = exports.drawBlock(slot, count, frame.unitsPerMetre);
    frame.blockBoxes.set(box, box.length * (first / BLOCK_CELLS));
    frame.words.set(words.subarray(0, count * CELL_WORDS), first * CELL_WORDS);
  }
}
