import type { Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { button, element, icon, setAttribute, setText, type ButtonOptions } from '#ui/kit/index.ts';
import { Notices } from './notices.ts';

/** One error at a time, a few passing notices, and the progress of long work. All are only text. */
export class Messages {
  readonly #alertText = element('p');
  readonly #remedy = element('div', { hidden: true });
  readonly #alert = element(
    'div',
    { class: 'message alert', hidden: true },
    icon('warning'),
    element(
      'div',
      { class: 'stack' },
      element('div', { role: 'alert' }, this.#alertText),
      this.#remedy,
    ),
    button({ label: 'Dismiss', icon: 'close', iconOnly: true, onClick: () => this.#dismiss() }),
  );
  readonly #notices = new Notices();
  readonly #progressLabel = element('p');
  readonly #progressBar = element('progress', { 'aria-label': 'Opening' });
  readonly #progress = element(
    'div',
    { class: 'message progress', hidden: true },
    this.#progressLabel,
    this.#progressBar,
  );
  readonly #tray = element(
    'aside',
    { class: 'messages', 'aria-label': 'Messages' },
    this.#alert,
    this.#progress,
    this.#notices.element,
  );

  #isGathering = false;
  /** The errors of the user's last act. */
  #errors: string[] = [];
  #hasUserActedSince = false;
  #lastsWhilePaused = false;
  /** A fault that goes on whatever the user does. Once dismissed, it is not shown again while it lasts. */
  #standing?: { message: string; isDismissed: boolean };

  constructor() {
    document.body.append(this.#tray);
    for (const type of ['pointerdown', 'keydown']) {
      addEventListener(type, () => (this.#hasUserActedSince = true), { capture: true });
    }
  }

  /** `lastsWhilePaused` is for news of a pause, which stepping and editing leave true. */
  alert(given: Message, { lastsWhilePaused = false } = {}): void {
    const message = sayMessage(given);
    this.#lastsWhilePaused = lastsWhilePaused;
    const earlier = this.#isGathering ? this.#errors : [];
    this.#errors = earlier.includes(message) ? earlier : [...earlier, message];
    this.#hasUserActedSince = false;
    this.#showAlert();
  }

  /** Reports a fault for as long as it lasts. Without a message, it has ended. */
  setStandingAlert(message: string | undefined, remedy?: ButtonOptions): void {
    if (message === this.#standing?.message) return;
    this.#remedy.replaceChildren(...(remedy ? [button(remedy)] : []));
    this.#standing = message === undefined ? undefined : { message, isDismissed: false };
    this.#showAlert();
  }

  /** The world has done as it was told. If the user asked for that since an error, the error is past. */
  noteSuccess(isPlaying: boolean): void {
    if (this.#lastsWhilePaused && !isPlaying) return;
    if (this.#hasUserActedSince && this.#errors.length > 0) this.clearAlert();
  }

  /** Starts with no alert, and keeps every error that `work` raises, each once, on its own line. */
  async gather<Value>(work: () => Promise<Value>): Promise<Value> {
    this.clearAlert();
    this.#isGathering = true;
    try {
      return await work();
    } finally {
      this.#isGathering = false;
    }
  }

  clearAlert(): void {
    this.#errors = [];
    this.#showAlert();
  }

  /** Takes back one error, whose cause has gone. */
  withdraw(given: Message): void {
    const message = sayMessage(given);
    this.#errors = this.#errors.filter((error) => error !== message);
    this.#showAlert();
  }

  /** A notice about the open world. */
  notify(message: Message, offer?: ButtonOptions): void {
    this.#comeToFront();
    this.#notices.add(sayMessage(message), offer, false);
  }

  /** A notice that stays when another world opens. */
  notifyGenerally(message: Message): void {
    this.#comeToFront();
    this.#notices.add(sayMessage(message), undefined, true);
  }

  clearWorldNotices(): void {
    this.#notices.keepOnlyGeneral();
  }

  /** Shows a progress bar for as long as the work takes. The style hides it if that is brief. */
  async during<Value>(label: Message, work: () => Promise<Value>): Promise<Value> {
    const isOutermost = this.#progress.hidden;
    this.#progress.hidden = false;
    this.progress(label);
    try {
      return await work();
    } finally {
      if (isOutermost) this.#progress.hidden = true;
    }
  }

  progress(label: Message, fraction?: number): void {
    setText(this.#progressLabel, sayMessage(label));
    setAttribute(this.#progressBar, 'value', fraction);
  }

  #dismiss(): void {
    if (this.#standing) this.#standing.isDismissed = true;
    this.clearAlert();
  }

  #showAlert(): void {
    const standing = this.#standing?.isDismissed === false ? [this.#standing.message] : [];
    const lines = [...this.#errors, ...standing];
    if (lines.length > 0) this.#comeToFront();
    this.#alert.hidden = lines.length === 0;
    this.#remedy.hidden = standing.length === 0 || !this.#remedy.hasChildNodes();
    setText(this.#alertText, lines.join('\n'));
  }

  /** A modal dialog covers and disables everything outside it, so the messages move inside. */
  #comeToFront(): void {
    const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
    if (!dialog || dialog.contains(this.#tray)) return;
    dialog.append(this.#tray);
    dialog.addEventListener('close', () => document.body.append(this.#tray));
  }
}
