import { Pass } from '#build/cells-kernel.ts';
import type { Passes } from './passes.ts';

/** The lower levels of a draft are split in `2 ** PART_DEPTH` parts. */
const PART_DEPTH = 2;

/** Splits a draft level by level down to `depth`, and then all below that, in so many `parts`. */
export function splittingSteps(passes: Passes, depth: number, parts: number): (() => void)[] {
  const levels = Array.from({ length: depth }, (_, level) => () => {
    passes.overSubtrees(Pass.splitOnce, level);
  });
  const rest = Array.from({ length: parts }, (_, part) => () => {
    passes.overSubtrees(Pass.splitFully, depth, part, parts);
  });
  return [...levels, ...rest];
}

/**
 * The next tree, made in small steps beside the running ticks, so that none of them takes long. It is
 * fitted to where the cells are heading, and so lasts longer. See ../kernel/carry-over.ts.
 */
export class TreeDraft {
  /** An edit has come since it began, so it may leave a cell out. */
  isSpoilt = false;
  /** It is finished, and there are slots enough for its leaves. */
  fits = false;
  readonly #passes: Passes;
  readonly #steps: (() => void)[];
  #done = 0;

  constructor(passes: Passes, ticksAhead: number, widestLeaf: number) {
    this.#passes = passes;
    this.#steps = [
      () => passes.kernel.exports.draftFromSlots(ticksAhead, widestLeaf),
      ...splittingSteps(passes, passes.taskDepth + PART_DEPTH, 2 ** PART_DEPTH),
      () => (this.fits = passes.kernel.exports.numberLeaves() === 1),
    ];
  }

  get isOver(): boolean {
    return this.isSpoilt || this.#done === this.#steps.length;
  }

  spoil(): void {
    this.isSpoilt = true;
  }

  /** Takes one of so many equal shares of the steps. */
  work(shares: number): void {
    if (this.isOver) return;
    const end = Math.min(this.#done + Math.ceil(this.#steps.length / shares), this.#steps.length);
    this.#passes.run(() => {
      // A helper that is lost may leave the points half swapped, so then all is done again.
      const from = this.#done;
      this.#done = 0;
      for (const step of this.#steps.slice(from, end)) step();
      this.#done = end;
    });
  }
}
