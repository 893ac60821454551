import { REGION_NUMBERS, SIDE_UNITS, frameByteLength, viewFrame } from '#shared/cells/frame.ts';
import { COLOUR_NAMES, type Cell } from '#shared/cells/scene.ts';
import type { CellLens, CellReadouts, Inspection } from '#shared/cells/types.ts';
import type { CellEngine } from './engine/engine.ts';

/** More marks than this would hide the cells that they mark. The counts are never cut. */
const MAX_SEEN_MARKS = 2000;

/** Writes a frame's body: the cells, and whatever the lens asks for besides. */
export function drawWorld(
  engine: CellEngine,
  lens: CellLens,
  reserve: (byteLength: number) => Uint8Array,
): Pick<CellReadouts, 'layout' | 'inspection'> {
  const { inspectedId, indexBoxes } = lens;
  const inspected = inspectedId === null ? undefined : inspect(engine, inspectedId);
  const marked = inspected?.marked ?? [];
  const boxes = indexBoxes ? engine.indexBoxes(indexBoxes.view, indexBoxes.minSize) : [];

  const layout = {
    unitsPerMetre: SIDE_UNITS / Math.max(engine.width, engine.height, 1),
    cellCount: engine.count,
    indexBoxCount: boxes.length / REGION_NUMBERS,
    seenCount: marked.length,
  };
  const frame = viewFrame(layout, reserve(frameByteLength(layout)));
  frame.indexBoxes.set(boxes);
  frame.seen.set(marked.flatMap(({ x, y, radius }) => [x, y, radius]));
  engine.draw(frame);
  return { layout, inspection: inspected?.inspection ?? null };
}

function inspect(engine: CellEngine, id: number): { inspection: Inspection; marked: Cell[] } {
  const cell = engine.cell(id) ?? null;
  const seenIds = cell ? engine.seenBy(id) : [];
  const seen = COLOUR_NAMES.map(() => 0);
  const marked: Cell[] = [];
  for (const seenId of seenIds) {
    const other = engine.cell(seenId);
    if (!other) continue;
    seen[other.colour]++;
    if (seenIds.length <= MAX_SEEN_MARKS) marked.push(other);
  }

  const lastTick = (cell && engine.explain(id)) ?? null;
  const stoppedBy = lastTick?.stoppedBy;
  const blocker = (stoppedBy?.kind === 'cell' ? engine.cell(stoppedBy.id) : null) ?? null;
  return { inspection: { id, cell, seen, lastTick, blocker }, marked };
}
