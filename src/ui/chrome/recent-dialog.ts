import type { Entry } from '#ui/autosave/entry.ts';
import { element, openDialog } from '#ui/kit/index.ts';
import type { ListedWorld } from '#ui/shell/view.ts';

export function showRecent(
  entries: readonly Entry[],
  worlds: readonly ListedWorld[],
  restore: (entry: Entry) => void,
): void {
  const items = entries.map((entry) => {
    const worldTitle = worlds.find(({ name }) => name === entry.world)?.title ?? entry.world;
    const item = element(
      'button',
      { type: 'button', class: 'button recent' },
      element('strong', {}, entry.title),
      entry.edited && element('span', { class: 'badge' }, 'Edited'),
      element('span', { class: 'muted' }, describe(entry, worldTitle)),
    );
    item.addEventListener('click', () => {
      dialog.close();
      restore(entry);
    });
    return item;
  });
  const note =
    items.length > 0
      ? 'Kept in this browser, the oldest making room for the newest. Save keeps a world for good.'
      : 'Nothing yet. A world that you open or edit is kept here when another takes its place.';
  const dialog = openDialog(
    { title: 'Recent work' },
    element('p', { class: 'muted' }, note),
    items.length > 0 && element('div', { class: 'recent-list' }, ...items),
  );
}

function describe({ tick, savedAtMs }: Entry, worldTitle: string): string {
  const time = new Date(savedAtMs).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return `${worldTitle} · tick ${tick.toLocaleString('en')} · ${time}`;
}
