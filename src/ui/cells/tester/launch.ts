import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import { button } from '#ui/kit/controls.ts';
import type { Shell } from '#ui/shell/view.ts';

/** The judge is large, so it is fetched only now. */
export async function launchTester(shell: Shell<CellTypes>): Promise<void> {
  const { openTester } = await fetchCode(message('tester.title'), import('./dialog.ts'));
  await openTester(shell);
}

export function testerButton(shell: Shell<CellTypes>, look?: 'quiet'): HTMLElement {
  const onClick = (): void => void launchTester(shell);
  return button({ label: say('tester.title'), icon: 'checklist', look, onClick });
}
