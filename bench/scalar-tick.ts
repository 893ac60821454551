import KDBush from 'kdbush';
import { LEAF_SIZE } from '#build/cells-kernel.ts';
import { boxAround } from '#shared/cells/shapes.ts';
import type { CellEngine } from '#worker/cells/engine/engine.ts';

const STEP = 1 / 15;
const EPS = 1e-9;
const SKIN = 0.3;

/** For each cell, the places `items[starts[cell]]` up to `items[starts[cell + 1]]`. */
interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/**
 * The tick in scalar JavaScript, with the engine's other advantages: typed arrays in kd order,
 * reused neighbour lists and an early exit. It borrows the engine's index to make its lists.
 */
export class ScalarTick {
  readonly #id: Int32Array;
  readonly #placeOf: Int32Array;
  readonly #size: number[];
  /** x and y of each place in turn: at the start of the tick, at its end, and when last listed. */
  #from: Float64Array;
  #to: Float64Array;
  #anchors: Float64Array;
  readonly #radius: Float64Array;
  readonly #range: Float64Array;
  #colour: Uint8Array;
  #nextColour: Uint8Array;
  readonly #hasMoved: Uint8Array;
  #inTouch!: Lists;
  #inSight!: Lists;

  constructor(engine: CellEngine) {
    const { cells } = engine.snapshot();
    const tree = new KDBush(engine.count, LEAF_SIZE);
    cells.x.forEach((x, id) => tree.add(x, cells.y[id]));
    const ids = Int32Array.from(tree.finish().ids);
    this.#id = ids;
    this.#placeOf = new Int32Array(ids.length);
    ids.forEach((id, place) => (this.#placeOf[id] = place));
    this.#size = [engine.width, engine.height];
    this.#from = Float64Array.from([...ids].flatMap((id) => [cells.x[id], cells.y[id]]));
    this.#to = this.#from.slice();
    this.#anchors = this.#from.map(() => Infinity);
    this.#radius = Float64Array.from(ids, (id) => cells.radius[id]);
    this.#range = Float64Array.from(ids, (id) => cells.range[id]);
    this.#colour = Uint8Array.from(ids, (id) => cells.colour[id]);
    this.#nextColour = this.#colour.slice();
    this.#hasMoved = new Uint8Array(ids.length);
  }

  keepListsValid(engine: CellEngine): void {
    if (this.#from.every((at, i) => Math.abs(at - this.#anchors[i]) < SKIN - STEP)) return;
    this.#anchors = this.#from.slice();
    this.#inTouch = this.#list(engine, this.#radius);
    this.#inSight = this.#list(engine, this.#range);
  }

  step(): void {
    const count = this.#id.length;
    this.#hasMoved.fill(0);
    for (let place = 0; place < count; place++) if (this.#hasMoved[place] === 0) this.#move(place);
    [this.#from, this.#to] = [this.#to, this.#from];
    for (let place = 0; place < count; place++) this.#nextColour[place] = this.#recolour(place);
    [this.#colour, this.#nextColour] = [this.#nextColour, this.#colour];
  }

  agreesWith(engine: CellEngine): boolean {
    return this.#id.every((id, place) => {
      const cell = engine.cell(id);
      const isInPlace = cell?.x === this.#from[2 * place] && cell.y === this.#from[2 * place + 1];
      return isInPlace && cell.colour === this.#colour[place];
    });
  }

  #list(engine: CellEngine, reaches: Float64Array): Lists {
    const starts = new Int32Array(reaches.length + 1);
    const items: number[] = [];
    reaches.forEach((reach, place) => {
      const [x, y, half] = [this.#from[2 * place], this.#from[2 * place + 1], reach + 2 * SKIN];
      for (const id of engine.idsInBox(boxAround({ x, y }, { x, y }, half))) {
        if (this.#placeOf[id] !== place) items.push(this.#placeOf[id]);
      }
      starts[place + 1] = items.length;
    });
    return { starts, items: Int32Array.from(items) };
  }

  /** Moves a cell, after any earlier cell that is near enough to matter. */
  #move(place: number): void {
    const { starts, items } = this.#inTouch;
    const from = this.#from;
    const axis = this.#colour[place] < 2 ? 1 : 0;
    const sign = 1 - ((this.#colour[place] + 1) & 2);
    const along = from[2 * place + axis];
    const across = from[2 * place + 1 - axis];
    const radius = this.#radius[place];
    let travel = Math.min(STEP, sign > 0 ? this.#size[axis] - radius - along : along - radius);
    for (let i = starts[place]; i < starts[place + 1]; i++) {
      const other = items[i];
      const reach = radius + this.#radius[other];
      const dx = from[2 * other + axis] - along;
      const dy = from[2 * other + 1 - axis] - across;
      if (dx * dx + dy * dy > (reach + 3 * STEP) * (reach + 3 * STEP)) continue;

      const isEarlier = this.#id[other] < this.#id[place];
      if (isEarlier && this.#hasMoved[other] === 0) this.#move(other);
      const centres = isEarlier ? this.#to : from;
      const ahead = (centres[2 * other + axis] - along) * sign;
      const side = Math.abs(centres[2 * other + 1 - axis] - across);
      if (ahead > 0 && side < reach - EPS) {
        travel = Math.min(travel, ahead - Math.sqrt(reach * reach - side * side));
      }
    }
    this.#to[2 * place + axis] = travel > 0 ? along + sign * travel : along;
    this.#to[2 * place + 1 - axis] = across;
    this.#hasMoved[place] = 1;
  }

  #recolour(place: number): number {
    const { starts, items } = this.#inSight;
    const centres = this.#from;
    const colours = this.#colour;
    const colour = colours[place];
    const range = this.#range[place];
    const end = starts[place + 1];

    let strangers = 0;
    for (let i = starts[place]; i < end; i++) strangers += Number(colours[items[i]] !== colour);

    let seen = 0;
    let own = 0;
    let previous = 0;
    for (let i = starts[place]; i < end; i++) {
      const other = items[i];
      const dx = Math.abs(centres[2 * other] - centres[2 * place]) - range;
      const dy = Math.abs(centres[2 * other + 1] - centres[2 * place + 1]) - range;
      const outX = (dx + Math.abs(dx)) / 2;
      const outY = (dy + Math.abs(dy)) / 2;
      const reach = this.#radius[other] + EPS;
      const isSeen = Number(outX * outX + outY * outY <= reach * reach);
      seen += isSeen;
      own += isSeen & Number(colours[other] === colour);
      previous += isSeen & Number(colours[other] === ((colour + 3) & 3));
      if (own >= 3 && 30 * own > 70 * strangers) break;
    }
    if (own >= 3 && 100 * own > 70 * seen) return (colour + 1) & 3;
    return previous >= 1 && 100 * previous < 10 * seen ? (colour + 3) & 3 : colour;
  }
}
