import { MAX_KEPT_PER_WORLD } from '#shared/limits.ts';
import type { Entry } from '#ui/autosave/entry.ts';
import { button, element, icon, openDialog, setEnabled } from '#ui/kit/index.ts';
import './recent-dialog.css';

const LONGEST_NAME = 80;
const EMPTY =
  'Nothing yet. A world that you open or edit is kept here when another takes its place.';
const LIMITS =
  `Kept in this browser. Beyond ${MAX_KEPT_PER_WORLD} of a kind, the oldest make room, ` +
  'unless you have renamed them. Save keeps a world for good.';

export interface RecentRow {
  entry: Entry;
  worldTitle: string;
  isOpenElsewhere: boolean;
  isStored: boolean;
}

export interface RecentActions {
  list(): Promise<RecentRow[]>;
  restore(entry: Entry): void;
  rename(entry: Entry, title: string): Promise<void>;
  /** `onReturn` is called if the user takes the deletion back. */
  remove(entry: Entry, onReturn: () => void): Promise<void>;
}

export async function showRecent(actions: RecentActions): Promise<void> {
  const note = element('p', { class: 'muted' });
  const list = element('ul', { class: 'recent-list' });

  async function refresh(): Promise<void> {
    const rows = await actions.list();
    note.textContent = rows.length > 0 ? LIMITS : EMPTY;
    list.replaceChildren(...rows.map(itemFor));
  }

  function itemFor(row: RecentRow, at: number): HTMLElement {
    const { entry } = row;
    const opener = openButton(row, `recent-title-${at}`, () => {
      dialog.close();
      actions.restore(entry);
    });
    const askName = (): void =>
      editName(opener, entry.title, (title) => void change(actions.rename(entry, title), at));
    const remove = (): void =>
      void change(
        actions.remove(entry, () => void refresh()),
        at,
      );
    const tools = [
      button({ label: 'Rename', icon: 'pencil', iconOnly: true, onClick: askName }),
      button({ label: 'Delete', icon: 'trash', iconOnly: true, onClick: remove }),
    ];
    for (const tool of tools) {
      tool.setAttribute('aria-describedby', `recent-title-${at}`);
      setEnabled(tool, !row.isOpenElsewhere);
    }
    return element('li', {}, opener, ...tools);
  }

  /** Shows the outcome, and leaves the keyboard on the row that is then in this place. */
  async function change(work: Promise<void>, at: number): Promise<void> {
    await work.finally(refresh);
    const item = list.children.item(at) ?? list.lastElementChild;
    (item?.querySelector('button') ?? list.parentElement)?.focus();
  }

  await refresh();
  const dialog = openDialog({ title: 'Recent work' }, note, list);
  dialog.classList.add('recent-dialog');
}

function openButton(row: RecentRow, titleId: string, onClick: () => void): HTMLElement {
  const { title, picture, size, tick, byteLength, savedAtMs, edited } = row.entry;
  const time = new Date(savedAtMs).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const facts = [row.worldTitle, size, `tick ${tick.toLocaleString('en')}`].filter(Boolean);
  const badges = [
    edited && 'Edited',
    row.isOpenElsewhere && 'Open in another tab',
    !row.isStored && 'Only in this tab',
  ];
  const made = element(
    'button',
    { type: 'button', class: 'button quiet recent' },
    picture?.startsWith('data:image/')
      ? element('img', { class: 'recent-picture', src: picture, alt: '' })
      : element('span', { class: 'recent-picture' }, icon('image')),
    element(
      'span',
      { class: 'recent-heading' },
      element('strong', { id: titleId }, title),
      ...badges.map((badge) => badge && element('span', { class: 'badge' }, badge)),
    ),
    element('span', { class: 'muted' }, facts.join(' · ')),
    element('span', { class: 'muted' }, `${time} · ${formatBytes(byteLength)}`),
  );
  made.addEventListener('click', onClick);
  return made;
}

/** Puts a field in a row's place. Enter or leaving it takes the name, and Escape drops it. */
function editName(opener: HTMLElement, title: string, onRename: (title: string) => void): void {
  const field = element('input', { type: 'text', maxlength: LONGEST_NAME, 'aria-label': 'Name' });
  field.value = title;
  field.addEventListener('keydown', (event) => {
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    // Escape would close the dialog as well.
    event.preventDefault();
    if (event.key === 'Escape') field.value = title;
    field.blur();
    opener.focus();
  });
  field.addEventListener(
    'blur',
    () => {
      field.replaceWith(opener);
      const name = field.value.trim();
      if (name !== '' && name !== title) onRename(name);
    },
    { once: true },
  );
  opener.replaceWith(field);
  field.focus();
  field.select();
}

function formatBytes(byteLength: number): string {
  if (byteLength < 1e6) return `${Math.max(1, Math.round(byteLength / 1e3))} kB`;
  return `${(byteLength / 1e6).toFixed(1)} MB`;
}
