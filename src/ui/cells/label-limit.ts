import type { CellTypes } from '#shared/cells/types.ts';
import type { Shell } from '#ui/shell/view.ts';

const GAP_PX = 4;

/**
 * On an upright phone the zoom `buttons` float at the stage's right edge. Returns a function that
 * says how far across the stage a label may reach, and is cheap enough for every frame.
 */
export function watchLabelLimit(
  { stage, signal }: Shell<CellTypes>,
  buttons: HTMLElement,
): () => number {
  let limitPx = Infinity;
  const observer = new ResizeObserver(() => {
    const room = stage.getBoundingClientRect();
    const leftPx = buttons.getBoundingClientRect().left - room.left;
    limitPx = leftPx > room.width / 2 ? leftPx - GAP_PX : Infinity;
  });
  observer.observe(stage);
  signal.addEventListener('abort', () => observer.disconnect());
  return () => limitPx;
}
