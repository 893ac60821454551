import type { CellTypes } from '#shared/cells/types.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import {
  element,
  prefersReducedMotion,
  section,
  setAttribute,
  setFullMotion,
  switchField,
  systemReducesMotion,
} from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';

const WHY =
  'Your system asks for reduced motion (on Windows, “Animation effects” is off), so a running ' +
  'world is shown as stills.';

/** Says why a running world is shown as stills, with a switch. It is hidden unless the system asks. */
export function motionPanel(shell: Shell<CellTypes>): {
  element: HTMLElement;
  update(status: RunStatus): void;
} {
  const fullMotion = switchField({ label: 'Full motion', value: false, onChange: setFullMotion });
  const why = element('p', { class: 'muted' }, WHY);
  const panel = section('Motion', why, fullMotion.element);
  let hasRun = false;
  return {
    element: panel,
    update(status) {
      setAttribute(panel, 'hidden', !systemReducesMotion());
      if (!systemReducesMotion()) return;
      fullMotion.set(!prefersReducedMotion());
      setAttribute(why, 'hidden', !prefersReducedMotion());
      if (hasRun || !isRunning(status) || !prefersReducedMotion()) return;
      hasRun = true;
      // The side panel may be closed, as it is on a phone.
      if (panel.offsetParent !== null) return;
      shell.notify(WHY, { label: 'Show full motion', onClick: () => setFullMotion(true) });
    },
  };
}
