/** What Snake keeps in the browser: one saved game, and the best score on each size of board. */
import { getMany, setMany, update } from 'idb-keyval';
import { InputError } from '#shared/input-error.ts';
import type { BoardSize } from '#shared/snake/board-size.ts';
import { openDatabase } from '#ui/autosave/database.ts';

const store = openDatabase('rgby-snake', 'version-1');

/** A session file, which has its own version and checksum. */
const SAVED_GAME = 'saved-game';
/** True if that game first came from a file. */
const SAVED_GAME_IS_FROM_FILE = 'saved-game-is-from-file';

export interface SavedGame {
  session: Uint8Array;
  /** It was begun in this browser. */
  isOwn: boolean;
}

const bestKey = ({ width, height }: BoardSize): string => `best-${width}x${height}`;

/** The write is one transaction, so a failure leaves the earlier save as it was. */
export async function writeSavedGame({ session, isOwn }: SavedGame): Promise<void> {
  try {
    await setMany(
      [
        [SAVED_GAME, session],
        [SAVED_GAME_IS_FROM_FILE, !isOwn],
      ],
      store,
    );
  } catch {
    throw new InputError("The game was not saved: this browser's storage is full or switched off.");
  }
}

export async function readSavedGame(): Promise<SavedGame> {
  let session: unknown, isFromFile: unknown;
  try {
    [session, isFromFile] = await getMany<unknown>([SAVED_GAME, SAVED_GAME_IS_FROM_FILE], store);
  } catch {
    throw new InputError("There is no game to reload: this browser's storage cannot be read.");
  }
  if (session === undefined) throw new InputError('There is no saved game in this browser yet.');
  if (!(session instanceof Uint8Array)) throw new InputError('The saved game is damaged.');
  return { session, isOwn: isFromFile !== true };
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
