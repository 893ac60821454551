import type { Timeline } from './timeline.ts';
import { parseCommand } from './world.ts';

/**
 * An edit that is made again after every tick, as long as the user holds on. Each repeat is logged
 * like any edit of its gesture, so a replay needs to know nothing of holding.
 */
export class HeldEdit {
  readonly gesture: number;
  #wanted: unknown;
  #accepted: unknown;

  constructor(command: unknown, gesture: number) {
    this.#wanted = this.#accepted = command;
    this.gesture = gesture;
  }

  /** A later command of the same gesture takes its place. */
  replace(command: unknown, wasAccepted: boolean): void {
    this.#wanted = command;
    if (wasAccepted) this.#accepted = command;
  }

  /** If the world declines the latest command, it is given the last one that it accepted. */
  repeat(timeline: Timeline): void {
    const isMade = (command: unknown): boolean => timeline.edit(command, this.gesture).ok;
    if (isMade(this.#wanted)) {
      this.#accepted = this.#wanted;
    } else if (this.#accepted === this.#wanted || !isMade(this.#accepted)) {
      const checked = parseCommand(timeline.kind, this.#accepted);
      if (checked.ok) timeline.world.insistOn?.(checked.value).forEach(isMade);
    }
  }
}
