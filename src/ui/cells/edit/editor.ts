import type { Message } from '#messages/message.ts';
import type { CellCommand } from '#shared/cells/commands.ts';
import type { Disc } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { SendOptions } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { token } from '#ui/kit/drawing.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Viewport } from '../viewport/viewport.ts';

export type Outcome = Result<CellTypes['receipt']>;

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

  /** Commands that are sent with these options are aimed at the frame now on screen, and undone as one. */
  newGesture(): Required<SendOptions> {
    return { epoch: this.#viewport.shown?.status.epoch ?? NaN, gesture: randomSeed() };
  }

  /** Makes one edit. If it is declined, the reason is shown and `where` is marked. */
  async edit(command: CellCommand, where: Disc[], gesture = this.newGesture()): Promise<boolean> {
    const result = await this.#shell.simulation.send(command, gesture);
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
}
