import type { LogChange, RunStatus } from '#shared/protocol.ts';
import type { Messages } from '#ui/chrome/messages.ts';

/** Tells of moves through time that the picture alone would not explain, and ends stale alerts. */
export class TimeMessages {
  readonly #messages: Messages;
  #status: RunStatus | undefined;
  #arrival: { goalTick: number | undefined; notice?: string } | undefined;
  #tickBeforeUndo = 0;

  constructor(messages: Messages) {
    this.#messages = messages;
  }

  /** Call as a world opens, with the tick that it must run to before it shows its last change. */
  expectArrival(goalTick: number | undefined): void {
    this.#arrival = { goalTick };
  }

  notifyOnArrival(notice: string): void {
    if (this.#arrival) this.#arrival.notice = notice;
  }

  /** Call as Undo or Redo is pressed, since the frame after it may come before its change does. */
  expectUndo(fromTick: number): void {
    this.#tickBeforeUndo = fromTick;
  }

  noteChange({ type, tick, lastTick }: LogChange): void {
    this.#messages.noteSuccess(this.#status?.playing ?? false);
    if (type === 'edit' && lastTick > tick) {
      this.#messages.notify('The later ticks were set aside. Undo brings them back.');
    } else if (type !== 'edit' && tick !== this.#tickBeforeUndo) {
      const action = type === 'undo' ? 'Undo' : 'Redo';
      const way = tick < this.#tickBeforeUndo ? 'back' : 'forward';
      this.#messages.notify(
        `${action} went ${way} to tick ${tick.toLocaleString('en')}, where that edit was made.`,
      );
    }
  }

  noteFrame(status: RunStatus): void {
    if (this.#status && wasSentOn(this.#status, status)) this.#messages.noteSuccess(status.playing);
    this.#status = status;
    if (!this.#arrival || status.seeking) return;
    const { goalTick = 0, notice } = this.#arrival;
    this.#arrival = undefined;
    if (status.tick < goalTick) {
      const tick = goalTick.toLocaleString('en');
      this.#messages.notify(`Stopped before your last edit. Go to tick ${tick} to see it.`);
    } else if (notice) {
      this.#messages.notify(notice);
    }
  }
}

/** Whether the world was started, stepped or sent to a tick. A pause may be only to read an alert. */
function wasSentOn(before: RunStatus, now: RunStatus): boolean {
  if (before.worldId !== now.worldId) return false;
  const hasLeftRest = !before.playing && (now.playing || now.tick !== before.tick);
  return hasLeftRest || now.epoch !== before.epoch;
}
