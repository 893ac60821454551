/**
 * Takes what the last tick found across a rebuild, which gives every cell a new slot. So cells can go
 * on sleeping, and a forecast can be made at once.
 */
import { Leaf } from './leaf';
import { cells, rows } from './memory-map';
import { newlyColouredLanes, stillLanes } from './sleep';
import { EARLIER, blockerOf, setBlocker } from './sweep';

/** The bits of `rows.lastTick`. */
enum Did {
  move,
  stepFully,
  changeColour,
}

export function saveLastTick(leaf: Leaf): void {
  const newlyColoured = newlyColouredLanes(leaf);
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    rows.lastTick[cells.id[leaf.firstSlot + lane]] = u8(
      (bitAt(leaf.moved, lane) << Did.move) |
        (bitAt(leaf.steppedFully, lane) << Did.stepFully) |
        (bitAt(newlyColoured, lane) << Did.changeColour),
    );
  }
  for (let lanes = stillLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    const blocker = blockerOf(slot);
    rows.blocker[cells.id[slot]] = blocker < 0 ? blocker : cells.id[blocker & ~EARLIER];
  }
}

/** Every cell must have its new slot. Of a world that has just been loaded, everyone is awake. */
export function restoreLastTick(leaf: Leaf): void {
  let moved = 0;
  let steppedFully = 0;
  let recoloured = 0;
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const did = i32(rows.lastTick[cells.id[leaf.firstSlot + lane]]);
    moved |= bitAt(did, Did.move) << lane;
    steppedFully |= bitAt(did, Did.stepFully) << lane;
    recoloured |= bitAt(did, Did.changeColour) << lane;
  }
  leaf.moved = u8(moved);
  leaf.steppedFully = u8(steppedFully);
  leaf.recoloured = u8(recoloured);
  leaf.isAwake = false;

  for (let lanes = stillLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    const id = cells.id[slot];
    const blocker = rows.blocker[id];
    setBlocker(slot, blocker < 0 ? blocker : rows.slot[blocker] + EARLIER * i32(blocker < id));
  }
}

function bitAt(bits: i32, position: i32): i32 {
  return (bits >> position) & 1;
}
