/** Between the library's plain objects and the columns that the rest of the code works on. */
import * as inner from '#shared/cells/scene.ts';
import { CellSchema, RuleOptionSchema, SceneSchema, checked, querySchema } from './arguments.ts';
import type { Cell, Rule, Scene } from './types.ts';

export function toInnerCell(cell: unknown, name: string): inner.Cell {
  const { x, y, radius, range, colour } = checked(CellSchema, cell, name);
  return { x, y, radius, range, colour: inner.COLOUR_NAMES.indexOf(colour) };
}

export function fromInnerCell({ x, y, radius, range, colour }: inner.Cell): Cell {
  return { x, y, radius, range, colour: inner.COLOUR_NAMES[colour] };
}

export function toInnerScene(scene: Scene): inner.Scene {
  const { width, height, ...rows } = checked(SceneSchema, scene, 'scene');
  const cells = inner.createCellTable(rows.cells.length);
  for (const [id, row] of rows.cells.entries()) {
    inner.setCell(cells, id, toInnerCell(row, `scene.cells[${id}]`));
  }

  const queries = inner.createQueries(rows.queries.length);
  const schema = querySchema(rows.cells.length);
  for (const [index, row] of rows.queries.entries()) {
    const query = checked(schema, row, `scene.queries[${index}]`);
    queries.seconds[index] = query.seconds;
    queries.id[index] = query.id;
  }
  return { width, height, cells, queries };
}

/** Deleted rows are left out. */
export function fromInnerCells({ x, y, radius, range, colour }: inner.CellTable): Cell[] {
  const cells: Cell[] = [];
  for (let id = 0; id < colour.length; id++) {
    if (colour[id] === inner.DELETED) continue;
    const cell = { x: x[id], y: y[id], radius: radius[id], range: range[id], colour: colour[id] };
    cells.push(fromInnerCell(cell));
  }
  return cells;
}

export function ruleFrom(options: { rule?: Partial<Rule> }): Rule {
  const { rule = {} } = checked(RuleOptionSchema, options, 'options');
  const {
    ownAtLeast = inner.DEFAULT_RULE.ownAtLeast,
    ownOverPercent = inner.DEFAULT_RULE.ownOverPercent,
    previousAtLeast = inner.DEFAULT_RULE.previousAtLeast,
    previousUnderPercent = inner.DEFAULT_RULE.previousUnderPercent,
  } = rule;
  return { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent };
}
