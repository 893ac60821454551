import { Index, Pass } from '#build/cells-kernel.ts';
import type { IndexName } from '#shared/cells/scene.ts';
import { reserve } from './kernel.ts';
import type { Passes } from './passes.ts';
import { hasStretched, measureLeaves, setScale, type LeafSizes } from './scale.ts';

/** Below these sizes a tick is over before a second thread could help. */
const CELLS_WORTH_SHARING: Record<IndexName, number> = { kd: 6000, quad: 6000, brute: 500 };

/** Builds and refits the tree in the kernel's memory. `tick.ts` says when. */
export class TreeUpkeep {
  index: IndexName;
  /** What must be done to the tree before the next tick. */
  due: 'nothing' | 'refit' | 'rebuild' = 'nothing';
  readonly #passes: Passes;
  #leavesAsBuilt!: LeafSizes;

  constructor(index: IndexName, passes: Passes) {
    this.index = index;
    this.#passes = passes;
  }

  /** Sorts the living rows into a new tree, which gives every cell a new slot. */
  build(rowCount: number, spareSlots: number): void {
    const passes = this.#passes;
    passes.worthSharing = rowCount >= CELLS_WORTH_SHARING[this.index];
    passes.run(() => {
      const { kernel, taskDepth } = passes;
      kernel.exports.beginTree(Index[this.index], rowCount);
      for (let depth = 0; depth < taskDepth; depth++) passes.overSubtrees(Pass.splitOnce, depth);
      passes.overSubtrees(Pass.splitFully);

      reserve(kernel, kernel.exports.layOutSlots(spareSlots, passes.pool.size));
      kernel.exports.numberLeaves();
      passes.overLeaves(Pass.fillSlots);
    });

    this.#leavesAsBuilt = measureLeaves(passes.kernel.exports);
    setScale(passes.kernel.exports, this.#leavesAsBuilt);
    this.refit();
    passes.kernel.exports.setEveryoneAwake(true);
  }

  /** Fits the boxes to where the cells are now, and lists each leaf's neighbours. Slots stay. */
  refit(): void {
    this.#passes.run((passes) => {
      passes.overSubtrees(Pass.refit);
      passes.kernel.exports.refitTop();
      passes.overLeaves(Pass.listNeighbours);
    });
    this.due = 'nothing';
  }

  /** Whether the cells of a leaf have drifted so far apart that a new tree would be quicker. */
  hasStretched(): boolean {
    return hasStretched(this.#leavesAsBuilt, measureLeaves(this.#passes.kernel.exports));
  }
}
