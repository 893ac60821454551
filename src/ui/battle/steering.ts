/** The keys and the touch pads. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { DIRECTIONS, type BattleTypes, type Direction } from '#shared/battle/types.ts';
import { button } from '#ui/kit/controls.ts';
import { element, icon } from '#ui/kit/dom.ts';
import { isOnSlider } from '#ui/kit/input.ts';
import type { KeyBinding, Shell } from '#ui/shell/view.ts';
import type { Game, Stick } from './game.ts';
import './touch-pads.css';

const STICK_KEYS: Record<Stick, Record<string, Direction>> = {
  move: { ArrowUp: 'up', ArrowLeft: 'left', ArrowDown: 'down', ArrowRight: 'right' },
  shoot: { w: 'up', a: 'left', s: 'down', d: 'right' },
};

/** As many as the standard army has units. */
const MOST_TABS_IN_A_ROW = 8;

/**
 * The game has the keyboard until Escape, and takes it back when the field is clicked or tabbed to.
 * Tab never traps anyone: it changes the unit only a few times in a row, never for someone who is
 * tabbing through the page, and never in an embedded game.
 */
export function gameKeys(
  game: Game,
  canvas: HTMLElement,
  shell: Shell<BattleTypes>,
): { bindings: KeyBinding[]; takeOver: () => void; focusField: () => void } {
  let hasKeyboard = true;
  let tabsLeft = MOST_TABS_IN_A_ROW;

  const when = (): boolean => hasKeyboard;
  const isUndecided = (): boolean => !game.scene?.readouts.outcome;
  const isOnField = (): boolean =>
    hasKeyboard && (document.activeElement === canvas || document.activeElement === document.body);
  // On the timeline of a replay the arrows move through time, and must not take over.
  const isScrubbing = (): boolean => game.scene?.isReplay === true && isOnSlider();

  /** After a click on Play or on the timeline, this gives Tab and the arrows back to the game. */
  function focusField(): void {
    if (!hasKeyboard) return;
    tabsLeft = MOST_TABS_IN_A_ROW;
    canvas.focus({ focusVisible: false });
  }

  function takeOver(): void {
    hasKeyboard = true;
    focusField();
    game.takeOver();
  }

  canvas.addEventListener('focus', () => (hasKeyboard = true));
  canvas.addEventListener('pointerdown', () => {
    hasKeyboard = true;
    tabsLeft = MOST_TABS_IN_A_ROW;
  });
  const noteTabbingPast = ({ key }: KeyboardEvent): void => {
    if (key === 'Tab' && !isOnField()) tabsLeft = 0;
  };
  addEventListener('keydown', noteTabbingPast, { signal: shell.signal });

  const stick = (name: Stick): KeyBinding => ({
    keys: Object.keys(STICK_KEYS[name]),
    description: message(`battle.${name}`),
    when: () => hasKeyboard && !(name === 'move' && isScrubbing()),
    run(key) {
      focusField();
      game.press(name, STICK_KEYS[name][key]);
    },
    release: (key) => game.release(name, STICK_KEYS[name][key]),
  });
  const bindings: KeyBinding[] = [
    stick('move'),
    stick('shoot'),
    {
      keys: ['e', 'q'],
      description: message('battle.nextUnitKey'),
      when: () => hasKeyboard && isUndecided(),
      run: (key) => game.playAsNext(key === 'e' ? 1 : -1),
    },
    {
      keys: ['Tab', 'Shift+Tab'],
      description: message('battle.tabKey', MOST_TABS_IN_A_ROW),
      when: () => !shell.isEmbedded && tabsLeft > 0 && isOnField() && isUndecided(),
      run(key) {
        tabsLeft--;
        game.playAsNext(key === 'Tab' ? 1 : -1);
      },
    },
    {
      keys: ['f'],
      description: message('battle.formationKey'),
      when,
      run: () => game.nextDemonFormation(),
    },
    { keys: ['t'], description: message('game.takeOverKey'), when, run: takeOver },
    { keys: ['l'], description: message('battle.openKey'), when, run: () => shell.chooseFile() },
    {
      keys: ['Escape'],
      description: message('battle.leaveKey'),
      when: isOnField,
      run: () => (hasKeyboard = false),
    },
  ];
  return { bindings, takeOver, focusField };
}

/** A pad under each thumb. The style sheet shows them on touch screens only. */
export function touchPads(game: Game): HTMLElement {
  const next = button({ label: say('battle.nextUnit'), onClick: () => game.playAsNext(1) });
  const note = element('p', { class: 'battle-pads-note' }, say('battle.closePanel'));
  const [move, shoot] = [pad(game, 'move'), pad(game, 'shoot')];
  return element('div', { class: 'battle-pads' }, move, next, shoot, note);
}

/** A thumb may slide from one direction to another without lifting. */
function pad(game: Game, stick: Stick): HTMLElement {
  const keys = DIRECTIONS.map((direction) => {
    const attributes = { type: 'button', 'aria-label': say(`battle.${stick}Toward`, direction) };
    const key = element('button', attributes, icon(direction));
    key.style.gridArea = direction;
    key.addEventListener('click', ({ detail }) => {
      // A click that no pointer made comes from a keyboard or a screen reader.
      if (detail > 0) return;
      hold(direction);
      hold(undefined);
    });
    return key;
  });
  const name = element('span', {}, say(`battle.${stick}`));
  const made = element('div', { class: 'battle-pad' }, ...keys, name);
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
  return made;
}
