import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { Frame, WorldTypes } from '#shared/protocol.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import type { ButtonOptions } from '#ui/kit/controls.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { VideoSubject } from './subject.ts';

type FrameFacts<T extends WorldTypes> = Pick<Frame<T>, 'status' | 'readouts'>;

/** Video, in a view's Export menu. The rest of this folder is fetched only when that is chosen. */
export class VideoExport<T extends WorldTypes> {
  readonly menuItem: ButtonOptions = {
    label: say('video.title'),
    icon: 'video',
    onClick: () => void this.#open(),
  };
  readonly #shell: Shell<T>;
  readonly #subjectOf: (readouts: T['readouts']) => VideoSubject<T>;
  #latest: FrameFacts<T> | undefined;
  /** Set while the dialog is open or on its way, and aborted if its world goes. */
  #dialogLifetime: AbortController | undefined;

  constructor(shell: Shell<T>, subjectOf: (readouts: T['readouts']) => VideoSubject<T>) {
    this.#shell = shell;
    this.#subjectOf = subjectOf;
    shell.signal.addEventListener('abort', () => this.#dialogLifetime?.abort());
  }

  /** Call with each new frame. */
  update(frame: FrameFacts<T>): void {
    if (frame.status.worldId !== this.#latest?.status.worldId) this.#dialogLifetime?.abort();
    this.#latest = frame;
  }

  /** The world waits behind the dialog. Afterwards it plays on, unless a person has to steer it. */
  async #open(): Promise<void> {
    if (!this.#latest || this.#dialogLifetime) return;
    const { status, readouts } = this.#latest;
    const subject = this.#subjectOf(readouts);
    const { signal } = (this.#dialogLifetime = new AbortController());
    const hold = this.#shell.pause.hold();
    if (subject.isPlayedByHand) this.#shell.pause.stayPaused();
    try {
      const { showVideoDialog } = await fetchCode(message('video.recorder'), import('./dialog.ts'));
      await showVideoDialog(this.#shell, subject, status, signal);
    } finally {
      this.#dialogLifetime = undefined;
      hold.release();
    }
  }
}
