/** Between the library's plain objects and the columns that the rest of the code works on. */
import { message } from '#messages/message.ts';
import type { ExplainedTick, Pose } from '#shared/cells/explanation.ts';
import { RULE_KEYS } from '#shared/cells/rule.ts';
import * as inner from '#shared/cells/scene.ts';
import { cellFault } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { CellSchema, SceneSchema, WorldOptionsSchema, checked, querySchema } from './arguments.ts';
import type { Answer, Cell, Colour, Explanation, Rule, Scene, WorldOptions } from './types.ts';

const RULE_NUMBERS = { next: 1, previous: 2, same: null } as const;

export function toInnerCell(cell: unknown, name: string): inner.Cell {
  const { x, y, radius, range, colour } = checked(CellSchema, cell, name);
  return { x, y, radius, range, colour: inner.COLOUR_NAMES.indexOf(colour) };
}

export function fromInnerCell({ x, y, radius, range, colour }: inner.Cell): Cell {
  return { x, y, radius, range, colour: inner.COLOUR_NAMES[colour] };
}

export function toInnerScene(scene: Scene): inner.Scene {
  if (typeof (scene as unknown) === 'string' || scene instanceof Uint8Array) {
    throw new InputError(message('argument.textForScene'));
  }
  const { width, height, ...rows } = checked(SceneSchema, scene, 'scene');
  const cells = inner.createCellTable(rows.cells.length);
  for (let id = 0; id < rows.cells.length; id++) {
    const row = rows.cells[id];
    inner.setCell(cells, id, asInnerCell(row) ?? toInnerCell(row, `scene.cells[${id}]`));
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

export function fromInnerScene({ width, height, cells, queries }: inner.Scene): Required<Scene> {
  const rows = Array.from(queries.id, (id, row) => ({ seconds: queries.seconds[row], id }));
  return { width, height, cells: fromInnerCells(cells), queries: rows };
}

export function fromInnerCells({ x, y, radius, range, colour }: inner.CellTable): Cell[] {
  const cells: Cell[] = [];
  for (let id = 0; id < colour.length; id++) {
    const cell = { x: x[id], y: y[id], radius: radius[id], range: range[id], colour: colour[id] };
    cells.push(fromInnerCell(cell));
  }
  return cells;
}

/** The options of a world, with `base` for the numbers of the rule that they leave out. */
export function readOptions(
  options: WorldOptions,
  base: Rule = inner.DEFAULT_RULE,
): { rule: Rule; threads: number } {
  const { rule: changes, threads } = checked(WorldOptionsSchema, options, 'options');
  const rule = { ...base };
  for (const key of RULE_KEYS) rule[key] = changes[key] ?? base[key];
  return { rule, threads };
}

export function byColour<Value>([red, green, blue, yellow]: Value[]): Record<Colour, Value> {
  return { red, green, blue, yellow };
}

/** What `world.explain` returns, and `rgby explain --json` prints. */
export function toExplanation(explained: ExplainedTick): Explanation {
  const { id, tick, before, after, stoppedBy, seenIds, outcome } = explained;
  return {
    cell: id,
    tick,
    before: namingColour(before),
    after: namingColour(after),
    stoppedBy,
    seen: byColour(seenIds),
    rule: RULE_NUMBERS[outcome],
  };
}

function namingColour({ x, y, colour }: Pose): Answer {
  return { x, y, colour: inner.COLOUR_NAMES[colour] };
}

/** A quick check, because a schema is slow on a large scene. The schema explains a row that fails. */
function asInnerCell(row: unknown): inner.Cell | undefined {
  const { x, y, radius, range, colour: name } = Object(row) as Record<string, unknown>;
  const colour = (inner.COLOUR_NAMES as readonly unknown[]).indexOf(name);
  if (typeof x !== 'number' || typeof y !== 'number' || colour < 0) return undefined;
  if (typeof radius !== 'number' || typeof range !== 'number') return undefined;
  return cellFault(x, y, radius, range) === undefined ? { x, y, radius, range, colour } : undefined;
}
