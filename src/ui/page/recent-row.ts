import { say } from '#messages/say.ts';
import { inPresentWords, renamed, type Entry } from '#ui/autosave/entry.ts';
import { iconButton, setEnabled } from '#ui/kit/controls.ts';
import { element, icon, setAttribute } from '#ui/kit/dom.ts';
import { pageLocale } from '#ui/shell/language.ts';

const LONGEST_NAME = 80;
const TIME = { dateStyle: 'medium', timeStyle: 'short' } as const;

/** One piece of work in the list. It is changed in place, so that no click lands on a replaced button. */
export class RecentRow {
  readonly element: HTMLElement;
  entry: Entry;
  readonly #title: HTMLElement;
  readonly #unstoredBadge = badge(say('recent.onlyInTab'));
  readonly #opener: HTMLElement;
  readonly #pencil: HTMLElement;

  constructor(
    entry: Entry,
    worldTitle: string,
    isOpenElsewhere: boolean,
    events: { onOpen: () => void; onRename: (title: string) => void; onDelete: () => void },
  ) {
    const { picture, sizeMessage, tick, byteLength, savedAtMs } = entry;
    const size = inPresentWords(sizeMessage, entry.size ?? '');
    const facts = [worldTitle, size, say('recent.tick', tick)].filter(Boolean);
    this.entry = entry;
    this.#title = element('strong', { id: `recent-title-${entry.id}` }, entry.title);
    this.#opener = element(
      'button',
      { type: 'button', class: 'button quiet recent' },
      picture?.startsWith('data:image/')
        ? element('img', { class: 'recent-picture', loading: 'lazy', src: picture, alt: '' })
        : element('span', { class: 'recent-picture' }, icon('image')),
      element(
        'span',
        { class: 'recent-heading' },
        this.#title,
        entry.edited && badge(say('recent.edited')),
        entry.hasAttachment && badge(say('recent.answers')),
        isOpenElsewhere && badge(say('recent.inAnotherTab')),
      ),
      element('span', { class: 'muted' }, facts.join(' · ')),
      element(
        'span',
        { class: 'muted' },
        `${new Date(savedAtMs).toLocaleString(pageLocale(), TIME)} · ${say('recent.bytes', byteLength)}`,
      ),
    );
    this.#opener.addEventListener('click', events.onOpen);

    this.#pencil = iconButton(say('recent.rename'), 'pencil', () => this.#askName(events.onRename));
    const bin = iconButton(say('recent.delete'), 'trash', events.onDelete);
    for (const tool of [this.#pencil, bin]) {
      tool.setAttribute('aria-describedby', this.#title.id);
      setEnabled(tool, !isOpenElsewhere);
    }
    this.element = element(
      'li',
      { 'data-deleted': say('recent.deletedRow') },
      this.#opener,
      this.#pencil,
      bin,
    );
  }

  /** Whether the text is in its name, its world, its size or its date. */
  matches(text: string): boolean {
    return this.#opener.textContent.toLowerCase().includes(text.toLowerCase());
  }

  showName(title: string): void {
    this.entry = renamed(this.entry, title);
    this.#title.textContent = title;
  }

  showStored(isStored: boolean): void {
    if (isStored) this.#unstoredBadge.remove();
    else this.#title.parentElement?.append(this.#unstoredBadge);
  }

  /** A deleted row keeps its place. Otherwise the next would slide under a double click. */
  showDeleted(isDeleted: boolean): void {
    this.element.classList.toggle('is-deleted', isDeleted);
    setAttribute(this.element, 'aria-hidden', isDeleted && 'true');
  }

  focus(): void {
    this.#opener.focus({ preventScroll: true });
  }

  /** Puts a field in the row's place. Enter or leaving it takes the name, and Escape drops it. */
  #askName(onRename: (title: string) => void): void {
    const { title } = this.entry;
    const field = element('input', {
      type: 'text',
      maxlength: LONGEST_NAME,
      'aria-label': say('recent.name'),
    });
    field.value = title;
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return;
      // Escape would close the dialog as well.
      event.preventDefault();
      if (event.key === 'Escape') field.value = title;
      this.#pencil.focus();
    });
    field.addEventListener(
      'blur',
      () => {
        field.replaceWith(this.#opener);
        const name = field.value.trim();
        if (name !== '' && name !== title) onRename(name);
      },
      { once: true },
    );
    this.#opener.replaceWith(field);
    field.focus();
    field.select();
  }
}

function badge(text: string): HTMLElement {
  return element('span', { class: 'badge' }, text);
}
