import { InputError } from '#shared/input-error.ts';
import { MAX_IDS_IN_COLUMNS } from '#shared/limits.ts';
import { addAll, replaceCell, type Objection } from '#worker/cells/edits.ts';
import type { CellEngine, CellState } from '#worker/cells/engine/engine.ts';
import { BytesSchema, CellChangesSchema, IdSchema, RuleSchema, TicksSchema } from './arguments.ts';
import { checked } from './checked.ts';
import { DISPOSE } from './dispose-symbol.ts';
import { EngineLease } from './engine-lease.ts';
import { toExplanation } from './explanation.ts';
import {
  byColour,
  fromInnerCell,
  fromInnerCells,
  readOptions,
  toInnerCell,
  toInnerScene,
} from './plain-data.ts';
import { loadWorld, saveWorld } from './sessions.ts';
import type {
  Cell,
  Colour,
  Columns,
  CompactColumns,
  Explanation,
  Rule,
  Scene,
  WorldOptions,
} from './types.ts';

/** `Uint8Array<ArrayBuffer>`, which a `Blob` asks for, in a form that older compilers can read. */
type Bytes = ReturnType<Uint8Array['slice']>;

/**
 * A running scene. Everything is synchronous. Cells go in and come out as copies, and an edit that
 * is refused throws an `InputError` and changes nothing.
 */
export class World {
  #lease: EngineLease | undefined;
  #tick = 0;

  constructor(scene: Scene, options: WorldOptions = {}) {
    const { rule, threads } = readOptions(options);
    this.#open({ ...toInnerScene(scene), rule }, threads);
  }

  /** Opens a session that `save` or the page wrote, at its saved tick, with its rule and ids. */
  static load(bytes: Uint8Array, options: WorldOptions = {}): World {
    const { state, tick } = loadWorld(checked(BytesSchema, bytes, 'bytes'));
    const { rule, threads } = readOptions(options, state.rule);
    // A scene cannot hold removed ids, so the world starts empty and is given the state.
    const world = new World({ width: 1, height: 1, cells: [] });
    world.dispose();
    world.#open({ ...state, rule }, threads);
    world.#tick = tick;
    return world;
  }

  get width(): number {
    return this.#engine.width;
  }

  get height(): number {
    return this.#engine.height;
  }

  /** How many ticks have run. A tick is 1/15 s. */
  get tick(): number {
    this.#requireLease();
    return this.#tick;
  }

  /** The number of cells. */
  get count(): number {
    return this.#engine.count;
  }

  /** How many threads a tick runs on now, which may be fewer than were asked for. */
  get threads(): number {
    return this.#engine.threads;
  }

  /** The number of cells of each colour. */
  get populations(): Record<Colour, number> {
    return byColour(this.#engine.populations());
  }

  /** After how many ticks the world repeats itself: 1 if it is frozen, and `undefined` until found. */
  get period(): number | undefined {
    return this.#engine.knownPeriod;
  }

  /** To change it, assign a whole new rule. */
  get rule(): Readonly<Rule> {
    return Object.freeze({ ...this.#engine.rule });
  }

  set rule(rule: Readonly<Rule>) {
    const numbers = checked(RuleSchema, rule, 'rule');
    this.#engine.rule = numbers;
  }

  step(ticks = 1): void {
    this.#engine.advance(checked(TicksSchema, ticks, 'ticks'));
    this.#tick += ticks;
  }

  /** `undefined` if the cell was removed, or never existed. */
  cell(id: number): Cell | undefined {
    const cell = this.#engine.cell(checked(IdSchema, id, 'id'));
    return cell && fromInnerCell(cell);
  }

  /** The ids of all cells, ascending. An id is never used twice. */
  ids(): number[] {
    return this.#engine.idsInBox(-Infinity, -Infinity, Infinity, Infinity);
  }

  /** All cells at once, by id, in new arrays that are the caller's own. Removed ids take room too. */
  columns(): Columns {
    const { nextId } = this.#engine;
    if (nextId > MAX_IDS_IN_COLUMNS) {
      throw new InputError(
        `This world has given out ${nextId} ids, and columns() lists at most ` +
          `${MAX_IDS_IN_COLUMNS}. Use compactColumns(), which leaves out removed ones.`,
      );
    }
    return this.#engine.mirror();
  }

  /** The same without the removed ids, and with a column of the others. */
  compactColumns(): CompactColumns {
    return this.#engine.compactMirror();
  }

  /** The ids of the cells that this one sees now, ascending. */
  seenBy(id: number): number[] {
    this.#existing(id);
    return this.#engine.seenBy(id);
  }

  /** What a cell did in the last tick. `undefined` if none has run since the start, a load or an edit. */
  explain(id: number): Explanation | undefined {
    this.#existing(id);
    const explained = this.#engine.explainInFull(id);
    return explained && toExplanation({ ...explained, tick: this.#tick });
  }

  /** Returns the new cell's id. It must lie inside the walls, clear of the others. */
  add(cell: Cell): number {
    const added = toInnerCell(cell, 'cell');
    const id = this.#engine.nextId;
    refuseIf(addAll(this.#engine, [added]));
    return id;
  }

  /** Changes some of a cell's fields. If it moves or grows, it must fit as a new cell must. */
  update(id: number, changes: Partial<Cell>): void {
    const old = this.#existing(id);
    const cell = toInnerCell(
      { ...old, ...checked(CellChangesSchema, changes, 'changes') },
      'changes',
    );
    refuseIf(replaceCell(this.#engine, id, cell));
  }

  remove(id: number): void {
    this.#existing(id);
    this.#engine.remove(id);
  }

  /** The cells as they are now, in id order. A scene has no gaps, so removals shift later ids. */
  toScene(): Scene {
    const { width, height, cells } = this.#engine.view();
    return { width, height, cells: fromInnerCells(cells) };
  }

  /** A `.rgby` session, with the tick, the rule and the ids, for `World.load` or the page. */
  save(): Bytes {
    return saveWorld(this.#engine.view(), this.#tick);
  }

  /** Gives back the memory and the threads. Any later use but this is an `InputError`. */
  dispose(): void {
    this.#lease?.end();
    this.#lease = undefined;
  }

  /** For `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  get #engine(): CellEngine {
    return this.#requireLease().engine;
  }

  #open(state: CellState, threads: number): void {
    this.#lease = new EngineLease(state, threads);
    this.#lease.waitForHelpers();
  }

  #requireLease(): EngineLease {
    if (!this.#lease) throw new InputError('This world has been disposed of, and cannot be used.');
    return this.#lease;
  }

  #existing(id: number): Cell {
    const cell = this.cell(id);
    if (!cell) throw new InputError(`There is no cell ${id}`);
    return cell;
  }
}

function refuseIf(objection: Objection): void {
  if (objection !== undefined) throw new InputError(objection);
}
