/** What the page can ask about the open world: its link, how much its cells see, and a search's cost. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { commandSchema } from '#shared/cells/commands.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { SearchComparison } from '#shared/cells/search.ts';
import type { Shareable } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINKED_CELLS, MAX_LINKED_EDITS } from '#shared/limits.ts';
import type { Edit } from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { When } from '#worker/runtime/world.ts';
import { CellEngine } from './engine/engine.ts';
import type { CellSnapshot } from './snapshots.ts';

/** All that a link to a world could hold. Only packing it shows whether it fits. */
export function shareable(engine: CellEngine, start: CellSnapshot, { tick, log }: When): Shareable {
  const scene = engine.count <= MAX_LINKED_CELLS ? writeScene(engine.view()) : undefined;
  return { tick, rule: engine.rule, scene, run: log && runOf(start, log) };
}

function runOf(start: CellSnapshot, log: readonly Edit[]): Shareable['run'] {
  if (log.length > MAX_LINKED_EDITS) return undefined;
  const { width, height, cells, ids, recipe } = start;

  // A rule set at tick 0 goes in the link's `rule` parameter, and not among its edits.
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

/**
 * Counts one cell's sight query on the engine's own tree, and on a new tree of each other kind. It
 * reads the engine only in its first step, so the world may go on meanwhile.
 */
export function* compareSearches(
  engine: CellEngine,
  id: number,
  tick: number,
): Steps<SearchComparison> {
  if (!engine.cell(id)) throw new InputError(message('cells.goneAtTick', id));
  const { index: liveIndex, edits } = engine;
  const live = engine.countSearch(id);
  const state = engine.snapshot();

  const counts = { kd: live, quad: live, brute: live };
  for (const index of INDEX_NAMES.filter((name) => name !== liveIndex)) {
    yield;
    // The copy runs on one thread, because the helpers stay with the open world.
    const copy = new CellEngine(state, { index });
    counts[index] = copy.countSearch(id);
    copy.dispose();
  }
  return { tick, edits, counts };
}
