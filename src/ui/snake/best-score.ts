import type { SnakeReadouts } from '#shared/snake/types.ts';
import { readout } from '#ui/kit/index.ts';
import { recordScore } from './storage.ts';

/** Why the score is not all the player's own, if it is not. Such a game sets no best score. */
export function whyNoBest({ assisted }: SnakeReadouts, isOwnGame: boolean): string | undefined {
  if (!isOwnGame) return 'This game came from a file, so it sets no best score.';
  return assisted ? 'The autopilot has helped, so this game sets no best score.' : undefined;
}

/** The best score on the open size of board. */
export function bestScore(): {
  element: HTMLElement;
  update(game: SnakeReadouts, isOwnGame: boolean): void;
} {
  const shown = readout('Best');
  let record = { width: 0, height: 0, best: 0 };

  function update(game: SnakeReadouts, isOwnGame: boolean): void {
    const { width, height, score } = game;
    const earned = whyNoBest(game, isOwnGame) ? 0 : score;
    const isSameBoard = width === record.width && height === record.height;
    if (isSameBoard && earned <= record.best) return;
    if (!isSameBoard) record = { width, height, best: 0 };
    const raise = (best: number): void => {
      if (width !== record.width || height !== record.height) return;
      record.best = Math.max(record.best, best);
      shown.set(record.best);
    };
    raise(earned);
    void recordScore({ width, height }, earned).then(raise);
  }
  return { element: shown.element, update };
}
