import type { CellEngine } from '../engine/engine.ts';

/** A prime, so that a sample does not keep step with a pattern's rows. */
const SAMPLE_SIZE = 251;

/** How many others a cell sees now, on average, going by a sample. Undefined without cells. */
export function meanSeen(engine: CellEngine): number | undefined {
  const ids = engine.nextId;
  let [sampled, seen] = [0, 0];
  for (let part = 0; part < SAMPLE_SIZE; part++) {
    const end = Math.floor(((part + 1) * ids) / SAMPLE_SIZE);
    let id = Math.floor((part * ids) / SAMPLE_SIZE);
    while (id < end && !engine.cell(id)) id++;
    if (id === end) continue;
    sampled++;
    // Unlike a list of those that it sees, a count is quick even if a cell sees a million.
    seen += engine.countSearch(id).found;
  }
  return sampled === 0 ? undefined : seen / sampled;
}
