import type { Direction } from '#shared/battle/types.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import type { Game, Stick } from './game.ts';

const STICK_KEYS: Record<Stick, Record<string, Direction>> = {
  move: { ArrowUp: 'up', ArrowLeft: 'left', ArrowDown: 'down', ArrowRight: 'right' },
  shoot: { w: 'up', a: 'left', s: 'down', d: 'right' },
};

/** The game has the keyboard, Tab included, until Escape; a click or Tab on the field retakes it. */
export class Keys {
  readonly bindings: readonly KeyBinding[];
  readonly #game: Game;
  readonly #canvas: HTMLElement;
  #hasKeyboard = true;

  constructor(game: Game, canvas: HTMLElement, chooseReplay: () => void) {
    this.#game = game;
    this.#canvas = canvas;
    for (const event of ['focus', 'pointerdown']) {
      canvas.addEventListener(event, () => (this.#hasKeyboard = true));
    }
    const when = (): boolean => this.#hasKeyboard;
    const isOnField = (): boolean =>
      this.#hasKeyboard &&
      (document.activeElement === canvas || document.activeElement === document.body);

    const stick = (name: Stick, description: string): KeyBinding => ({
      keys: Object.keys(STICK_KEYS[name]),
      description,
      when,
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
        keys: ['Tab', 'Shift+Tab'],
        description: 'Change unit',
        when: () => isOnField() && !game.scene?.readouts.outcome,
        run: (key) => game.playAsNext(key === 'Tab' ? 1 : -1),
      },
      {
        keys: ['f'],
        description: "Change the demons' formation, before the start",
        when,
        run: () => game.nextDemonFormation(),
      },
      { keys: ['t'], description: 'Take over from a replay', when, run: () => this.takeOver() },
      { keys: ['l'], description: 'Open a replay', when, run: chooseReplay },
      {
        keys: ['Escape'],
        description: 'Give the keyboard back to the page',
        when: isOnField,
        run: () => (this.#hasKeyboard = false),
      },
    ];
  }

  takeOver(): void {
    this.#hasKeyboard = true;
    this.focusField();
    this.#game.takeOver();
  }

  /** So that after a click on Play or on the timeline, Tab and the arrows are the game's. */
  focusField(): void {
    if (this.#hasKeyboard) this.#canvas.focus({ focusVisible: false });
  }
}
