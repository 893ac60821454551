/** The dialog Recent work: the user's stored worlds, to open, rename or delete. */
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import type { Frame } from '#shared/protocol.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import { entryFor, holdsUserInput, type Entry, type Preview } from '#ui/autosave/entry.ts';
import { lockedIds } from '#ui/autosave/tab-locks.ts';
import { button, openDialog, segmented } from '#ui/kit/controls.ts';
import { element, note } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import type { Navigation } from '#ui/opening/navigation.ts';
import type { MountedView, WorldOpener } from '#ui/opening/world-opener.ts';
import { titleOf } from '#ui/shell/view.ts';
import { RecentRow } from './recent-row.ts';

/** A shorter list is taken in at a glance. */
const FEWEST_TO_SEARCH = 6;

type Order = 'savedAtMs' | 'byteLength';
type PutBack = () => Promise<void>;

export async function showRecentWork(
  autosave: Autosave,
  opener: WorldOpener,
  navigation: Navigation,
): Promise<void> {
  const [entries, locked] = await Promise.all([autosave.store.listWithPreviews(), lockedIds()]);
  const dialog = new RecentDialog(autosave, navigation);
  for (const entry of entries) {
    if (!holdsUserInput(entry) || entry.id === opener.current?.work.id) continue;
    dialog.addRow(entry, titleOf(opener.worlds, entry.world), locked.includes(entry.id));
  }
  dialog.open();
}

class RecentDialog {
  readonly #autosave: Autosave;
  readonly #navigation: Navigation;
  readonly #rows = new Set<RecentRow>();
  /** The last of them is the one that Put it back brings back. */
  readonly #deleted: { row: RecentRow; putBack: PutBack | undefined }[] = [];
  #order: Order;
  #lastChange: Promise<unknown> = Promise.resolve();

  #dialog?: HTMLDialogElement;
  readonly #list = element('ul', { class: 'recent-list' });
  readonly #search = element('input', {
    type: 'text',
    role: 'searchbox',
    placeholder: say('recent.search'),
    'aria-label': say('recent.search'),
  });
  readonly #news = element('p', { 'aria-live': 'polite' });
  readonly #total = element('p', { class: 'muted', 'aria-live': 'polite' });
  readonly #putBack = button({
    label: say('recent.putBack'),
    once: true,
    onClick: () => this.#change(() => this.#takeBackDeletion()),
  });

  constructor(autosave: Autosave, navigation: Navigation) {
    this.#autosave = autosave;
    this.#navigation = navigation;
    this.#order = autosave.store.isFull ? 'byteLength' : 'savedAtMs';
    this.#search.addEventListener('input', () => {
      for (const gap of this.#list.querySelectorAll('.is-deleted')) gap.remove();
      this.#update();
    });
  }

  addRow(listed: Entry, worldTitle: string, isOpenElsewhere: boolean): void {
    const row: RecentRow = new RecentRow(listed, worldTitle, isOpenElsewhere, {
      onOpen: () => {
        this.#dialog?.close();
        this.#change(() => void this.#navigation.restore(row.entry));
      },
      onRename: (title) => {
        const { entry } = row;
        row.showName(title);
        this.#change(
          () => requireClosed(entry).then(() => this.#autosave.store.rename(entry.id, title)),
          () => row.showName(entry.title),
        );
      },
      onDelete: () => this.#delete(row),
    });
    this.#rows.add(row);
  }

  open(): void {
    const { size } = this.#rows;
    this.#sort(this.#order);
    this.#update();
    this.#dialog = openDialog(
      { title: message('recent.title') },
      note(say(size > 0 ? 'recent.intro' : 'recent.empty')),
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
      label: say('recent.order'),
      choices: [
        { label: say('recent.newest'), value: 'savedAtMs' },
        { label: say('recent.largest'), value: 'byteLength' },
      ],
      value: this.#order,
      onChange: (value) => this.#sort(value),
    });
    return element('div', { class: 'recent-finder' }, this.#search, order.element);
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
        this.#deleted.push({ row, putBack: await remove(this.#autosave, row.entry) });
        void this.#autosave.catchUp().finally(() => this.#update());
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
    const { store } = this.#autosave;
    const wanted = this.#search.value.trim();
    const rows = [...this.#rows];
    for (const row of rows) {
      row.showStored(!store.isRefused(row.entry.id));
      row.element.hidden = !row.matches(wanted);
    }
    const found = rows.filter((row) => !row.element.hidden);
    const byteLength = found.reduce((sum, { entry }) => sum + entry.byteLength, 0);
    const last = this.#deleted.at(-1);
    this.#total.textContent = store.isFull
      ? say(last ? 'recent.stillFull' : 'recent.full')
      : say('recent.total', found.length, rows.length, byteLength);
    this.#total.classList.toggle('is-full', store.isFull);
    this.#news.textContent = last ? say('recent.deleted', last.row.entry.title) : '';
    this.#putBack.hidden = !last?.putBack;
  }
}

/** Resolves to the way to put it back, unless it could not be read. */
async function remove(autosave: Autosave, entry: Entry): Promise<PutBack | undefined> {
  const { store } = autosave;
  await requireClosed(entry);
  const journal = await store.read(entry).catch(() => undefined);
  const attachment = await store.readAttachment(entry.id).catch(() => undefined);
  await store.remove(entry.id);
  if (!journal) return undefined;
  return async () => {
    const { version, changeCount } = entryFor(entry, journal);
    // If this fails, the work is held in memory, and its row says so.
    await store.write({ ...entry, version, changeCount }, journal).catch(() => undefined);
    if (attachment) await autosave.saveAttachment(entry.id, attachment);
  };
}

/** The tab that has it open would write over any change. */
async function requireClosed({ id, title }: Entry): Promise<void> {
  if ((await lockedIds()).includes(id))
    throw new InputError(message('recent.openElsewhere', title));
}

/** Twice the size at which Recent work shows it. */
const PICTURE = { width: 192, height: 120 };

/** What Recent work will show of the world on screen. */
export function previewOf({ kind, view, areas }: MountedView, frame: Frame): Preview {
  const canvas = view.freshCanvas?.() ?? areas.stage.querySelector('canvas');
  return {
    size: sayMessage(kind.sizeOf(frame.readouts)),
    picture: canvas ? shrink(canvas) : undefined,
  };
}

/** The middle of the canvas, as much as fills the picture. */
function shrink(canvas: HTMLCanvasElement): string | undefined {
  const picture = element('canvas', PICTURE);
  const context = picture.getContext('2d', { willReadFrequently: true });
  if (!context || canvas.width === 0 || canvas.height === 0) return undefined;
  const scale = Math.max(PICTURE.width / canvas.width, PICTURE.height / canvas.height);
  const [width, height] = [scale * canvas.width, scale * canvas.height];
  context.fillStyle = token('stage');
  context.fillRect(0, 0, PICTURE.width, PICTURE.height);
  context.imageSmoothingQuality = 'medium';
  const [left, top] = [(PICTURE.width - width) / 2, (PICTURE.height - height) / 2];
  context.drawImage(canvas, left, top, width, height);
  // Small cells on a dark floor average out to nearly black, so brighten the picture.
  context.globalCompositeOperation = 'screen';
  context.drawImage(picture, 0, 0);
  return picture.toDataURL('image/jpeg', 0.8);
}
