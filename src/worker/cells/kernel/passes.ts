/** The work that threads share. ../engine/tick.ts and ../engine/tree-upkeep.ts give its order. */
import { applyMoves } from './apply-moves';
import { fillSlots, updateRows } from './arrange';
import { packLeaf, unpackLeaf } from './carry-over';
import { commitMoves } from './commit-moves';
import { tally } from './far-sight';
import { forecast } from './forecast/forecast';
import { revokeForVeered } from './forecast/revoke';
import { Leaf } from './leaf';
import { draft, leafAt, scratchOf, tree, world } from './memory-map';
import { mirrorColours, mirrorLeaf, mirrorMoves } from './mirror';
import { Nearby } from './nearby';
import { listLeaves } from './neighbour-lists';
import { countInView, packCells } from './picture/pack-cells';
import { paintTile } from './picture/paint-tile';
import { planMoves } from './plan-moves';
import { recolour } from './recolour';
import { refit } from './refit';
import { markOverlapping } from './survey';
import { useScratch } from './sweep';
import { split } from './tree/build';
import { NO_NODE, Node } from './tree/node';
import { subtreeOf } from './tree/walk';

export enum Pass {
  // A task is a run of leaves, less those whose every move and colour is foreseen.
  plan,
  commit,
  recolour,
  revoke,
  // A task is a run of leaves.
  apply,
  forecast,
  listNeighbours,
  unpack,
  updateRows,
  mirror,
  markOverlapping,
  // A task is a subtree of the draft.
  splitOnce,
  splitFully,
  pack,
  // A task is a subtree.
  fillSlots,
  refit,
  tally,
  // A task is a part of a frame.
  countInView,
  packCells,
  paintTile,
}

export function runTask(pass: Pass, task: i32, thread: i32): void {
  if (pass >= Pass.countInView) {
    runOnFrame(pass, task, thread);
    return;
  }
  if (pass >= Pass.splitOnce) {
    const root = pass < Pass.fillSlots ? draft.root : tree.root;
    const node = subtreeOf(root, world.firstSubtree + task, world.taskDepth);
    if (node !== NO_NODE) runOnSubtree(pass, node);
    return;
  }
  const first = task * world.leavesPerTask;
  runOnLeaves(pass, first, min(first + world.leavesPerTask, world.leafCount), scratchOf(thread));
}

function runOnLeaves(pass: Pass, first: i32, end: i32, scratch: usize): void {
  const nearby = changetype<Nearby>(scratch);
  useScratch(scratch);
  if (pass === Pass.markOverlapping) listLeaves(first, end, true, scratch);
  if (pass === Pass.plan) planMoves(first, end, nearby);
  else if (pass === Pass.commit) commitMoves(first, end, nearby);
  else if (pass === Pass.forecast) forecast(first, end, nearby);
  else if (pass === Pass.unpack)
    for (let number = first; number < end; number++) unpackLeaf(number);
  else if (pass === Pass.listNeighbours) listLeaves(first, end, true, scratch);
  else if (pass === Pass.recolour || pass === Pass.revoke) {
    const isForeseen = world.isForeseen;
    for (let number = first; number < end; number++) {
      if (isForeseen[number]) continue;
      if (pass === Pass.recolour) recolour(leafAt(number), scratch);
      else revokeForVeered(leafAt(number));
    }
  } else {
    for (let number = first; number < end; number++) runOnLeaf(pass, leafAt(number));
  }
  if (!world.isMirrored) return;
  if (pass === Pass.apply) mirrorMoves(first, end);
  else if (pass === Pass.recolour) mirrorColours(first, end);
}

function runOnLeaf(pass: Pass, leaf: Leaf): void {
  if (pass === Pass.apply) applyMoves(leaf);
  else if (pass === Pass.updateRows) updateRows(leaf);
  else if (pass === Pass.mirror) mirrorLeaf(leaf);
  else markOverlapping(leaf);
}

function runOnSubtree(pass: Pass, node: Node): void {
  if (pass === Pass.splitOnce) split(node, node.depth);
  else if (pass === Pass.splitFully) split(node, i32.MAX_VALUE);
  else if (pass === Pass.refit) refit(node, -1);
  else if (pass === Pass.tally) tally(node, -1);
  else {
    for (let below = node; below !== node.skip; below = below.isLeaf ? below.skip : below.low) {
      if (!below.isLeaf) continue;
      if (pass === Pass.pack) packLeaf(below);
      else fillSlots(below);
    }
  }
}

function runOnFrame(pass: Pass, task: i32, thread: i32): void {
  if (pass === Pass.countInView) countInView(world.canvas, task);
  else if (pass === Pass.packCells) packCells(world.canvas, task);
  else paintTile(world.canvas, task, thread);
}
