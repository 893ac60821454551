import { DIRECTIONS, type Direction } from '#shared/battle/types.ts';
import { button, element, icon } from '#ui/kit/index.ts';
import type { Game, Stick } from './game.ts';
import './touch-pads.css';

/** A pad under each thumb. The style sheet shows them on touch screens only. */
export function touchPads(game: Game): HTMLElement {
  const next = button({ label: 'Next unit', onClick: () => game.playAsNext(1) });
  return element(
    'div',
    { class: 'battle-pads' },
    pad(game, 'move', 'Move'),
    next,
    pad(game, 'shoot', 'Shoot'),
    element('p', { class: 'battle-pads-note' }, 'Close the panel to steer'),
  );
}

/** A thumb may slide from one direction to another without lifting. */
function pad(game: Game, stick: Stick, label: string): HTMLElement {
  const keys = DIRECTIONS.map((direction) =>
    element(
      'button',
      { type: 'button', class: direction, 'aria-label': `${label} ${direction}` },
      icon(direction),
    ),
  );
  const made = element('div', { class: 'battle-pad' }, ...keys, element('span', {}, label));
  let held: Direction | undefined;

  function hold(direction: Direction | undefined): void {
    if (direction === held) return;
    if (direction) game.press(stick, direction);
    if (held) game.release(stick, held);
    held = direction;
    keys.forEach((key, at) => key.classList.toggle('held', DIRECTIONS[at] === held));
  }

  function follow({ clientX, clientY, pointerId }: PointerEvent): void {
    if (!made.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = made.getBoundingClientRect();
    const angle = Math.atan2(clientY - top - height / 2, clientX - left - width / 2);
    hold(DIRECTIONS.at(Math.round(angle / (Math.PI / 2))));
  }

  made.addEventListener('pointerdown', (event) => {
    made.setPointerCapture(event.pointerId);
    follow(event);
  });
  made.addEventListener('pointermove', follow);
  made.addEventListener('lostpointercapture', () => hold(undefined));
  made.addEventListener('contextmenu', (event) => event.preventDefault());
  keys.forEach((key, at) => {
    key.addEventListener('click', ({ detail }) => {
      // A click that no pointer made comes from a keyboard or a screen reader.
      if (detail > 0) return;
      hold(DIRECTIONS[at]);
      hold(undefined);
    });
  });
  return made;
}
