import type { BattleTypes, Direction } from '#shared/battle/types.ts';
import { isOnSlider } from '#ui/kit/index.ts';
import type { KeyBinding, Shell } from '#ui/shell/view.ts';
import type { Game, Stick } from './game.ts';

const STICK_KEYS: Record<Stick, Record<string, Direction>> = {
  move: { ArrowUp: 'up', ArrowLeft: 'left', ArrowDown: 'down', ArrowRight: 'right' },
  shoot: { w: 'up', a: 'left', s: 'down', d: 'right' },
};

/** Once round the standard army. */
const MOST_TABS_IN_A_ROW = 8;

export type KeyHint = [keys: string, action: string];

/**
 * The game has the keyboard until Escape, and a click or Tab on the field retakes it. Tab always leads
 * on in the end: it changes the unit only a few times in a row, not for someone who is tabbing through
 * the page, and never in a frame.
 */
export class Keys {
  readonly bindings: readonly KeyBinding[];
  readonly hints: readonly KeyHint[];
  readonly #game: Game;
  readonly #canvas: HTMLElement;
  #hasKeyboard = true;
  #tabsLeft = MOST_TABS_IN_A_ROW;

  constructor(game: Game, canvas: HTMLElement, shell: Shell<BattleTypes>) {
    this.#game = game;
    this.#canvas = canvas;
    canvas.addEventListener('focus', () => (this.#hasKeyboard = true));
    canvas.addEventListener('pointerdown', () => {
      this.#hasKeyboard = true;
      this.#tabsLeft = MOST_TABS_IN_A_ROW;
    });
    const when = (): boolean => this.#hasKeyboard;
    const isUndecided = (): boolean => !game.scene?.readouts.outcome;
    const isOnField = (): boolean =>
      this.#hasKeyboard &&
      (document.activeElement === canvas || document.activeElement === document.body);
    const noteTabbingPast = ({ key }: KeyboardEvent): void => {
      if (key === 'Tab' && !isOnField()) this.#tabsLeft = 0;
    };
    addEventListener('keydown', noteTabbingPast, { signal: shell.signal });

    // Someone who is looking for a moment of a replay nudges the timeline, and cuts nothing off.
    const isScrubbing = (): boolean => game.scene?.isReplay === true && isOnSlider();

    const stick = (name: Stick, description: string): KeyBinding => ({
      keys: Object.keys(STICK_KEYS[name]),
      description,
      when: () => this.#hasKeyboard && !(name === 'move' && isScrubbing()),
      run: (key) => {
        this.focusField();
        game.press(name, STICK_KEYS[name][key]);
      },
      release: (key) => game.release(name, STICK_KEYS[name][key]),
    });
    this.bindings = [
      stick('move', 'Move'),
      stick('shoot', 'Shoot'),
      {
        keys: ['e', 'q'],
        description: 'Next unit, or the one before',
        when: () => this.#hasKeyboard && isUndecided(),
        run: (key) => game.playAsNext(key === 'e' ? 1 : -1),
      },
      {
        keys: ['Tab', 'Shift+Tab'],
        description: `Change unit, up to ${MOST_TABS_IN_A_ROW} times in a row`,
        when: () => !shell.isEmbedded && this.#tabsLeft > 0 && isOnField() && isUndecided(),
        run: (key) => {
          this.#tabsLeft--;
          game.playAsNext(key === 'Tab' ? 1 : -1);
        },
      },
      {
        keys: ['f'],
        description: "Change the demons' formation, before the start",
        when,
        run: () => game.nextDemonFormation(),
      },
      { keys: ['t'], description: 'Take over from a replay', when, run: () => this.takeOver() },
      { keys: ['l'], description: 'Open a replay', when, run: () => shell.chooseFile() },
      {
        keys: ['Escape'],
        description: 'Give the keyboard back to the page',
        when: isOnField,
        run: () => (this.#hasKeyboard = false),
      },
    ];
    this.hints = [
      ['Space', 'start, pause'],
      ['← ↑ ↓ →', 'move'],
      ['W A S D', 'shoot'],
      [shell.isEmbedded ? 'E' : 'Tab', 'change unit'],
      ['Esc', 'leave the field'],
      ['F', 'demons’ formation'],
    ];
  }

  takeOver(): void {
    this.#hasKeyboard = true;
    this.focusField();
    this.#game.takeOver();
  }

  /** So that after a click on Play or on the timeline, Tab and the arrows are the game's. */
  focusField(): void {
    if (!this.#hasKeyboard) return;
    this.#tabsLeft = MOST_TABS_IN_A_ROW;
    this.#canvas.focus({ focusVisible: false });
  }
}
