import { tickAt } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_TIME_SECONDS } from '#shared/limits.ts';
import { wholeBetween } from '#shared/number-schemas.ts';
import { addAll, replaceCell, type Objection } from '#worker/cells/edits.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { CellChangesSchema, RuleSchema, checked } from './arguments.ts';
import { fromInnerCell, fromInnerCells, ruleFrom, toInnerCell, toInnerScene } from './columns.ts';
import type { Cell, Rule, Scene } from './types.ts';

const Ticks = wholeBetween(0, tickAt(MAX_TIME_SECONDS));
const Id = wholeBetween(0, Number.MAX_SAFE_INTEGER);

/**
 * A running scene. Everything is synchronous, on the calling thread. Cells go in and come out as
 * copies, and an edit that is refused throws an `InputError` and changes nothing.
 */
export class World {
  readonly #engine: CellEngine;
  #tick = 0;

  constructor(scene: Scene, options: { rule?: Partial<Rule> } = {}) {
    this.#engine = new CellEngine({ ...toInnerScene(scene), rule: ruleFrom(options) });
  }

  get width(): number {
    return this.#engine.width;
  }

  get height(): number {
    return this.#engine.height;
  }

  /** How many ticks have run. A tick is 1/15 s. */
  get tick(): number {
    return this.#tick;
  }

  /** The number of cells. */
  get count(): number {
    return this.#engine.count;
  }

  /** To change it, assign a whole new rule. */
  get rule(): Readonly<Rule> {
    return Object.freeze({ ...this.#engine.rule });
  }

  set rule(rule: Readonly<Rule>) {
    this.#engine.rule = checked(RuleSchema, rule, 'rule');
  }

  step(ticks = 1): void {
    this.#engine.advance(checked(Ticks, ticks, 'ticks'));
    this.#tick += ticks;
  }

  /** `undefined` if the cell was removed, or never existed. */
  cell(id: number): Cell | undefined {
    const cell = checked(Id, id, 'id') < this.#engine.nextId ? this.#engine.cell(id) : undefined;
    return cell && fromInnerCell(cell);
  }

  /** The ids of all cells, ascending. An id is never used twice. */
  ids(): number[] {
    return this.#engine.idsInBox(-Infinity, -Infinity, Infinity, Infinity);
  }

  /** Returns the new cell's id. It must lie inside the walls, clear of the others. */
  add(cell: Cell): number {
    const id = this.#engine.nextId;
    refuseIf(addAll(this.#engine, [toInnerCell(cell, 'cell')]));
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

  #existing(id: number): Cell {
    const cell = this.cell(id);
    if (!cell) throw new InputError(`There is no cell ${id}`);
    return cell;
  }
}

function refuseIf(objection: Objection): void {
  if (objection !== undefined) throw new InputError(objection);
}
