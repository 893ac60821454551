/** One tick of Cell Life, top to bottom. Each pass is a file in ../kernel. */
import { Pass } from './kernel.ts';
import type { Passes } from './passes.ts';
import type { CellStore } from './store.ts';

/** Returns whether any cell moved or changed colour. */
export function tick(store: CellStore): boolean {
  const { passes } = store;
  store.catchUpWithEdits();
  passes.kernel.exports.beginTick();

  passes.run(planAndCommit);
  passes.run(applyMoves);
  if (passes.kernel.exports.someoneEscaped()) store.followMoves();
  passes.run(recolour);

  passes.kernel.exports.setEveryoneAwake(false);
  return passes.kernel.exports.somethingChanged() === 1;
}

function planAndCommit(passes: Passes): void {
  passes.overLeaves(Pass.plan);
  passes.overLeaves(Pass.commit);
}

function applyMoves(passes: Passes): void {
  passes.overLeaves(Pass.apply);
}

function recolour(passes: Passes): void {
  if (passes.kernel.exports.someoneLooksFar()) {
    passes.overSubtrees(Pass.tally);
    passes.kernel.exports.tallyTop();
  }
  passes.overLeaves(Pass.recolour);
}
