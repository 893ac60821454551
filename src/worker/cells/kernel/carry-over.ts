/**
 * Takes the cells to their places in a new tree, with what is known of each. So cells can go on
 * sleeping, and proofs can stand. Most cells stay near where they were in memory, which makes this
 * several times quicker than going by id.
 *
 * One pass packs each leaf of the draft into a parcel, and the next unpacks it. The parcels lie over
 * the paths and the neighbour lists, which the refit that follows makes afresh.
 */
import { DELETED, STEP } from '#shared/cells/constants.ts';
import { freezeColours } from './apply-moves';
import { forgetBlockers, occupyFirst, openLeaf } from './arrange';
import { Leaf, Paths } from './leaf';
import { LIST_HEAD_BYTES, LIST_TAIL_BYTES, cells, laneOf, leafOf, rows, world } from './memory-map';
import { planFullSteps } from './plan-moves';
import { axisOf, signOf } from './rules';
import { newlyColouredLanes, stillLanes } from './sleep';
import { EARLIER, blockerOf, isCoasting, setBlocker } from './sweep';
import { plantRoot } from './tree/build';
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/node';
import { pointAt } from './tree/points';

/** Starts a draft over the places. A cell that coasts is put where it will be in so many ticks. */
export function draftFromPlaces(ticksAhead: f64, widestLeaf: f64): void {
  let count = 0;
  for (let place = 0; place < world.leafCount * LEAF_SIZE; place++) {
    const colour = i32(cells.colour[place]);
    const run = ticksAhead * STEP * (signOf(colour) * i32(isCoasting(place)));
    if (colour === DELETED) continue;
    const point = pointAt(count++);
    point.x = f32(cells.x[place] + run * (axisOf(colour) ^ 1));
    point.y = f32(cells.y[place] + run * axisOf(colour));
    point.item = place;
  }
  plantRoot(count, widestLeaf);
}

const ARRAYS_AT: usize = 2 * sizeof<v128>();

/** A leaf's cells on their way. Six arrays follow the fields. */
@unmanaged
class Parcel {
  knowledge: u64;
  colours: u64;
  node: Node;

  /** `x`, `y`, `radius` or `range`, by its index in that order. */
  lengths(which: i32): Column<f64> {
    const start = changetype<usize>(this) + ARRAYS_AT;
    return changetype<Column<f64>>(start + usize(which) * LEAF_SIZE * sizeof<f64>());
  }

  get ids(): Column<i32> {
    return changetype<Column<i32>>(this.lengths(4));
  }

  /** Of a still cell: the id of what holds it, unless that is no cell. */
  get blockers(): Column<i32> {
    return changetype<Column<i32>>(this.ids.addressOf(LEAF_SIZE));
  }
}

const PARCEL_BYTES = ARRAYS_AT + LEAF_SIZE * (4 * sizeof<f64>() + 2 * sizeof<i32>());
if (PARCEL_BYTES > offsetof<Paths>() + LIST_HEAD_BYTES + LIST_TAIL_BYTES) {
  // eslint-disable-next-line rgby/no-sentences -- the compiler prints it, and no user sees it
  ERROR("A parcel must fit over a leaf's paths and its list.");
}

const LOW_BITS: u64 = u64(0x01010101) * 0x100000001;

function parcelAt(number: i32): Parcel {
  return changetype<Parcel>(world.paths + usize(number) * PARCEL_BYTES);
}

export function packLeaf(node: Node): void {
  const parcel = parcelAt(node.leaf);
  const count = node.end - node.first;
  let knowledge: u64 = 0;
  let colours: u64 = 0;
  for (let lane = 0; lane < count; lane++) {
    const place = pointAt(node.first + lane).item;
    const leaf = leafOf(place);
    const id = cells.id[place];
    knowledge |= ((knowledgeOf(leaf) >> laneOf(place)) & LOW_BITS) << lane;
    colours |= u64(cells.colour[place]) << (8 * lane);
    parcel.lengths(0)[lane] = cells.x[place];
    parcel.lengths(1)[lane] = cells.y[place];
    parcel.lengths(2)[lane] = cells.radius[place];
    parcel.lengths(3)[lane] = cells.range[place];
    parcel.ids[lane] = id;
    rows.place[id] = node.leaf * LEAF_SIZE + lane;
    if (((stillLanes(leaf) >> laneOf(place)) & 1) === 0) continue;
    const blocker = blockerOf(place);
    parcel.blockers[lane] = blocker < 0 ? blocker : cells.id[blocker & ~EARLIER];
  }
  parcel.knowledge = knowledge;
  parcel.colours = colours;
  parcel.node = node;
}

/** Being awake goes with each cell, as a change of colour, and does not spread to its new leaf. */
function knowledgeOf(leaf: Leaf): u64 {
  const byte = offsetof<Leaf>('recoloured') - offsetof<Leaf>('moved');
  return leaf.knowledge | (u64(newlyColouredLanes(leaf)) << (8 * byte));
}

export function unpackLeaf(number: i32): void {
  const parcel = parcelAt(number);
  const leaf = openLeaf(parcel.node);
  const first = leaf.firstPlace;
  const count = parcel.node.end - parcel.node.first;
  copyEight(parcel.lengths(0), cells.x, first);
  copyEight(parcel.lengths(1), cells.y, first);
  copyEight(parcel.lengths(2), cells.radius, first);
  copyEight(parcel.lengths(3), cells.range, first);
  copyEight(parcel.ids, cells.id, first);
  store<u64>(cells.colour.addressOf(first), parcel.colours);
  occupyFirst(leaf, count);
  for (let lane = 0; lane < LEAF_SIZE; lane++) forgetBlockers(first + lane);

  leaf.knowledge = parcel.knowledge;
  leaf.isAwake = false;
  freezeColours(leaf);
  planFullSteps(leaf, 0);
  for (let lanes = stillLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    const place = first + ctz(lanes);
    const blocker = parcel.blockers[ctz(lanes)];
    const isEarlier = i32(blocker < cells.id[place]);
    setBlocker(place, blocker < 0 ? blocker : rows.place[blocker] + EARLIER * isEarlier);
  }
}

function copyEight<T>(from: Column<T>, to: Column<T>, firstPlace: i32): void {
  const start = to.addressOf(firstPlace);
  v128.store(start, from.vectorAt(0));
  v128.store(start, v128.load(changetype<usize>(from), 16), 16);
  if (sizeof<T>() < sizeof<f64>()) return;
  v128.store(start, v128.load(changetype<usize>(from), 32), 32);
  v128.store(start, v128.load(changetype<usize>(from), 48), 48);
}
