import { sayMessage } from '#messages/say.ts';
import { element, openDialog } from '#ui/kit/index.ts';
import type { KeyBinding } from '#ui/shell/view.ts';

const KEY_CAPS: Record<string, string | undefined> = {
  ' ': 'Space',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

/** Lists a view's keys, and those of the shell's that the view has not taken. */
export function showKeyList(
  worldTitle: string,
  viewKeys: readonly KeyBinding[],
  shellKeys: readonly KeyBinding[],
): void {
  const taken = viewKeys.flatMap((binding) => (binding.when ? [] : binding.keys));
  const left = shellKeys.filter((binding) => !binding.keys.every((key) => taken.includes(key)));
  openDialog(
    { title: 'Keys', wide: true },
    element(
      'div',
      { class: 'key-groups' },
      viewKeys.length > 0 && keyGroup(worldTitle, viewKeys),
      keyGroup('Every world', left),
    ),
    element(
      'p',
      { class: 'muted' },
      'This page includes open-source libraries: ',
      element('a', { href: './third-party-notices.txt', target: '_blank' }, 'their notices'),
      '.',
    ),
  );
}

function keyGroup(title: string, bindings: readonly KeyBinding[]): HTMLElement {
  const rows = bindings.flatMap(({ keys, description }) => [
    element('dt', {}, sayMessage(description)),
    element('dd', {}, ...keys.map((key) => element('kbd', {}, keyCap(key)))),
  ]);
  return element('div', { class: 'stack' }, element('h3', {}, title), element('dl', {}, ...rows));
}

function keyCap(name: string): string {
  const key = name.replace(/^(Ctrl\+)?(Shift\+)?/, '');
  const modifiers = name.slice(0, name.length - key.length).replaceAll('+', ' ');
  return modifiers + (KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}
