import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { createQueries } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_IDS_IN_COLUMNS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { readSession, writeSession } from '#shared/session/format.ts';
import { sessionWithoutPast } from '#shared/session/session.ts';
import { complete } from '#shared/steps.ts';
import { addAll, replaceCell, type Objection } from '#worker/cells/edits.ts';
import type { CellEngine, CellState } from '#worker/cells/engine/engine.ts';
import { CELLS_SESSION, readState, writeState } from '#worker/cells/saved-state.ts';
import {
  BytesSchema,
  CellChangesSchema,
  IdSchema,
  RuleSchema,
  TicksSchema,
  checked,
} from './arguments.ts';
import { openEngine, waitForThreads, type OpenEngine } from './open-engine.ts';
import {
  byColour,
  fromInnerCell,
  fromInnerCells,
  readOptions,
  toExplanation,
  toInnerCell,
  toInnerScene,
} from './plain-data.ts';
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

declare global {
  /** So that a program compiles with a `lib` that lacks it. Node's types say the same. */
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** Where a browser has no `using`, a bundler rewrites it to look for the registered symbol. */
const DISPOSE: typeof Symbol.dispose =
  (Symbol as Partial<SymbolConstructor>).dispose ??
  (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);

/** `Uint8Array<ArrayBuffer>`, which a `Blob` asks for, in a form that older compilers can read. */
type Bytes = ReturnType<Uint8Array['slice']>;

/**
 * A running scene. Everything is synchronous. Cells go in and come out as copies, and an edit that
 * is refused throws an `InputError` and changes nothing.
 */
export class World {
  #opened: OpenEngine | undefined;
  #tick = 0;

  constructor(scene: Scene, options: WorldOptions = {}) {
    const { rule, threads } = readOptions(options);
    this.#open({ ...toInnerScene(scene), rule }, threads);
  }

  /** Opens a session that `save` or the page wrote, at its saved tick, with its rule and ids. */
  static load(bytes: Uint8Array, options: WorldOptions = {}): World {
    const session = readSession(say('argument.sessionFile'), checked(BytesSchema, bytes, 'bytes'));
    if (session.world !== CELLS_SESSION.name) {
      throw new InputError(message('world.otherKind', quote(session.world)));
    }
    // The saved state needs no replay, so a session from any version of the rules will do.
    const state = readState(session.current);
    const { rule, threads } = readOptions(options, state.rule);
    // A scene cannot hold removed ids, so the world starts empty and is given the state.
    const world = new World({ width: 1, height: 1, cells: [] });
    world.dispose();
    world.#open({ ...state, rule }, threads);
    world.#tick = session.tick;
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
    this.#requireOpen();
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
    return this.#engine.idsInBox({
      minX: -Infinity,
      minY: -Infinity,
      maxX: Infinity,
      maxY: Infinity,
    });
  }

  /** All cells at once, by id, in new arrays that are the caller's own. Removed ids take room too. */
  columns(): Columns {
    const { nextId } = this.#engine;
    if (nextId > MAX_IDS_IN_COLUMNS) {
      throw new InputError(message('world.tooManyIds', nextId, MAX_IDS_IN_COLUMNS));
    }
    return this.#engine.mirror.byId();
  }

  /** The same without the removed ids, and with a column of the others. */
  compactColumns(): CompactColumns {
    return this.#engine.mirror.compact();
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

  /** A `.rgby` session, for `World.load` or the page. It has the tick, rule and ids, but no history. */
  save(): Bytes {
    const saved = writeState({ ...this.#engine.view(), queries: createQueries(0), recipe: null });
    return complete(writeSession(sessionWithoutPast(CELLS_SESSION, saved, this.#tick)));
  }

  /** Gives back the memory and the threads. Any later use but this is an `InputError`. */
  dispose(): void {
    this.#opened?.dispose();
    this.#opened = undefined;
  }

  /** For `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  get #engine(): CellEngine {
    return this.#requireOpen().engine;
  }

  #open(state: CellState, threads: number): void {
    this.#opened = openEngine(state, threads);
    waitForThreads(this.#opened.engine);
  }

  #requireOpen(): OpenEngine {
    if (!this.#opened) throw new InputError(message('world.disposed'));
    return this.#opened;
  }

  #existing(id: number): Cell {
    const cell = this.cell(id);
    if (!cell) throw new InputError(message('world.noSuchCell', id));
    return cell;
  }
}

function refuseIf(objection: Objection): void {
  if (objection !== undefined) throw new InputError(objection);
}
