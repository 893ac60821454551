import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { isRunning } from '#shared/protocol.ts';
import { section } from '#ui/kit/controls.ts';
import { note, setAttribute } from '#ui/kit/dom.ts';
import { prefersReducedMotion, setFullMotion, systemReducesMotion } from '#ui/kit/drawing.ts';
import { switchField } from '#ui/kit/fields.ts';
import type { CellShell, Panel } from '../viewport/viewport.ts';

/** Says why a running world is shown as stills, with a switch. It is hidden unless the system asks. */
export function motionPanel(shell: CellShell): Panel {
  const fullMotion = switchField({
    label: say('motion.full'),
    value: false,
    onChange: setFullMotion,
  });
  const why = note(say('motion.why'));
  const panel = section(say('motion.title'), why, fullMotion.element);
  let hasRun = false;
  return {
    element: panel,
    animate({ status }) {
      setAttribute(panel, 'hidden', !systemReducesMotion());
      if (!systemReducesMotion()) return;
      fullMotion.set(!prefersReducedMotion());
      setAttribute(why, 'hidden', !prefersReducedMotion());
      if (hasRun || !isRunning(status) || !prefersReducedMotion()) return;
      hasRun = true;
      // The side panel may be closed, as it is on a phone.
      if (panel.offsetParent !== null) return;
      shell.notify(message('motion.why'), {
        label: say('motion.showFull'),
        onClick: () => setFullMotion(true),
      });
    },
  };
}
