import type { CellCommand } from '#shared/cells/commands.ts';
import type { Disc } from '#shared/cells/scene.ts';
import { boxAround, type Box } from '#shared/cells/shapes.ts';
import type { CellEngine } from './engine/engine.ts';

/** Where an edit that is about to be made will show: undefined if nowhere in particular. */
export function editedBox(engine: CellEngine, command: CellCommand): Box | undefined {
  if ('box' in command) return command.box;
  if ('cells' in command) return boxOfDiscs(command.cells);
  if ('stroke' in command) {
    const { from, to, reach } = command.stroke;
    return boxAround(from, to, reach + ('radius' in command ? command.radius : 0));
  }
  const cell = 'id' in command && engine.cell(command.id);
  if (!cell) return undefined;
  return boxOfDiscs([cell, { ...cell, ...('to' in command ? command.to : command) }]);
}

function boxOfDiscs(discs: readonly Disc[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y, radius } of discs) {
    box.minX = Math.min(box.minX, x - radius);
    box.minY = Math.min(box.minY, y - radius);
    box.maxX = Math.max(box.maxX, x + radius);
    box.maxY = Math.max(box.maxY, y + radius);
  }
  return box;
}
