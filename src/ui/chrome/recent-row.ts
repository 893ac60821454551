import { figure } from '#shared/counted.ts';
import type { Entry } from '#ui/autosave/entry.ts';
import { button, element, icon, setAttribute, setEnabled } from '#ui/kit/index.ts';

const LONGEST_NAME = 80;
const TIME = new Intl.DateTimeFormat([], { dateStyle: 'medium', timeStyle: 'short' });

export interface RecentItem {
  entry: Entry;
  worldTitle: string;
  isOpenElsewhere: boolean;
}

/** One piece of work in the list. It is changed in place, so that no click lands on a replaced button. */
export class RecentRow {
  readonly element: HTMLElement;
  entry: Entry;
  readonly #title: HTMLElement;
  readonly #unstoredBadge = badge('Only in this tab');
  readonly #opener: HTMLElement;
  readonly #pencil: HTMLElement;

  constructor(
    { entry, worldTitle, isOpenElsewhere }: RecentItem,
    events: { onOpen: () => void; onRename: (title: string) => void; onDelete: () => void },
  ) {
    const { picture, size, tick, byteLength, savedAtMs } = entry;
    const facts = [worldTitle, size, `tick ${figure(tick)}`].filter(Boolean);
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
        entry.edited && badge('Edited'),
        entry.hasAttachment && badge('Answers'),
        isOpenElsewhere && badge('Open in another tab'),
      ),
      element('span', { class: 'muted' }, facts.join(' · ')),
      element('span', { class: 'muted' }, `${TIME.format(savedAtMs)} · ${formatBytes(byteLength)}`),
    );
    this.#opener.addEventListener('click', events.onOpen);

    const askName = (): void => this.#askName(events.onRename);
    this.#pencil = button({ label: 'Rename', icon: 'pencil', iconOnly: true, onClick: askName });
    const bin = button({
      label: 'Delete',
      icon: 'trash',
      iconOnly: true,
      onClick: events.onDelete,
    });
    for (const tool of [this.#pencil, bin]) {
      tool.setAttribute('aria-describedby', this.#title.id);
      setEnabled(tool, !isOpenElsewhere);
    }
    this.element = element('li', {}, this.#opener, this.#pencil, bin);
  }

  /** Whether the text is in its name, its world, its size or its date. */
  matches(text: string): boolean {
    return this.#opener.textContent.toLowerCase().includes(text.toLowerCase());
  }

  showName(title: string): void {
    this.entry = { ...this.entry, title, isNamed: true };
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
    const field = element('input', { type: 'text', maxlength: LONGEST_NAME, 'aria-label': 'Name' });
    field.value = title;
    field.addEventListener('keydown', (event) => {
      if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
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

export function formatBytes(byteLength: number): string {
  if (byteLength < 1e6) return `${Math.max(1, Math.round(byteLength / 1e3))} kB`;
  return `${(byteLength / 1e6).toFixed(1)} MB`;
}
