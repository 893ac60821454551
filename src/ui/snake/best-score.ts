import type { SnakeReadouts } from '#shared/snake/types.ts';
import { readout } from '#ui/kit/index.ts';
import { recordScore } from './storage.ts';

/** The best score on the open size of board. Games that the autopilot helped in do not count. */
export function bestScore(): { element: HTMLElement; update(game: SnakeReadouts): void } {
  const shown = readout('Best');
  let record = { width: 0, height: 0, best: 0 };

  function update({ width, height, score, assisted }: SnakeReadouts): void {
    const earned = assisted ? 0 : score;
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
