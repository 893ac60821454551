import { message, type Message } from '#messages/message.ts';
import type { LogChange, RunStatus } from '#shared/protocol.ts';
import type { MessageTray } from '#ui/shell/message-tray.ts';

/** Tells of moves through time that the picture alone would not explain, and ends stale alerts. */
export class TimeNotices {
  readonly #tray: MessageTray;
  #status: RunStatus | undefined;
  #arrival: { goalTick: number | undefined; notice?: Message } | undefined;
  #tickBeforeUndo = 0;

  constructor(tray: MessageTray) {
    this.#tray = tray;
  }

  /** Call as a world opens, with the tick that it must run to before it shows its last change. */
  expectArrival(goalTick: number | undefined): void {
    this.#arrival = { goalTick };
  }

  /** Shows a notice once the world that has just opened has run to its last change. */
  notifyOnArrival(notice: Message): void {
    if (this.#arrival) this.#arrival.notice = notice;
  }

  /** Call as Undo or Redo is pressed, since the frame after it may come before its change does. */
  expectUndo(fromTick: number): void {
    this.#tickBeforeUndo = fromTick;
  }

  noteChange({ type, tick, lastTick }: LogChange): void {
    this.#tray.noteSuccess(this.#status?.playing ?? false);
    if (type === 'edit' && lastTick > tick) {
      this.#tray.notify(message('time.laterTicksSetAside'));
    } else if (type !== 'edit' && tick !== this.#tickBeforeUndo) {
      this.#tray.notify(message('time.wentToEdit', type, tick, tick < this.#tickBeforeUndo));
    }
  }

  noteFrame(status: RunStatus): void {
    if (this.#status && wasMovedOn(this.#status, status)) this.#tray.noteSuccess(status.playing);
    this.#status = status;
    if (!this.#arrival || status.seeking) return;
    const { goalTick = 0, notice } = this.#arrival;
    this.#arrival = undefined;
    if (status.tick < goalTick) {
      this.#tray.notify(message('time.stoppedBeforeEdit', goalTick));
    } else if (notice) {
      this.#tray.notify(notice);
    }
  }
}

/** Whether the user played, stepped or went to a tick. Pausing does not count: it may be to read an alert. */
function wasMovedOn(before: RunStatus, now: RunStatus): boolean {
  if (before.worldId !== now.worldId) return false;
  const hasLeftRest = !before.playing && (now.playing || now.tick !== before.tick);
  return hasLeftRest || now.epoch !== before.epoch;
}
