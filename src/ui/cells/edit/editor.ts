import type { Message } from '#messages/message.ts';
import type { CellCommand } from '#shared/cells/commands.ts';
import type { Disc } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { SendOptions } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { randomSeed, token } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Sketch } from '../sketch.ts';
import type { Viewport } from '../viewport.ts';

export type Outcome = Result<CellTypes['receipt']>;
export type Send = (command: CellCommand) => Promise<Outcome>;

const REFUSAL_MS = 1200;

/** Sends edits to the worker, and shows those that it declines. */
export class Editor {
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #danger = token('danger');
  #refusal: { discs: Disc[]; timer: number } | undefined;

  constructor(shell: Shell<CellTypes>, viewport: Viewport) {
    this.#shell = shell;
    this.#viewport = viewport;
  }

  /**
   * Returns a function that sends commands. They are aimed at the frame on screen now, and undone
   * as one.
   */
  beginGesture(): Send {
    const options = this.#newGesture();
    return (command) => this.#shell.simulation.send(command, options);
  }

  /** The same, for a gesture whose latest command is made again after every tick, until `letGo`. */
  beginHold(): { send: Send; hold(command: CellCommand): void; letGo(): void } {
    const { simulation } = this.#shell;
    const options = this.#newGesture();
    return {
      send: (command) => simulation.send(command, options),
      hold: (command) => void simulation.hold(command, options),
      letGo: () => void simulation.letGo(),
    };
  }

  /** Makes one edit. If it is declined, the reason is shown and `where` is marked. */
  async edit(command: CellCommand, where: Disc[], send = this.beginGesture()): Promise<boolean> {
    const result = await send(command);
    if (!result.ok) this.decline(result.reason, where);
    return result.ok;
  }

  decline(reason: Message, where: Disc[]): void {
    this.#shell.notify(reason);
    this.markRefused(where);
  }

  markRefused(discs: Disc[]): void {
    clearTimeout(this.#refusal?.timer);
    this.#refusal =
      discs.length > 0
        ? { discs, timer: setTimeout(() => this.markRefused([]), REFUSAL_MS) }
        : undefined;
    this.#viewport.refreshOverlay();
  }

  draw(sketch: Sketch): void {
    if (!this.#refusal) return;
    const colour = this.#danger;
    sketch.rings(this.#refusal.discs, 2, { colour, widthPx: 2.5, fill: `${colour}55` });
  }

  #newGesture(): Required<SendOptions> {
    return { epoch: this.#viewport.shown?.epoch ?? NaN, gesture: randomSeed() };
  }
}
