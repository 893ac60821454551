/** What Snake keeps in the browser: one saved game, and the best score on each size of board. */
import { getMany, setMany, update } from 'idb-keyval';
import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { valueOf } from '#shared/result.ts';
import { readSession } from '#shared/session/format.ts';
import type { Session } from '#shared/session/session.ts';
import type { BoardSize, GameSummary, SnakeTypes } from '#shared/snake/types.ts';
import { openDatabase } from '#ui/autosave/database.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { button, openDialog } from '#ui/kit/controls.ts';
import { element, facts } from '#ui/kit/dom.ts';

const store = openDatabase('rgby-snake', 'version-1');

/** A session file, which has its own version and checksum. */
const SAVED_GAME = 'saved-game';
/** True if that game first came from a file. */
const SAVED_GAME_IS_FROM_FILE = 'saved-game-is-from-file';

interface SavedGame {
  session: Uint8Array;
  /** It was begun in this browser. */
  isOwn: boolean;
}

/** The write is one transaction, so a failure leaves the earlier save as it was. */
export async function writeSavedGame({ session, isOwn }: SavedGame): Promise<void> {
  const entries = Object.entries({ [SAVED_GAME]: session, [SAVED_GAME_IS_FROM_FILE]: !isOwn });
  await orRefuse('snake.notSaved', () => setMany(entries, store));
}

export async function readSavedGame(): Promise<SavedGame> {
  const read = (): Promise<unknown[]> => getMany([SAVED_GAME, SAVED_GAME_IS_FROM_FILE], store);
  const [session, isFromFile] = await orRefuse('snake.noStorage', read);
  if (session === undefined) throw new InputError(message('snake.nothingSaved'));
  if (!(session instanceof Uint8Array)) throw new InputError(message('snake.saveDamaged'));
  return { session, isOwn: isFromFile !== true };
}

/** A browser without storage may throw at once, or reject later. */
async function orRefuse<Value>(reason: Label, use: () => Promise<Value>): Promise<Value> {
  try {
    return await use();
  } catch {
    throw new InputError(message(reason));
  }
}

/** Records a score, and gives the best so far. Without storage that is the score itself. */
export async function recordScore({ width, height }: BoardSize, score: number): Promise<number> {
  let best = score;
  const raise = (stored: unknown): number => {
    if (typeof stored === 'number' && stored > best) best = stored;
    return best;
  };
  try {
    await update(`best-${width}x${height}`, raise, store);
  } catch {
    // If storage fails, the autosave already tells the user.
  }
  return best;
}

type Game = GameSummary & { session: Session };

/** Asks the user, unless the new file holds all of the saved game and still lets it be played on. */
export async function mayReplaceSave(
  savedFile: Uint8Array,
  newFile: Uint8Array,
  simulation: Simulation<SnakeTypes>,
): Promise<boolean> {
  const read = async (file: Uint8Array): Promise<Game> => {
    const session = readSession(say('snake.savedGame'), file);
    return { session, ...valueOf(await simulation.ask('summarise', session.current)) };
  };
  const game = await read(newFile);
  const saved = await read(savedFile).catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
  const losesNothing =
    saved !== undefined &&
    holdsHistoryOf(game.session, saved.session) &&
    (game.outcome === 'playing' || saved.outcome !== 'playing');
  return losesNothing || askToReplace(saved, game);
}

/** `saved` is undefined if it cannot be read. */
function askToReplace(saved: Game | undefined, game: Game): Promise<boolean> {
  const describe = ({ session, ...summary }: Game): string =>
    say('snake.summary', summary, session.tick);
  return new Promise((resolve) => {
    const answer = (replaces: boolean): void => {
      resolve(replaces);
      dialog.close();
    };
    const dialog = openDialog(
      { title: message('snake.replaceTitle'), onClose: () => resolve(false) },
      element('p', {}, say('snake.onlyOneSave')),
      facts([
        [say('snake.savedOne'), saved ? describe(saved) : say('snake.unreadable')],
        [say('snake.thisGame'), describe(game)],
      ]),
      element(
        'div',
        { class: 'row' },
        button({ label: say('snake.keepSave'), look: 'primary', onClick: () => answer(false) }),
        button({ label: say('snake.replaceSave'), onClick: () => answer(true) }),
      ),
    );
  });
}

/** Whether every step that `earlier` recorded can be reached on the timeline of `later`. */
export function holdsHistoryOf(later: Session, earlier: Session): boolean {
  const { firstTick, lastTick, start } = earlier;
  // An edit at the last tick has had no effect on any step yet.
  const editsThatTookEffect = ({ log }: Session): string =>
    JSON.stringify(
      log.filter(({ tick }) => tick < lastTick).map(({ tick, command }) => [tick, command]),
    );
  return (
    later.firstTick === firstTick &&
    later.lastTick >= lastTick &&
    later.start.length === start.length &&
    later.start.every((byte, at) => byte === start[at]) &&
    editsThatTookEffect(later) === editsThatTookEffect(earlier)
  );
}
