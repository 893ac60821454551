import { button, element, icon, setAttribute, setText, type ButtonOptions } from '#ui/kit/index.ts';

const MOST_NOTICES = 3;
const SHORTEST_NOTICE_MS = 3000;
const READING_MS_PER_CHARACTER = 55;

/** One error at a time, a few passing notices, and the progress of long work. All are only text. */
export class Messages {
  readonly #alertText = element('p');
  readonly #alert = element(
    'div',
    { class: 'message alert', hidden: true },
    icon('warning'),
    element('div', { role: 'alert' }, this.#alertText),
    button({ label: 'Dismiss', icon: 'close', iconOnly: true, onClick: () => this.clearAlert() }),
  );
  readonly #notices = element('div', { class: 'notices', 'aria-live': 'polite' });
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
    this.#notices,
  );

  /** The notices that are not about the open world. */
  readonly #generalNotices = new WeakSet<Element>();
  #isGathering = false;

  constructor() {
    document.body.append(this.#tray);
  }

  alert(message: string): void {
    this.#comeToFront();
    this.#alert.hidden = false;
    const earlier = this.#isGathering ? this.#alertText.textContent : '';
    if (earlier.split('\n').includes(message)) return;
    this.#alertText.textContent = earlier === '' ? message : `${earlier}\n${message}`;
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
    this.#alert.hidden = true;
    this.#alertText.textContent = '';
  }

  /** Clears the alert, unless it has gone on to say something else. */
  withdraw(message: string): void {
    if (this.#alertText.textContent === message) this.clearAlert();
  }

  /** A notice about the open world. */
  notify(message: string, offer?: ButtonOptions): void {
    this.#addNotice(message, offer);
  }

  /** A notice that stays when another world opens. */
  notifyGenerally(message: string): void {
    this.#generalNotices.add(this.#addNotice(message));
  }

  clearWorldNotices(): void {
    for (const notice of [...this.#notices.children]) {
      if (!this.#generalNotices.has(notice)) notice.remove();
    }
  }

  /** Shows a progress bar for as long as the work takes. The style hides it if that is brief. */
  async during<Value>(label: string, work: () => Promise<Value>): Promise<Value> {
    const isOutermost = this.#progress.hidden;
    this.#progress.hidden = false;
    this.progress(label);
    try {
      return await work();
    } finally {
      if (isOutermost) this.#progress.hidden = true;
    }
  }

  progress(label: string, fraction?: number): void {
    setText(this.#progressLabel, label);
    setAttribute(this.#progressBar, 'value', fraction);
  }

  #addNotice(message: string, offer?: ButtonOptions): HTMLElement {
    this.#comeToFront();
    const notice = element('div', { class: 'message' }, element('p', {}, message));
    if (offer) {
      notice.append(button(offer));
      notice.addEventListener('click', () => notice.remove());
    }
    const others = [...this.#notices.children];
    others.find((other) => other.textContent === notice.textContent)?.remove();
    if (this.#notices.childElementCount >= MOST_NOTICES) others[0].remove();
    this.#notices.append(notice);
    const readingMs = SHORTEST_NOTICE_MS + message.length * READING_MS_PER_CHARACTER;
    setTimeout(() => notice.remove(), offer ? 2 * readingMs : readingMs);
    return notice;
  }

  /** A modal dialog covers and disables everything outside it, so the messages move inside. */
  #comeToFront(): void {
    const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
    if (!dialog || dialog.contains(this.#tray)) return;
    dialog.append(this.#tray);
    dialog.addEventListener('close', () => document.body.append(this.#tray));
  }
}
