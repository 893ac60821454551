import { readScene as readColumns } from '#shared/cells/files/read-scene.ts';
import { writeScene as writeColumns } from '#shared/cells/files/write-scene.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { describeMisplaced } from '#shared/cells/wording.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { NameOptionSchema, TextSchema, checked } from './arguments.ts';
import { fromInnerCells, toInnerScene } from './columns.ts';
import type { Scene } from './types.ts';

/**
 * Reads a scene file in any of its forms. Give it bytes, and it finds the encoding too.
 * @param options.name What messages call the file.
 * @throws {InputError} with the line, what was found and what was expected.
 */
export function readScene(
  text: string | Uint8Array,
  options: { name?: string } = {},
): { scene: Required<Scene>; warnings: string[] } {
  const source = checked(TextSchema, text, 'text');
  const { scene, warnings } = readColumns(source, checked(NameOptionSchema, options, 'options'));

  const engine = new CellEngine({ ...scene, rule: DEFAULT_RULE });
  const misplaced = describeMisplaced(engine.misplaced());
  engine.dispose();
  if (misplaced) warnings.push(misplaced);

  const { seconds, id } = scene.queries;
  const queries = Array.from(id, (cell, row) => ({ seconds: seconds[row], id: cell }));
  return { scene: { ...scene, cells: fromInnerCells(scene.cells), queries }, warnings };
}

/** The text of a scene file, in the clean form. Every number reads back to the same bits. */
export function writeScene(scene: Scene): string {
  return writeColumns(toInnerScene(scene));
}
