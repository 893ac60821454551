/**
 * The plain program: a solution to the exercise, with quirks that make it go wrong as students' do. It
 * shares no code with the engine, which knows nothing of mistakes.
 */
import KDBush from 'kdbush';
import { STEP } from '#shared/cells/constants.ts';
import { tickAt, type Arena, type CellTable, type Scene } from '#shared/cells/scene.ts';
import { moved } from './move.ts';
import type { Quirks } from './quirks.ts';
import { recoloured } from './recolour.ts';

/** Far less than a step, but enough for two programs that make the same mistake to agree. */
export const WIDEST_MATCH = 0.001;

/** Cost is counted in tests of two cells for contact. These are what other things cost beside one. */
const COST = { tick: 150, cell: 4, sight: 2, listedCell: 120, listedPair: 5, answer: 10 };

/** Times that are this close get their answers from the same tick, under any mistake. */
const SAME_MOMENT_SECONDS = 2e-6;

/** With more pairs than this, one tick would hold up the thread that shows progress. */
const MAX_PAIRS = 5_000_000;
const LEAST_DRIFT = 8 * STEP;
const KDBUSH_NODE_SIZE = 16;

/**
 * For each cell, the others that it could touch or see under any quirks, so that a tick need not test
 * every pair. The lists hold until some cell has moved `maxDrift` from where it was listed.
 */
interface NearbyCells {
  touchable: number[][];
  visible: number[][];
  listedAt: CellTable;
  maxDrift: number;
  tickCost: number;
  listingCost: number;
}

/** The queries that ask about one time. */
interface Moment {
  seconds: number;
  queries: number[];
}

/** Where a run stands after a tick. */
interface TickReport {
  /** The moments that are answered now. */
  due: Moment[];
  /** The cells now, and then in each of the last `ticksOfDoubt` ticks. */
  states: CellTable[];
  cost: number;
}

/** What every run of one scene shares. */
export class PlainProgram {
  readonly #scene: Scene;
  readonly #moments: Moment[] = [];
  readonly #nearbyAtStart: NearbyCells | undefined;
  readonly #printedRows = new Map<Quirks['printsBy'], Uint32Array>();

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#nearbyAtStart = listNearbyCells(scene.cells);
    let previous = -Infinity;
    for (const query of this.#printOrder('time')) {
      const seconds = scene.queries.seconds[query];
      if (seconds - previous > SAME_MOMENT_SECONDS || tickAt(seconds) !== tickAt(previous)) {
        this.#moments.push({ seconds, queries: [] });
      }
      this.#moments[this.#moments.length - 1].queries.push(query);
      previous = seconds;
    }
  }

  /** Reports tick 0 and each tick after it. A world too crowded to run reports an infinite cost. */
  *run(quirks: Quirks): Generator<TickReport, void, undefined> {
    const moments = this.#moments;
    let nearby = this.#nearbyAtStart;
    let cells = stored(this.#scene.cells, quirks);
    let states = [cells];
    let [answered, clock, stillTicks, cost] = [0, 0, 0, COST.tick];
    for (let tick = 0; nearby; tick++) {
      const isFrozen = stillTicks > quirks.ticksOfDoubt;
      const due: Moment[] = [];
      for (; answered < moments.length; answered++) {
        if (!isFrozen && !quirks.isDue(moments[answered].seconds, tick, clock)) break;
        due.push(moments[answered]);
        cost += COST.answer * moments[answered].queries.length;
      }
      yield { due, states, cost };
      if (answered === moments.length) return;

      cost = nearby.tickCost;
      if (!lastsAnotherTick(nearby, cells)) {
        nearby = listNearbyCells(cells);
        if (!nearby) break;
        cost += nearby.listingCost;
      }
      const next = ticked({ ...this.#scene, cells }, nearby, quirks);
      stillTicks = isSame(next, cells) ? stillTicks + 1 : 0;
      cells = next;
      states = [cells, ...states.slice(0, quirks.ticksOfDoubt)];
      clock += STEP;
    }
    yield { due: [], states, cost: Infinity };
  }

  /** For each query, the row of the output that its answer is printed in. */
  printedRows(quirks: Quirks): Uint32Array {
    const printsBy = quirks.sortsTimesOnly ? 'time' : quirks.printsBy;
    const known = this.#printedRows.get(printsBy);
    if (known) return known;
    const rows = new Uint32Array(this.#scene.queries.id.length);
    this.#printOrder(printsBy).forEach((query, row) => (rows[query] = row));
    this.#printedRows.set(printsBy, rows);
    return rows;
  }

  #printOrder(printsBy: Quirks['printsBy']): number[] {
    const { seconds, id } = this.#scene.queries;
    const compare = {
      query: (a: number, b: number) => a - b,
      time: (a: number, b: number) => seconds[a] - seconds[b],
      'time-and-id': (a: number, b: number) => seconds[a] - seconds[b] || id[a] - id[b],
      tick: (a: number, b: number) => tickAt(seconds[a]) - tickAt(seconds[b]),
      id: (a: number, b: number) => id[a] - id[b] || seconds[a] - seconds[b],
      'last-query-first': (a: number, b: number) => b - a,
    };
    return Array.from(id.keys()).sort(compare[printsBy]);
  }
}

/** A small scene after so many ticks. It tests every pair. */
export function afterTicks(arena: Arena, ticks: number, quirks: Quirks): CellTable {
  const ids = [...arena.cells.x.keys()];
  const others = ids.map((id) => ids.toSpliced(id, 1));
  let cells = stored(arena.cells, quirks);
  for (let tick = 0; tick < ticks; tick++) {
    cells = ticked({ ...arena, cells }, { touchable: others, visible: others }, quirks);
  }
  return cells;
}

function ticked(
  arena: Arena,
  nearby: Pick<NearbyCells, 'touchable' | 'visible'>,
  quirks: Quirks,
): CellTable {
  const recolour = (cells: CellTable): CellTable => {
    const once = recoloured(cells, arena.cells, nearby.visible, quirks);
    const goesAgain = quirks.recoloursAgain === 'second-pass';
    return goesAgain ? recoloured(once, arena.cells, nearby.visible, quirks) : once;
  };
  const after = quirks.recoloursFirst
    ? moved({ ...arena, cells: recolour(arena.cells) }, nearby.touchable, quirks)
    : recolour(moved(arena, nearby.touchable, quirks));
  return quirks.singlePrecision === 'each-tick' ? inSingle(after, ['x', 'y']) : after;
}

/** The cells as the program holds them once it has read them. */
function stored(cells: CellTable, { singlePrecision }: Quirks): CellTable {
  if (singlePrecision === 'positions') return inSingle(cells, ['x', 'y']);
  return singlePrecision === 'all-lengths' ? inSingle(cells, ['x', 'y', 'radius', 'range']) : cells;
}

function inSingle(cells: CellTable, lengths: Exclude<keyof CellTable, 'colour'>[]): CellTable {
  const rounded = { ...cells };
  for (const length of lengths) rounded[length] = cells[length].map(Math.fround);
  return rounded;
}

function isSame(a: CellTable, b: CellTable): boolean {
  return a.colour.every(
    (colour, id) => colour === b.colour[id] && a.x[id] === b.x[id] && a.y[id] === b.y[id],
  );
}

/** Undefined if the world is too crowded to list. */
function listNearbyCells(cells: CellTable): NearbyCells | undefined {
  const { x, y, radius, range } = cells;
  const index = new KDBush(x.length, KDBUSH_NODE_SIZE);
  for (let id = 0; id < x.length; id++) index.add(x[id], y[id]);
  index.finish();
  const largest = radius.reduce((most, each) => Math.max(most, each), 0);
  const meanRadius = radius.reduce((sum, each) => sum + each, 0) / x.length;
  const maxDrift = Math.max(LEAST_DRIFT, meanRadius / 4);
  const touchReach = (id: number, otherRadius: number): number =>
    radius[id] + otherRadius + STEP + 2 * maxDrift;
  const sightReach = (id: number, otherRadius: number): number =>
    range[id] + Math.max(radius[id], otherRadius) + 2 * maxDrift;

  const [touchable, visible]: number[][][] = [[], []];
  let [pairsTried, tickCost] = [0, COST.tick];
  for (let id = 0; id < x.length; id++) {
    const most = Math.max(touchReach(id, largest), sightReach(id, largest));
    const found = index.range(x[id] - most, y[id] - most, x[id] + most, y[id] + most);
    pairsTried += found.length;
    if (pairsTried > MAX_PAIRS) return undefined;
    [touchable[id], visible[id]] = [[], []];
    for (const other of found) {
      if (other === id) continue;
      const apart = Math.max(Math.abs(x[other] - x[id]), Math.abs(y[other] - y[id]));
      if (apart <= touchReach(id, radius[other])) touchable[id].push(other);
      if (apart <= sightReach(id, radius[other])) visible[id].push(other);
    }
    tickCost += COST.cell + touchable[id].length + COST.sight * visible[id].length;
  }
  const listingCost = COST.listedCell * x.length + COST.listedPair * pairsTried;
  return { touchable, visible, listedAt: cells, maxDrift, tickCost, listingCost };
}

/** Whether the lists hold through one more tick. In single precision a step may round up to two. */
function lastsAnotherTick({ listedAt, maxDrift }: NearbyCells, { x, y }: CellTable): boolean {
  const allowed = maxDrift - 2 * STEP;
  for (let id = 0; id < x.length; id++) {
    const drift = Math.max(Math.abs(x[id] - listedAt.x[id]), Math.abs(y[id] - listedAt.y[id]));
    if (drift > allowed) return false;
  }
  return true;
}
