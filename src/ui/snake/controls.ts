import type { Frame } from '#shared/protocol.ts';
import {
  DEFAULT_BOARD,
  NO_PROMISE,
  hasEvenSide,
  type BoardSize,
} from '#shared/snake/board-size.ts';
import type { Direction, SnakeSetup, SnakeTypes } from '#shared/snake/types.ts';
import { randomSeed } from '#ui/kit/index.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { readSavedGame, writeSavedGame } from './storage.ts';

/** A frame without its body, which does not outlive the next frame. */
export type Shown = Omit<Frame<SnakeTypes>, 'body'>;

/** Whether the steps to come are a replay of earlier ones. */
export function isRewound({ status }: Shown): boolean {
  return status.tick < status.lastTick;
}

/** `board` gives the sides that the setup leaves out. */
export function gameOf(
  setup: Partial<SnakeSetup>,
  board: BoardSize = DEFAULT_BOARD,
): NewWorld<SnakeTypes> {
  const { width = board.width, height = board.height, seed = randomSeed() } = setup;
  return { setup: { width, height, seed }, title: `Snake ${width} × ${height}`, play: false };
}

/** All that a player can do, whether by key, swipe or button. */
export class Controls {
  readonly #shell: Shell<SnakeTypes>;
  #shown: Shown | undefined;
  /** Set until a frame shows the take-over, so that a quick second turn does not repeat it. */
  #isTakingOver = false;
  #gesture = 0;

  constructor(shell: Shell<SnakeTypes>) {
    this.#shell = shell;
  }

  update(shown: Shown): void {
    this.#shown = shown;
    if (!this.#isWatching()) this.#isTakingOver = false;
  }

  /** What is not given stays as in the open game, except the seed, which is new. */
  newGame(setup: Partial<SnakeSetup> = {}): Promise<boolean> {
    this.#slowToPlayable();
    return this.#shell.open(gameOf(setup, this.#shown?.readouts));
  }

  /** Goes on with the game, or after its end with a new one. */
  async play(): Promise<void> {
    if (this.#isOver() && !(await this.newGame())) return;
    await this.#shell.simulation.play();
  }

  /**
   * The player steers from this step on, perhaps with a turn, and the game runs. Any later steps of
   * a replay are dropped, and Undo brings them back.
   */
  steer(direction?: Direction): void {
    if (this.#isOver()) return;
    const { simulation } = this.#shell;
    const gesture = ++this.#gesture;
    if (this.#isWatching() && !this.#isTakingOver) {
      this.#isTakingOver = true;
      this.#slowToPlayable();
      void simulation.send({ type: 'autopilot', on: false }, { gesture });
    }
    if (direction) void simulation.send({ type: 'turn', direction }, { gesture });
    void simulation.play();
  }

  async toggleAutopilot(): Promise<void> {
    if (!this.#shown) return;
    const { simulation } = this.#shell;
    const { readouts } = this.#shown;
    const on = this.#isOver() || !readouts.autopilot;
    if (this.#isOver() && !(await this.newGame())) return;
    if (!on) this.#slowToPlayable();
    else if (!hasEvenSide(readouts)) this.#shell.notify(NO_PROMISE);
    await simulation.send({ type: 'autopilot', on });
    if (on) await simulation.play();
  }

  async watchAgain(): Promise<void> {
    await this.#shell.simulation.seek(this.#shown?.status.firstTick ?? 0);
    await this.#shell.simulation.play();
  }

  async saveGame(): Promise<void> {
    await this.#shell.simulation.pause();
    await writeSavedGame(await this.#shell.simulation.save());
    this.#shell.clearAlert();
    this.#shell.notify('Game saved in this browser.');
  }

  async reload(): Promise<void> {
    const isOpen = await this.#shell.load('The saved game', await readSavedGame());
    if (!isOpen) return;
    this.#slowToPlayable();
    this.#shell.notify('Saved game reloaded.');
  }

  /** Nobody can steer at a speed that was chosen for watching. */
  #slowToPlayable(): void {
    const speed = this.#shown?.status.speed ?? 1;
    if (speed === 'full' || speed > 1) void this.#shell.simulation.setSpeed(1);
  }

  #isOver(): boolean {
    return this.#shown?.status.activity === 'over';
  }

  #isWatching(): boolean {
    return this.#shown !== undefined && (this.#shown.readouts.autopilot || isRewound(this.#shown));
  }
}
