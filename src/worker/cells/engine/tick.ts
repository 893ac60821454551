/**
 * One tick of Cell Life, top to bottom. Each pass is in ../kernel, and all threads share it.
 *
 * The rules move cells in id order. But order matters only between cells that can touch in this
 * tick, and the commit keeps it among those. Threads combine results only by minimum and by whole
 * counts, never by a floating-point sum. So the bits are the same on any number of threads.
 */
import { Pass } from '#build/cells-kernel.ts';
import type { CellStore } from './store.ts';

/** Returns whether any cell moved or changed colour. */
export function tick(store: CellStore): boolean {
  const { passes, tree } = store;
  updateTree(store);

  // Every few ticks, a forecast proves that most cells will need no plan and no recolouring.
  // In the ticks between, the next tree is drafted.
  tree.lookAhead();

  store.kernel.beginTick(store.mirror?.followsNextTick() ?? false);

  // The plan finds how far walls and higher ids let each cell go, and the commit shortens the moves
  // that a lower id gets in the way of. It overwrites the plan, so after a lost helper both rerun.
  passes.run(() => {
    passes.overLeaves(Pass.plan);
    passes.overLeaves(Pass.commit);
  });
  passes.run(() => passes.overLeaves(Pass.apply));

  // Boxes and neighbour lists have a margin, the skin, and hold until a cell has drifted that far.
  if (store.kernel.anyCellLeftSkin()) tree.refitWithinTick();

  passes.run(() => {
    // Cells that see beyond their neighbour list count colours in the tree's nodes.
    if (store.kernel.isTallyWorthwhile()) {
      passes.overSubtrees(Pass.tally);
      store.kernel.tallyTop();
    }
    passes.overLeaves(Pass.recolour);
  });

  // What this tick found tells the next one which cells may sleep, and which proofs still hold.
  store.kernel.setEveryoneAwake(false);
  const hasProofs = tree.countTick();
  if (hasProofs) passes.run(() => passes.overLeaves(Pass.revoke));

  return store.kernel.somethingChanged() === 1;
}

/** Refits or rebuilds the tree, if edits or the last tick have made that due. */
export function updateTree(store: CellStore): void {
  if (store.tree.due === 'refit') store.tree.refit();
  else if (store.tree.due === 'rebuild' && !store.tree.rebuild()) store.rebuildTree();
}
