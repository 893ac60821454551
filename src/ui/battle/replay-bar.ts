import { button, element } from '#ui/kit/index.ts';
import './replay-bar.css';
import type { Part } from './scene.ts';

/** Says that a replay is on show, and has the way to play on from it. */
export function replayBar(takeOver: () => void): Part {
  const bar = element(
    'div',
    { class: 'float row battle-replay', hidden: true },
    element('strong', {}, 'Replay'),
    button({
      label: 'Take over here',
      icon: 'play',
      hint: 'Play on from this tick, in place of the later ones (T)',
      onClick: takeOver,
    }),
  );
  return {
    element: bar,
    update({ isReplay }) {
      bar.hidden = !isReplay;
    },
  };
}
