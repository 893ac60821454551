/** The one saved game is replaced unasked only by the same game, gone further and still open. */
import { InputError } from '#shared/input-error.ts';
import { valueOf } from '#shared/result.ts';
import { readSession } from '#shared/session/format.ts';
import type { Session } from '#shared/session/session.ts';
import type { GameSummary, SnakeTypes } from '#shared/snake/types.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { button, element, openDialog } from '#ui/kit/index.ts';
import { holdsHistoryOf } from './history.ts';
import { applesInSteps } from './wording.ts';

interface Game extends GameSummary {
  session: Session;
}

/** Both are session files. It may ask the user. */
export async function mayReplaceSave(
  savedFile: Uint8Array,
  newFile: Uint8Array,
  simulation: Simulation<SnakeTypes>,
): Promise<boolean> {
  const read = async (file: Uint8Array): Promise<Game> => {
    const session = readSession('The saved game', file);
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
  return losesNothing || askToReplace(saved ? describe(saved) : 'Cannot be read', describe(game));
}

function describe({ width, height, score, outcome, session }: Game): string {
  const state = outcome === 'playing' ? 'unfinished' : outcome === 'won' ? 'won' : 'game over';
  return `${applesInSteps(score, session.tick)} on ${width} × ${height}, ${state}`;
}

function askToReplace(saved: string, game: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (replaces: boolean): void => {
      resolve(replaces);
      dialog.close();
    };
    const dialog = openDialog(
      { title: 'Replace the saved game?', onClose: () => resolve(false) },
      element('p', {}, 'This browser keeps one saved game.'),
      element(
        'dl',
        { class: 'facts' },
        element('dt', {}, 'Saved game'),
        element('dd', {}, saved),
        element('dt', {}, 'This game'),
        element('dd', {}, game),
      ),
      element(
        'div',
        { class: 'row' },
        button({ label: 'Keep the saved game', look: 'primary', onClick: () => answer(false) }),
        button({ label: 'Replace it', onClick: () => answer(true) }),
      ),
    );
  });
}
