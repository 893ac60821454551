/** A world as a `.rgby` file. A `World` keeps no history, so its file begins where it stands. */
import { createQueries } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { readSession, writeSession } from '#shared/session/format.ts';
import { sessionWithoutPast } from '#shared/session/session.ts';
import { complete } from '#shared/steps.ts';
import type { CellState } from '#worker/cells/engine/engine.ts';
import { CELLS_SESSION, readState, writeState } from '#worker/cells/saved-state.ts';

export function saveWorld(state: CellState, tick: number): Uint8Array<ArrayBuffer> {
  const saved = writeState({ ...state, queries: createQueries(0), recipe: null });
  return complete(writeSession(sessionWithoutPast(CELLS_SESSION, saved, tick)));
}

/** Needs no replay, so it takes a session from any version of the rules. */
export function loadWorld(bytes: Uint8Array): { state: CellState; tick: number } {
  const { world, current, tick } = readSession('bytes: the file', bytes);
  if (world !== CELLS_SESSION.name) {
    throw new InputError(`bytes: the file is a session of ${quote(world)}, and not of cells.`);
  }
  return { state: readState(current), tick };
}
