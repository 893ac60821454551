/** What floats over the field during a match: each side's standing, and the keys. */
import { SIDES, type Side } from '#shared/battle/roster.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';
import { CAST } from './art/cast.ts';
import { picture } from './art/drawing.ts';
import type { KeyHint } from './keys.ts';
import type { Part, Scene } from './scene.ts';
import { SIDE_NAMES, formationName } from './wording.ts';

export function overlays(hints: readonly KeyHint[]): Part[] {
  return [...SIDES.map(standing), keyHints(hints)];
}

function standing(side: Side): Part {
  const living = element('span');
  const strength = element('progress', { max: 1, 'aria-label': `${SIDE_NAMES[side]}’ health` });
  const card = element(
    'div',
    { class: `float top ${side === 'brothers' ? 'left' : 'right'} battle-standing ${side}` },
    picture(CAST[side === 'brothers' ? 'red' : 'snake'].body),
    element('p', {}, element('strong', {}, SIDE_NAMES[side]), living),
    strength,
  );
  return {
    element: card,
    update({ tick, readouts }: Scene) {
      const left = `${readouts.living[side].toLocaleString('en')} left`;
      setText(living, tick === 0 ? formationName(readouts.roster[side].formation) : left);
      setAttribute(strength, 'value', readouts.strength[side].toFixed(3));
    },
  };
}

function keyHints(hints: readonly KeyHint[]): Part {
  const parts = hints.map(([keys, action]) =>
    element('span', {}, element('kbd', {}, keys), action),
  );
  const card = element('p', { class: 'float bottom centre battle-hints' }, ...parts);
  return {
    element: card,
    update({ readouts, isReplay }) {
      card.hidden = isReplay || readouts.outcome !== null;
    },
  };
}
