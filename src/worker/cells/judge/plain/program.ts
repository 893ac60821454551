/**
 * A whole program for the exercise, with quirks: it runs a scene and answers its queries. It shares
 * no code with the engine, which knows nothing of mistakes.
 */
import { STEP, tickAt, type Arena, type CellTable, type Scene } from '#shared/cells/scene.ts';
import { everyPair, lastsAnotherTick, listNearbyCells, type NearbyCells } from './nearby-cells.ts';
import { moved } from './move.ts';
import { recoloured } from './recolour.ts';
import type { Quirks } from './quirks.ts';

/** Cost is counted in tests of two cells for contact. These are what other things cost beside one. */
const COST = { tick: 150, cell: 4, sight: 2, listedCell: 120, listedPair: 5, answer: 10 };

/** Times that are this close get their answers from the same tick, under any mistake. */
const SAME_MOMENT_SECONDS = 2e-6;

/** The queries that ask about one time. */
interface Moment {
  seconds: number;
  queries: number[];
}

/** Where a run stands after a tick. */
export interface TickReport {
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

      const pairs = nearby.touchable.ids.length + COST.sight * nearby.visible.ids.length;
      cost = COST.tick + COST.cell * cells.x.length + pairs;
      if (!lastsAnotherTick(nearby, cells)) {
        nearby = listNearbyCells(cells);
        if (!nearby) break;
        cost += COST.listedCell * cells.x.length + COST.listedPair * nearby.pairsTried;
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

/** A few cells, after so many ticks. */
export function afterTicks(arena: Arena, ticks: number, quirks: Quirks): CellTable {
  const others = everyPair(arena.cells.x.length);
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
