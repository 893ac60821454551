import { button, element, type ButtonOptions } from '#ui/kit/index.ts';

const MOST_NOTICES = 3;
const SHORTEST_NOTICE_MS = 3000;
const READING_MS_PER_CHARACTER = 55;

interface Notice {
  element: HTMLElement;
  /** It is not about the open world. */
  isGeneral: boolean;
  /** How much longer it is to be on show. */
  leftMs: number;
}

/**
 * Passing messages. They lie in the bar under the world, never on it, where there is room for one: the
 * newest covers the others, whose time stands still meanwhile.
 */
export class Notices {
  readonly element = element('div', { class: 'notices', 'aria-live': 'polite' });
  #notices: Notice[] = [];
  #front: { notice: Notice; sinceMs: number; timer: number } | undefined;

  add(message: string, offer: ButtonOptions | undefined, isGeneral: boolean): void {
    const made = element('div', { class: 'message' }, element('p', {}, message));
    if (offer) made.append(button(offer));
    made.style.setProperty('--length', String(message.length));
    const readingMs = SHORTEST_NOTICE_MS + message.length * READING_MS_PER_CHARACTER;
    const notice = { element: made, isGeneral, leftMs: offer ? 2 * readingMs : readingMs };
    made.addEventListener('click', () => this.#remove(notice));

    const others = this.#notices.filter((other) => other.element.textContent !== made.textContent);
    this.element.append(made);
    this.#keep([...others, notice].slice(-MOST_NOTICES));
  }

  keepOnlyGeneral(): void {
    this.#keep(this.#notices.filter(({ isGeneral }) => isGeneral));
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
