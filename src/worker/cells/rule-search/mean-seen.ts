import type { CellEngine } from '../engine/engine.ts';

/** A prime, so that a sample does not keep step with a pattern's rows. */
const SAMPLE_SIZE = 251;

/** Listing whom a cell sees takes time, so the sample is cut short where each sees hundreds. */
const MOST_LISTED = 50_000;
/** The ids are taken in this stride, so that a short sample is spread over all of them too. */
const STRIDE = 97;

/** How many others a cell sees now, on average, going by a sample. Undefined without cells. */
export function meanSeen(engine: CellEngine): number | undefined {
  const ids = engine.sampleOfIds(SAMPLE_SIZE);
  let [sampled, seen] = [0, 0];
  for (let step = 0; step < SAMPLE_SIZE && seen < MOST_LISTED; step++) {
    const id = ids.at((step * STRIDE) % SAMPLE_SIZE);
    if (id === undefined) continue;
    sampled++;
    seen += engine.seenBy(id).length;
  }
  return sampled === 0 ? undefined : seen / sampled;
}
