/** The passes that threads share. ../engine/tick.ts and ../engine/tree-upkeep.ts give their order. */
import { applyMoves } from './apply-moves';
import { fillPlaces, refillPlaces, updateRows } from './arrange';
import { packLeaf, unpackLeaf } from './carry-over';
import { commitMoves } from './commit-moves';
import { tally } from './far-sight';
import { forecast } from './forecast/forecast';
import { revokeForVeered } from './forecast/revoke';
import { draft, leafAt, scratchOf, tree, world } from './memory-map';
import { mirrorColours, mirrorLeaf, mirrorMoves } from './mirror';
import { listLeaves } from './neighbour-lists';
import { countInView, packCells } from './picture/pack-cells';
import { paintTile } from './picture/paint-tile';
import { planMoves } from './plan-moves';
import { recolour } from './recolour';
import { refit } from './refit';
import { Nearby } from './scratch';
import { markOverlapping } from './survey';
import { useScratch } from './sweep';
import { split } from './tree/build';
import { NO_NODE, Node } from './tree/node';
import { subtreeOf } from './tree/walk';

export enum Pass {
  // A task is a run of leaves.
  plan,
  commit,
  apply,
  recolour,
  revoke,
  forecast,
  listNeighbours,
  unpack,
  refillPlaces,
  updateRows,
  mirror,
  markOverlapping,
  // A task is a subtree of the draft.
  splitOnce,
  splitFully,
  pack,
  // A task is a subtree.
  fillPlaces,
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
    const root = pass < Pass.fillPlaces ? draft.root : tree.root;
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
  if (pass === Pass.plan) planMoves(first, end, nearby);
  else if (pass === Pass.commit) commitMoves(first, end, nearby);
  else if (pass === Pass.forecast) forecast(first, end, nearby);
  else if (pass === Pass.listNeighbours) listLeaves(first, end, true, scratch);
  else if (pass === Pass.recolour || pass === Pass.revoke)
    runOnUnforeseen(pass, first, end, scratch);
  else for (let number = first; number < end; number++) runOnLeaf(pass, number);

  if (!world.isMirrored) return;
  if (pass === Pass.apply) mirrorMoves(first, end);
  else if (pass === Pass.recolour) mirrorColours(first, end);
}

function runOnUnforeseen(pass: Pass, first: i32, end: i32, scratch: usize): void {
  const isForeseen = world.isForeseen;
  for (let number = first; number < end; number++) {
    if (isForeseen[number]) continue;
    if (pass === Pass.recolour) recolour(leafAt(number), scratch);
    else revokeForVeered(leafAt(number));
  }
}

function runOnLeaf(pass: Pass, number: i32): void {
  if (pass === Pass.apply) applyMoves(leafAt(number));
  else if (pass === Pass.unpack) unpackLeaf(number);
  else if (pass === Pass.refillPlaces) refillPlaces(leafAt(number));
  else if (pass === Pass.updateRows) updateRows(leafAt(number));
  else if (pass === Pass.mirror) mirrorLeaf(leafAt(number));
  else markOverlapping(leafAt(number));
}

function runOnSubtree(pass: Pass, node: Node): void {
  if (pass === Pass.splitOnce) split(node, node.depth);
  else if (pass === Pass.splitFully) split(node, i32.MAX_VALUE);
  else if (pass === Pass.refit) refit(node, -1);
  else if (pass === Pass.tally) tally(node, -1);
  else runOnLeavesBelow(pass, node);
}

function runOnLeavesBelow(pass: Pass, top: Node): void {
  for (let node = top; node !== top.skip; node = node.isLeaf ? node.skip : node.low) {
    if (!node.isLeaf) continue;
    if (pass === Pass.pack) packLeaf(node);
    else fillPlaces(node);
  }
}

function runOnFrame(pass: Pass, task: i32, thread: i32): void {
  if (pass === Pass.countInView) countInView(world.canvas, task);
  else if (pass === Pass.packCells) packCells(world.canvas, task);
  else paintTile(world.canvas, task, thread);
}
