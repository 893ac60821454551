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
  const { store } = autosave;
  const [entries, locked] = await Promise.all([store.listWithPreviews(), lockedIds()]);
  const listed = entries.filter((one) => holdsUserInput(one) && one.id !== opener.current?.work.id);
  const rows = new Set(listed.map(rowFor));
  /** Deleted rows, oldest first. "Put it back" restores the last. */
  const deleted: { row: RecentRow; putBack: PutBack | undefined }[] = [];
  let order: Order = store.isFull ? 'byteLength' : 'savedAtMs';
  let lastChange: Promise<unknown> = Promise.resolve();

  const list = element('ul', { class: 'recent-list' });
  const search = element('input', {
    type: 'text',
    role: 'searchbox',
    placeholder: say('recent.search'),
    'aria-label': say('recent.search'),
  });
  search.addEventListener('input', () => {
    for (const gap of list.querySelectorAll('.is-deleted')) gap.remove();
    update();
  });
  const orders = segmented<Order>({
    label: say('recent.order'),
    choices: [
      { label: say('recent.newest'), value: 'savedAtMs' },
      { label: say('recent.largest'), value: 'byteLength' },
    ],
    value: order,
    onChange: sortBy,
  });
  const finder = element('div', { class: 'recent-finder' }, search, orders.element);
  const news = element('p', { 'aria-live': 'polite' });
  const total = element('p', { class: 'muted', 'aria-live': 'polite' });
  const putBack = button({
    label: say('recent.putBack'),
    once: true,
    onClick: () => change(takeBackDeletion),
  });
  const foot = element('div', { class: 'recent-foot' }, element('div', {}, news, total), putBack);

  sortBy(order);
  update();
  const dialog = openDialog(
    { title: message('recent.title') },
    note(say(rows.size > 0 ? 'recent.intro' : 'recent.empty')),
    rows.size >= FEWEST_TO_SEARCH && finder,
    list,
  );
  dialog.classList.add('recent-dialog');
  if (rows.size > 0) dialog.append(foot);

  function rowFor(entry: Entry): RecentRow {
    const worldTitle = titleOf(opener.worlds, entry.world);
    const row: RecentRow = new RecentRow(entry, worldTitle, locked.includes(entry.id), {
      onOpen() {
        dialog.close();
        change(() => void navigation.restore(row.entry));
      },
      onRename(title) {
        const before = row.entry;
        row.showName(title);
        change(
          () => requireClosed(before).then(() => store.rename(entry.id, title)),
          () => row.showName(before.title),
        );
      },
      onDelete: () => deleteRow(row),
    });
    return row;
  }

  /** Changes are made in order. `undo` takes back what was shown of one that fails. */
  function change(make: () => Promise<void> | void, undo?: () => void): void {
    const made = lastChange.then(make);
    lastChange = made.catch(() => undo?.());
    // A failure goes on to the page's alert.
    void made.finally(update);
  }

  function deleteRow(row: RecentRow): void {
    const shown = sorted().filter((one) => !one.element.hidden);
    const at = shown.indexOf(row);
    const neighbour = shown.at(at + 1) ?? (at > 0 ? shown[at - 1] : undefined);
    (neighbour ?? list.parentElement)?.focus();
    rows.delete(row);
    row.showDeleted(true);
    change(
      async () => {
        deleted.push({ row, putBack: await remove(autosave, row.entry) });
        void autosave.catchUp().finally(update);
      },
      () => bringBack(row),
    );
  }

  async function takeBackDeletion(): Promise<void> {
    const last = deleted.pop();
    if (!last?.putBack) return;
    await last.putBack();
    bringBack(last.row);
    if (putBack.hidden) last.row.focus();
  }

  function bringBack(row: RecentRow): void {
    rows.add(row);
    row.showDeleted(false);
    if (!row.element.isConnected) sortBy(order);
    update();
  }

  function sorted(): RecentRow[] {
    return [...rows].sort((a, b) => b.entry[order] - a.entry[order]);
  }

  function sortBy(chosen: Order): void {
    order = chosen;
    list.replaceChildren(...sorted().map((row) => row.element));
  }

  function update(): void {
    for (const row of rows) {
      row.showStored(!store.isRefused(row.entry.id));
      row.element.hidden = !row.matches(search.value.trim());
    }
    const found = [...rows].filter((row) => !row.element.hidden);
    const byteLength = found.reduce((sum, { entry }) => sum + entry.byteLength, 0);
    const last = deleted.at(-1);
    total.textContent = store.isFull
      ? say(last ? 'recent.stillFull' : 'recent.full')
      : say('recent.total', found.length, rows.size, byteLength);
    total.classList.toggle('is-full', store.isFull);
    news.textContent = last ? say('recent.deleted', last.row.entry.title) : '';
    putBack.hidden = !last?.putBack;
  }
}

/** Deletes stored work. Resolves to a function that stores it again, unless it could not be read. */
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

/** Refuses work that is open in a tab, which would write over a new name or a deletion. */
async function requireClosed({ id, title }: Entry): Promise<void> {
  if ((await lockedIds()).includes(id))
    throw new InputError(message('recent.openElsewhere', title));
}

/** Twice the size at which Recent work shows it. */
const PICTURE = { width: 192, height: 120 };

/** What Recent work will show of the world on screen. */
export function previewOf({ kind, view, areas }: MountedView, frame: Frame): Preview {
  const canvas = view.freshCanvas?.() ?? areas.stage.querySelector('canvas');
  const sizeMessage = kind.sizeOf(frame.readouts);
  return {
    size: sayMessage(sizeMessage),
    sizeMessage,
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
