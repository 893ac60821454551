import { countedInFigures, figure } from '#shared/counted.ts';
import type { Entry } from '#ui/autosave/entry.ts';
import { button, element, openDialog, segmented } from '#ui/kit/index.ts';
import './recent-dialog.css';
import { RecentRow, formatBytes, type RecentItem } from './recent-row.ts';

const EMPTY =
  'Nothing yet. A world that you open or edit is kept here when another takes its place.';
const KEPT = 'Kept in this browser until you delete them. Save keeps a world as a file.';
const FULL = 'Storage is full. Delete worlds to make room.';
const STILL_FULL = 'Storage is still full.';

/** A shorter list is taken in at a glance. */
const FEWEST_TO_SEARCH = 6;

type Order = 'savedAtMs' | 'byteLength';
type PutBack = () => Promise<void>;

export interface RecentActions {
  isFull(): boolean;
  isStored(entry: Entry): boolean;
  restore(entry: Entry): void;
  rename(entry: Entry, title: string): Promise<void>;
  /** Resolves to the way to take the deletion back, if there is one. */
  remove(entry: Entry): Promise<PutBack | undefined>;
  useFreedRoom(): Promise<void>;
}

export function showRecent(items: readonly RecentItem[], actions: RecentActions): void {
  new RecentDialog(items, actions).open();
}

class RecentDialog {
  readonly #actions: RecentActions;
  readonly #rows: Set<RecentRow>;
  /** The last of them is the one on offer. */
  readonly #deleted: { row: RecentRow; putBack: PutBack | undefined }[] = [];
  #order: Order;
  #lastChange: Promise<unknown> = Promise.resolve();

  #dialog?: HTMLDialogElement;
  readonly #list = element('ul', { class: 'recent-list' });
  readonly #search = element('input', {
    type: 'text',
    role: 'searchbox',
    placeholder: 'Search',
    'aria-label': 'Search',
  });
  readonly #news = element('p', { 'aria-live': 'polite' });
  readonly #total = element('p', { class: 'muted', 'aria-live': 'polite' });
  readonly #putBack = button({
    label: 'Put it back',
    once: true,
    onClick: () => this.#change(() => this.#takeBackDeletion()),
  });

  constructor(items: readonly RecentItem[], actions: RecentActions) {
    this.#actions = actions;
    this.#rows = new Set(items.map((item) => this.#rowFor(item)));
    this.#order = actions.isFull() ? 'byteLength' : 'savedAtMs';
    this.#search.addEventListener('input', () => {
      for (const gap of this.#list.querySelectorAll('.is-deleted')) gap.remove();
      this.#update();
    });
  }

  open(): void {
    const { size } = this.#rows;
    this.#sort(this.#order);
    this.#update();
    this.#dialog = openDialog(
      { title: 'Recent work' },
      element('p', { class: 'muted' }, size > 0 ? KEPT : EMPTY),
      size >= FEWEST_TO_SEARCH && this.#finder(),
      this.#list,
    );
    this.#dialog.classList.add('recent-dialog');
    const lines = element('div', {}, this.#news, this.#total);
    if (size > 0)
      this.#dialog.append(element('div', { class: 'recent-foot' }, lines, this.#putBack));
  }

  #finder(): HTMLElement {
    const order = segmented<Order>({
      label: 'Order',
      choices: [
        { label: 'Newest', value: 'savedAtMs' },
        { label: 'Largest', value: 'byteLength' },
      ],
      value: this.#order,
      onChange: (value) => this.#sort(value),
    });
    return element('div', { class: 'recent-finder' }, this.#search, order.element);
  }

  #rowFor(item: RecentItem): RecentRow {
    const row: RecentRow = new RecentRow(item, {
      onOpen: () => {
        this.#dialog?.close();
        this.#change(() => this.#actions.restore(row.entry));
      },
      onRename: (title) => {
        const { entry } = row;
        row.showName(title);
        this.#change(
          () => this.#actions.rename(entry, title),
          () => row.showName(entry.title),
        );
      },
      onDelete: () => this.#delete(row),
    });
    return row;
  }

  /** Changes are made in order. `undo` takes back what was shown of one that fails. */
  #change(make: () => Promise<void> | void, undo?: () => void): void {
    const made = this.#lastChange.then(make);
    this.#lastChange = made.catch(() => undo?.());
    // A failure goes on to the page's alert.
    void made.finally(() => this.#update());
  }

  #delete(row: RecentRow): void {
    const shown = this.#sorted().filter((one) => !one.element.hidden);
    const at = shown.indexOf(row);
    const neighbour = shown.at(at + 1) ?? (at > 0 ? shown[at - 1] : undefined);
    (neighbour ?? this.#list.parentElement)?.focus();
    this.#rows.delete(row);
    row.showDeleted(true);
    this.#change(
      async () => {
        this.#deleted.push({ row, putBack: await this.#actions.remove(row.entry) });
        void this.#actions.useFreedRoom().finally(() => this.#update());
      },
      () => this.#bringBack(row),
    );
  }

  async #takeBackDeletion(): Promise<void> {
    const last = this.#deleted.pop();
    if (!last?.putBack) return;
    await last.putBack();
    this.#bringBack(last.row);
    if (this.#putBack.hidden) last.row.focus();
  }

  #bringBack(row: RecentRow): void {
    this.#rows.add(row);
    row.showDeleted(false);
    if (!row.element.isConnected) this.#sort(this.#order);
    this.#update();
  }

  #sorted(): RecentRow[] {
    return [...this.#rows].sort((a, b) => b.entry[this.#order] - a.entry[this.#order]);
  }

  #sort(order: Order): void {
    this.#order = order;
    this.#list.replaceChildren(...this.#sorted().map((row) => row.element));
  }

  #update(): void {
    const wanted = this.#search.value.trim();
    const rows = [...this.#rows];
    for (const row of rows) {
      row.showStored(this.#actions.isStored(row.entry));
      row.element.hidden = !row.matches(wanted);
    }
    const found = rows.filter((row) => !row.element.hidden);
    const isFull = this.#actions.isFull();
    const last = this.#deleted.at(-1);
    const full = last ? STILL_FULL : FULL;
    this.#total.textContent = isFull ? full : describeTotal(found, rows.length);
    this.#total.classList.toggle('is-full', isFull);
    this.#news.textContent = last ? `Deleted “${last.row.entry.title}”.` : '';
    this.#putBack.hidden = !last?.putBack;
  }
}

function describeTotal(found: readonly RecentRow[], count: number): string {
  const all = countedInFigures(count, 'world');
  const worlds = found.length < count ? `${figure(found.length)} of ${all}` : all;
  const byteLength = found.reduce((sum, { entry }) => sum + entry.byteLength, 0);
  return found.length > 0 ? `${worlds}, ${formatBytes(byteLength)}` : worlds;
}
