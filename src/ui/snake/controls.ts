import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { isFutureAhead, type Frame } from '#shared/protocol.ts';
import {
  DEFAULT_BOARD,
  hasEvenSide,
  type Direction,
  type SnakeSetup,
  type SnakeTypes,
} from '#shared/snake/types.ts';
import { randomSeed, reasonOf } from '#ui/kit/browser.ts';
import { isOnSlider } from '#ui/kit/input.ts';
import { PlayerInput } from '#ui/shell/player-input.ts';
import type { Attachment, NewWorld, Shell } from '#ui/shell/view.ts';
import { mayReplaceSave, readSavedGame, writeSavedGame } from './storage.ts';

/**
 * The page treats a reloaded game as a file. An attachment with these results goes with it into the
 * autosave, to say that it was begun in this browser.
 */
const OWN_GAME = 'own';

const SWIPE_PX = 24;

/** A frame without its body, which does not outlive the next frame. */
export type Shown = Omit<Frame<SnakeTypes>, 'body'>;

/** `board` gives the sides that the setup leaves out. */
export function gameOf(setup: Partial<SnakeSetup>, board = DEFAULT_BOARD): NewWorld<SnakeTypes> {
  const { width = board.width, height = board.height, seed = randomSeed(), autopilot } = setup;
  const title = message('snake.title', width, height);
  return { setup: { width, height, seed, autopilot }, title, play: false };
}

/** All that a player can do, whether by key, swipe or button. */
export class Controls {
  /** Whether the open game was begun in this browser. */
  isOwnGame = true;
  readonly #shell: Shell<SnakeTypes>;
  readonly #input: PlayerInput<SnakeTypes>;
  readonly #board: HTMLElement;
  #shown: Shown | undefined;
  /** Set until a frame shows the autopilot off, so that a quick second turn does not drop the first. */
  #isLeavingAutopilot = false;
  /** Why Save game or Reload last failed. */
  #refusal: Message | undefined;
  /** Whether the step on show was reached by playing, and not by a replay or a jump in time. */
  #isLive = false;
  #isSaving = false;

  constructor(shell: Shell<SnakeTypes>, board: HTMLElement) {
    this.#shell = shell;
    this.#input = new PlayerInput(shell);
    this.#board = board;
  }

  opened(isFromFile: boolean, attachment: Attachment | undefined): void {
    this.isOwnGame = !isFromFile || attachment?.results === OWN_GAME;
  }

  update(shown: Shown): void {
    const isNewEpoch = shown.status.epoch !== this.#shown?.status.epoch;
    if (isNewEpoch || !this.#isOver()) this.#isLive = !isNewEpoch && !this.#input.isReplay;
    if (isNewEpoch || !shown.readouts.autopilot) this.#isLeavingAutopilot = false;
    this.#shown = shown;
    this.#input.update(shown.status);
  }

  /** What is not given stays as in the open game, except the seed, which is new. */
  newGame(setup: Partial<SnakeSetup> = {}): Promise<boolean> {
    this.#input.slowToRealTime();
    return this.#shell.open(gameOf(setup, this.#shown?.readouts));
  }

  /** Goes on with the game. After its end, a player gets a new one, and a replay runs again. */
  async play(): Promise<void> {
    if (this.#isOver() && !this.#isLive) return this.watchAgain();
    if (this.#isOver()) {
      if (!(await this.newGame())) return;
    } else if (!this.#input.isReplay && !this.#shown?.readouts.autopilot) {
      this.#input.slowToRealTime();
    }
    await this.#run();
  }

  /** Pauses when the player cannot steer. An embedded game on autopilot plays on. */
  lookAway(): void {
    const isWatched = this.#shell.isEmbedded && this.#shown?.readouts.autopilot;
    if (!isWatched) void this.#shell.simulation.pause();
  }

  /** Turns, takes over from the autopilot or a paused replay, and starts a paused game. */
  async steer(direction: Direction): Promise<void> {
    if (this.#isOver()) return;
    const input = this.#input;
    if (input.wouldTakeOver) {
      this.takeOver(direction);
      return;
    }
    const isPlaying = this.#shown?.status.playing ?? false;
    const leavesAutopilot = this.#shown?.readouts.autopilot === true && !this.#isLeavingAutopilot;
    input.beginGesture();
    if (!input.isReplay && (leavesAutopilot || !isPlaying)) input.slowToRealTime();
    if (!input.isReplay && leavesAutopilot) {
      this.#isLeavingAutopilot = true;
      void input.sendUnlessReplay({ type: 'autopilot', on: false });
    }
    const result = await input.sendUnlessReplay({ type: 'turn', direction });
    if (isFutureAhead(result)) input.explainReplay();
    else await this.#run();
  }

  /** Plays on from this step of a replay. The later steps are set aside, and Undo brings them back. */
  takeOver(direction?: Direction): void {
    if (!this.#input.isReplay) return;
    this.#isLeavingAutopilot = true;
    this.#input.slowToRealTime();
    void this.#input.send({ type: 'takeOver' });
    if (direction) void this.#input.send({ type: 'turn', direction });
    void this.#run();
  }

  toggleAutopilotByKey(): void {
    if (this.#input.isReplay) this.#shell.notify(message('snake.keyInReplay'));
    else void this.toggleAutopilot();
  }

  async toggleAutopilot(): Promise<void> {
    if (!this.#shown) return;
    const { readouts } = this.#shown;
    const on = this.#isOver() || !readouts.autopilot;
    if (this.#isOver() && !(await this.#shell.open(gameOf({}, readouts)))) return;
    if (!on) this.#input.slowToRealTime();
    else if (!hasEvenSide(readouts)) this.#shell.notify(message('snake.noPromise'));
    await this.#input.send({ type: 'autopilot', on });
    if (on) await this.#run();
  }

  async watchAgain(): Promise<void> {
    await this.#shell.simulation.seek(this.#shown?.status.firstTick ?? 0);
    await this.#run();
  }

  /** A press while a save is under way, or is being asked about, does nothing. */
  async saveGame(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    await this.#save().finally(() => (this.#isSaving = false));
  }

  async #save(): Promise<void> {
    const { simulation } = this.#shell;
    const isOwn = this.isOwnGame;
    await simulation.pause();
    const session = await simulation.save();
    const saved = await readSavedGame().catch(() => undefined);
    if (saved && !(await mayReplaceSave(saved.session, session, simulation))) return;
    await writeSavedGame({ session, isOwn }).catch(this.#noteRefusal);
    this.#shell.clearAlert();
    this.#shell.notify(message('snake.saved'));
  }

  async reload(): Promise<void> {
    const saved = await readSavedGame().catch(this.#noteRefusal);
    const name = say('snake.savedGame');
    if (!(await this.#shell.load(name, saved.session))) return;
    this.isOwnGame = saved.isOwn;
    if (saved.isOwn)
      this.#shell.keepAttachment({ name, bytes: new Uint8Array(), results: OWN_GAME });
    this.#shell.notify(message('snake.reloaded'));
  }

  /** The page shows the error as an alert, which is withdrawn when the game goes on. */
  readonly #noteRefusal = (error: unknown): never => {
    this.#refusal = reasonOf(error);
    throw error;
  };

  #run(): Promise<void> {
    // The timeline would keep the arrow keys for as long as it had the focus.
    if (isOnSlider()) this.#board.focus({ focusVisible: false });
    if (this.#refusal) this.#shell.withdrawAlert(this.#refusal);
    return this.#shell.simulation.play();
  }

  #isOver(): boolean {
    return this.#shown?.status.activity === 'over';
  }
}

/**
 * Reports a swipe as soon as it is long enough, and again at each bend, without lifting the finger.
 * It may start on a button in the target, which is then not pressed.
 */
export function watchSwipes(target: HTMLElement, onSwipe: (direction: Direction) => void): void {
  let from: { x: number; y: number; direction?: Direction } | undefined;

  target.addEventListener('pointerdown', ({ clientX: x, clientY: y, isPrimary }) => {
    if (isPrimary) from = { x, y };
  });
  target.addEventListener('pointermove', (event) => {
    const { clientX: x, clientY: y } = event;
    if (!event.isPrimary) return;
    if (event.buttons === 0) from = undefined;
    const direction = from && directionOf(x - from.x, y - from.y);
    if (!direction) return;
    // Capturing any sooner would take the click from a button that was only tapped.
    target.setPointerCapture(event.pointerId);
    if (direction !== from?.direction) onSwipe(direction);
    from = { x, y, direction };
  });
}

function directionOf(rightPx: number, downPx: number): Direction | undefined {
  if (Math.max(Math.abs(rightPx), Math.abs(downPx)) < SWIPE_PX) return undefined;
  if (Math.abs(rightPx) > Math.abs(downPx)) return rightPx > 0 ? 'right' : 'left';
  return downPx > 0 ? 'down' : 'up';
}
