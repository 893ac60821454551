import { say } from '#messages/say.ts';
import type { WorldTypes } from '#shared/protocol.ts';
import { menu, type ButtonOptions } from '#ui/kit/controls.ts';
import type { Shell } from './view.ts';

/** A view's Export menu: its own items, and then what every world has. */
export function exportMenu(
  shell: Pick<Shell<WorldTypes>, 'exportWebPage'>,
  items: readonly ButtonOptions[],
): HTMLElement {
  return menu({ label: say('export.menu'), icon: 'export', look: 'quiet' }, [
    ...items,
    { label: say('oneFile.menuItem'), icon: 'page', onClick: () => void shell.exportWebPage() },
  ]);
}
