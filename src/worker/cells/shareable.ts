import * as v from 'valibot';
import { commandSchema } from '#shared/cells/commands.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Shareable } from '#shared/cells/types.ts';
import { MAX_LINKED_CELLS, MAX_LINKED_EDITS } from '#shared/limits.ts';
import type { Edit } from '#shared/session/session.ts';
import type { When } from '#worker/runtime/world.ts';
import type { CellEngine } from './engine/engine.ts';
import type { CellSnapshot } from './snapshots.ts';

/** All that a link to a world could hold. Only packing it shows whether it fits. */
export function shareable(engine: CellEngine, start: CellSnapshot, { tick, log }: When): Shareable {
  const scene = engine.count <= MAX_LINKED_CELLS ? writeScene(engine.view()) : undefined;
  return { tick, rule: engine.rule, scene, run: log && runOf(start, log) };
}

function runOf(start: CellSnapshot, log: readonly Edit[]): Shareable['run'] {
  if (log.length > MAX_LINKED_EDITS) return undefined;
  const { width, height, cells, ids, recipe } = start;

  // A rule that is set at tick 0 is the rule of the start, which a link can state plainly.
  let { rule } = start;
  const edits: Edit[] = [];
  for (const edit of log) {
    const command = edit.tick === 0 ? v.parse(commandSchema, edit.command) : undefined;
    if (command?.type === 'setRule') ({ rule } = command);
    else edits.push(edit);
  }
  if (recipe) return { rule, recipe, edits };

  // A scene closes the gaps that deleted cells leave, so an edit's id would name another cell.
  const losesIds = edits.length > 0 && ids !== undefined;
  if (losesIds || cells.colour.length > MAX_LINKED_CELLS) return undefined;
  return { rule, scene: writeScene({ width, height, cells }), edits };
}
