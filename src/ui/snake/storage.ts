/** What Snake keeps in the browser: one saved game, and the best score on each size of board. */
import { get, set, update } from 'idb-keyval';
import { InputError } from '#shared/input-error.ts';
import type { BoardSize } from '#shared/snake/board-size.ts';
import { openDatabase } from '#ui/autosave/database.ts';

const store = openDatabase('rgby-snake', 'version-1');

/** A session file, which has its own version and checksum. */
const SAVED_GAME = 'saved-game';

const bestKey = ({ width, height }: BoardSize): string => `best-${width}x${height}`;

/** The write is one transaction, so a failure leaves the earlier save as it was. */
export async function writeSavedGame(session: Uint8Array): Promise<void> {
  try {
    await set(SAVED_GAME, session, store);
  } catch {
    throw new InputError("The game was not saved: this browser's storage is full or switched off.");
  }
}

export async function readSavedGame(): Promise<Uint8Array> {
  let session: unknown;
  try {
    session = await get(SAVED_GAME, store);
  } catch {
    throw new InputError("There is no game to reload: this browser's storage cannot be read.");
  }
  if (session === undefined) throw new InputError('There is no saved game in this browser yet.');
  if (!(session instanceof Uint8Array)) throw new InputError('The saved game is damaged.');
  return session;
}

/** Records a score, and gives the best so far. Without storage that is the score itself. */
export async function recordScore(size: BoardSize, score: number): Promise<number> {
  let best = score;
  const raise = (stored: unknown): number => {
    if (typeof stored === 'number' && stored > best) best = stored;
    return best;
  };
  try {
    await update(bestKey(size), raise, store);
  } catch {
    // Nothing is said here: if storage fails, the autosave already tells the user.
  }
  return best;
}
