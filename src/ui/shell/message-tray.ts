/** Where the page shows messages: one alert, a few passing notices, and the progress of a long task. */
import { isSameMessage, type Label, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import { button, iconButton, relabel, type ButtonOptions } from '#ui/kit/controls.ts';
import { element, icon, setAttribute, setText } from '#ui/kit/dom.ts';

/** What the user can do about a fault. */
interface Remedy {
  label: Label;
  onClick: () => void;
}

export class MessageTray {
  readonly #alertText = element('p');
  readonly #remedy = element('div', { hidden: true });
  readonly #alertLines = element('div', { role: 'alert' }, this.#alertText);
  readonly #dismisser = iconButton('', 'close', () => this.#dismiss());
  readonly #alert = element(
    'div',
    { class: 'message alert', hidden: true },
    icon('warning'),
    element('div', { class: 'stack' }, this.#alertLines, this.#remedy),
    this.#dismisser,
  );
  readonly #notices = new Notices();
  readonly #progressLabel = element('p');
  readonly #progressBar = element('progress');
  readonly #progress = element(
    'div',
    { class: 'message progress', hidden: true },
    this.#progressLabel,
    this.#progressBar,
  );
  readonly #tray = element(
    'aside',
    { class: 'messages' },
    this.#alert,
    this.#progress,
    this.#notices.element,
  );

  #isGathering = false;
  /** The errors of the user's last action. */
  #errors: Message[] = [];
  #hasUserActedSince = false;
  #lastsWhilePaused = false;
  /** A fault that goes on whatever the user does. Once dismissed, it is not shown again while it lasts. */
  #standing?: { fault: Message; remedy?: Remedy; isDismissed: boolean };

  /** From now on, every uncaught error becomes an alert. */
  constructor() {
    this.reword();
    document.body.append(this.#tray);
    for (const type of ['pointerdown', 'keydown']) {
      addEventListener(type, () => (this.#hasUserActedSince = true), { capture: true });
    }
    addEventListener('unhandledrejection', (event) => this.#reportUncaught(event, event.reason));
    addEventListener('error', (event) => {
      // Browsers also send harmless notes this way, such as of a deferred resize.
      if (event.error) this.#reportUncaught(event, event.error);
    });
  }

  /** Puts the tray into the present language. Passing notices go. */
  reword(): void {
    this.#tray.setAttribute('aria-label', say('tray.name'));
    this.#progressBar.setAttribute('aria-label', say('tray.progress'));
    relabel(this.#dismisser, say('tray.dismiss'), 'close');
    this.#notices.keepOnly(() => false);
    this.#showRemedy();
  }

  /** With `lastsWhilePaused`, stepping and editing leave the alert up, and only playing ends it. */
  alert(error: Message, { lastsWhilePaused = false } = {}): void {
    const earlier = this.#isGathering ? this.#errors : [];
    this.#errors = earlier.some((other) => isSameMessage(other, error))
      ? earlier
      : [...earlier, error];
    this.#lastsWhilePaused = lastsWhilePaused;
    this.#hasUserActedSince = false;
    this.#showAlert();
  }

  /** Reports a fault for as long as it lasts. Call with none once it has ended. */
  setStandingAlert(fault: Message | undefined, remedy?: Remedy): void {
    if (isSameMessage(fault, this.#standing?.fault)) return;
    this.#standing = fault === undefined ? undefined : { fault, remedy, isDismissed: false };
    this.#showRemedy();
  }

  /** Call when the world has done as it was told. That ends an alert, if the user has acted since it. */
  noteSuccess(isPlaying: boolean): void {
    if (this.#lastsWhilePaused && !isPlaying) return;
    if (this.#hasUserActedSince && this.#errors.length > 0) this.clearAlert();
  }

  /** Clears the alert, and then shows every error of the action, rather than only its last. */
  async gather<Value>(action: () => Promise<Value>): Promise<Value> {
    this.clearAlert();
    this.#isGathering = true;
    return action().finally(() => (this.#isGathering = false));
  }

  clearAlert(): void {
    this.#errors = [];
    this.#showAlert();
  }

  /** Takes back one error, whose cause has gone. */
  withdraw(error: Message): void {
    this.#errors = this.#errors.filter((other) => !isSameMessage(other, error));
    this.#showAlert();
  }

  /** A notice goes when another world opens, unless it `isGeneral`. */
  notify(news: Message, options: { offer?: ButtonOptions; isGeneral?: boolean } = {}): void {
    this.#comeToFront();
    this.#notices.add(news, options.offer, options.isGeneral ?? false);
  }

  clearWorldNotices(): void {
    this.#notices.keepOnly(({ isGeneral }) => isGeneral);
  }

  /** Shows a progress bar for as long as the task takes. The style sheet hides it if that is brief. */
  async during<Value>(label: Message, task: () => Promise<Value>): Promise<Value> {
    const isOutermost = this.#progress.hidden;
    this.#progress.hidden = false;
    this.progress(label);
    try {
      return await task();
    } finally {
      if (isOutermost) this.#progress.hidden = true;
    }
  }

  progress(label: Message, fraction?: number): void {
    setText(this.#progressLabel, sayMessage(label));
    setAttribute(this.#progressBar, 'value', fraction);
  }

  /** A user's mistake is only an alert. A bug also reaches the console. */
  #reportUncaught(event: Event, error: unknown): void {
    this.alert(reasonOf(error));
    if (!(error instanceof InputError)) return;
    event.preventDefault();
    // An error about a field is over once the field is being corrected.
    if (error.cause instanceof HTMLInputElement) {
      error.cause.addEventListener('input', () => this.withdraw(error.reason), { once: true });
    }
  }

  #dismiss(): void {
    if (this.#standing) this.#standing.isDismissed = true;
    this.clearAlert();
  }

  #showRemedy(): void {
    const remedy = this.#standing?.remedy;
    this.#remedy.replaceChildren(
      ...(remedy ? [button({ ...remedy, label: say(remedy.label) })] : []),
    );
    this.#showAlert();
  }

  #showAlert(): void {
    const standing = this.#standing?.isDismissed === false ? [this.#standing.fault] : [];
    const lines = [...this.#errors, ...standing].map(sayMessage);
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

const MOST_NOTICES = 3;
const SHORTEST_NOTICE_MS = 3000;
const READING_MS_PER_LETTER = 55;

/** A Chinese character takes the room, and the time to read, of about two and a half letters. */
function lengthInLetters(text: string): number {
  return text.length + 1.5 * (text.match(/\p{sc=Han}/gu)?.length ?? 0);
}

interface Notice {
  news: Message;
  element: HTMLElement;
  isGeneral: boolean;
  /** How much longer it is to be on show. */
  leftMs: number;
}

/**
 * Passing messages. They lie in the bar under the world, never on it, where there is room for one: the
 * newest covers the others, whose time stands still meanwhile.
 */
class Notices {
  readonly element = element('div', { class: 'notices', 'aria-live': 'polite' });
  #notices: Notice[] = [];
  #front: { notice: Notice; sinceMs: number; timer: number } | undefined;

  add(news: Message, offer: ButtonOptions | undefined, isGeneral: boolean): void {
    const text = sayMessage(news);
    const made = element('div', { class: 'message' }, element('p', {}, text));
    if (offer) made.append(button(offer));
    const letters = lengthInLetters(text);
    made.style.setProperty('--length', String(letters));
    const readingMs = SHORTEST_NOTICE_MS + letters * READING_MS_PER_LETTER;
    const notice = { news, element: made, isGeneral, leftMs: offer ? 2 * readingMs : readingMs };
    made.addEventListener('click', () => this.#remove(notice));

    const others = this.#notices.filter((other) => !isSameMessage(other.news, news));
    this.element.append(made);
    this.#keep([...others, notice].slice(-MOST_NOTICES));
  }

  keepOnly(isKept: (notice: Notice) => boolean): void {
    this.#keep(this.#notices.filter(isKept));
  }

  #remove(notice: Notice): void {
    this.#keep(this.#notices.filter((other) => other !== notice));
  }

  #keep(kept: Notice[]): void {
    for (const notice of this.#notices) if (!kept.includes(notice)) notice.element.remove();
    this.#notices = kept;

    const nowMs = performance.now();
    if (this.#front) this.#front.notice.leftMs -= nowMs - this.#front.sinceMs;
    clearTimeout(this.#front?.timer);
    const notice = kept.at(-1);
    this.#front = notice && {
      notice,
      sinceMs: nowMs,
      timer: setTimeout(() => this.#remove(notice), notice.leftMs),
    };
  }
}

/**
 * Adds an empty box that the style sheets keep clear of controls: on the stage for alerts and progress,
 * or in the bar under it for notices. The tray outlives a stage and moves into dialogs, so it is not in
 * the box, but reads the box's place from custom properties. `neighbours` may move the box as they resize.
 */
export function reserveArea(
  kind: 'message' | 'notice',
  parent: Element,
  ...neighbours: Element[]
): void {
  const box = parent.appendChild(element('div', { class: `${kind}-area` }));
  const observer = new ResizeObserver(() => {
    if (!box.isConnected) return;
    const place = box.getBoundingClientRect();
    for (const side of ['top', 'left', 'width', 'height'] as const) {
      document.body.style.setProperty(`--${kind}-${side}`, `${place[side]}px`);
    }
  });
  for (const target of [box, parent, ...neighbours]) observer.observe(target);
}
