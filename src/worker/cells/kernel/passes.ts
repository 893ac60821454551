/** The work that threads share. `Pass` in ../engine/kernel.ts has the same numbers. */
import { split } from './tree/build';
import { NO_NODE, Node, subtreeOf } from './tree/tree';
import { applyMoves } from './apply-moves';
import { fillSlots, updateRows } from './arrange';
import { commitMoves } from './commit-moves';
import { tally } from './far-sight';
import { listNeighbours } from './neighbour-lists';
import { planMoves } from './plan-moves';
import { recolour } from './recolour';
import { refit } from './refit';
import { Leaf, leafAt, scratchOf, world } from './state';
import { markOverlapping } from './survey';
import { useAgenda } from './sweep';

enum Pass {
  // A task is a run of leaves.
  Plan,
  Commit,
  Apply,
  Recolour,
  ListNeighbours,
  FillSlots,
  UpdateRows,
  MarkOverlapping,
  // A task is a subtree.
  SplitOnce,
  SplitFully,
  Refit,
  Tally,
}

export function runTask(pass: Pass, task: i32, thread: i32): void {
  if (pass >= Pass.SplitOnce) {
    const node = subtreeOf(task, world.taskDepth);
    if (node !== NO_NODE) runOnSubtree(pass, node);
    return;
  }
  const scratch = scratchOf(thread);
  useAgenda(scratch);
  const first = task * world.leavesPerTask;
  const end = min(first + world.leavesPerTask, world.leafCount);
  for (let number = first; number < end; number++) runOnLeaf(pass, leafAt(number), scratch);
}

function runOnLeaf(pass: Pass, leaf: Leaf, scratch: usize): void {
  if (pass === Pass.Plan) planMoves(leaf);
  else if (pass === Pass.Commit) commitMoves(leaf);
  else if (pass === Pass.Apply) applyMoves(leaf);
  else if (pass === Pass.Recolour) recolour(leaf, scratch);
  else if (pass === Pass.ListNeighbours) listNeighbours(leaf);
  else if (pass === Pass.FillSlots) fillSlots(leaf);
  else if (pass === Pass.UpdateRows) updateRows(leaf);
  else markOverlapping(leaf);
}

function runOnSubtree(pass: Pass, node: Node): void {
  if (pass === Pass.SplitOnce) split(node, node.depth);
  else if (pass === Pass.SplitFully) split(node, i32.MAX_VALUE);
  else if (pass === Pass.Refit) refit(node, -1);
  else tally(node, -1);
}
