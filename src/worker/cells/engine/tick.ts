/**
 * One tick of Cell Life, top to bottom. The passes are in ../kernel, and the threads share each.
 */
import { Pass } from '#build/cells-kernel.ts';
import type { Passes } from './passes.ts';
import type { CellStore } from './store.ts';

/** Returns whether any cell moved or changed colour. */
export function tick(store: CellStore): boolean {
  const { passes, tree } = store;
  updateTree(store);

  // Every few ticks, a forecast proves that most cells will need no plan and no recolouring.
  // In the ticks between, the next tree is drafted.
  tree.lookAhead();

  store.kernel.beginTick(store.mirror?.followsNextTick() ?? false);

  passes.run(planAndCommit);
  passes.run(applyMoves);

  // With no forecast, boxes and neighbour lists hold until a cell has drifted further than their skin.
  if (store.kernel.anyCellLeftSkin()) tree.refitWithinTick();

  passes.run(recolour);

  // What this tick found tells the next one which cells may sleep, and which proofs still hold.
  store.kernel.setEveryoneAwake(false);
  const proofsStand = tree.countTick();
  if (proofsStand) passes.run(revokeForVeered);

  return store.kernel.somethingChanged() === 1;
}

/** Does the upkeep that edits or the last tick have made due. */
export function updateTree(store: CellStore): void {
  if (store.tree.due === 'refit') store.tree.refit();
  else if (store.tree.due === 'rebuild' && !store.tree.rebuild()) store.rebuildTree();
}

/** One group, because the commit overwrites the plan: if a helper is lost, both start over. */
function planAndCommit(passes: Passes): void {
  passes.overLeaves(Pass.plan);
  passes.overLeaves(Pass.commit);
}

function applyMoves(passes: Passes): void {
  passes.overLeaves(Pass.apply);
}

function recolour(passes: Passes): void {
  // Cells that see beyond their neighbour list count colours in the tree's nodes.
  if (passes.kernel.exports.isTallyWorthwhile()) {
    passes.overSubtrees(Pass.tally);
    passes.kernel.exports.tallyTop();
  }
  passes.overLeaves(Pass.recolour);
}

function revokeForVeered(passes: Passes): void {
  passes.overLeaves(Pass.revoke);
}
