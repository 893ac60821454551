/** The panels for how the world is run and shown. No setting in them changes any result. */
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { REGION_NUMBERS } from '#shared/cells/frame-constants.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { Box } from '#shared/cells/shapes.ts';
import { isRunning } from '#shared/protocol.ts';
import { foldedSection, section } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { prefersReducedMotion, setFullMotion, systemReducesMotion } from '#ui/kit/drawing.ts';
import { selectField, switchField } from '#ui/kit/fields.ts';
import { RENDERER_NAMES } from '../render/picture.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { CellShell, Panel, Viewport } from '../viewport/viewport.ts';
import { rateMeter } from './rate-meter.ts';
import './panels.css';

/** Smaller regions would be a haze over the cells. */
const SMALLEST_BOX_PX = 24;

/** Regions are fetched this far beyond the screen, so that a pan finds them there. */
const FETCH_MARGIN_PX = 150;

/** The choice of spatial index and renderer, and the indexes' rates. */
export function enginePanel(shell: CellShell, viewport: Viewport): Panel {
  const { camera, lens } = viewport;
  let fetchedForVersion = -1;

  const index = selectField({
    label: say('enginePanel.index'),
    choices: INDEX_NAMES.map((value) => ({ value, label: say(`index.${value}`) })),
    value: lens.wanted.index,
    onChange: (value) => lens.change({ index: value }),
  });
  const boxes = switchField({
    label: say('enginePanel.boxes'),
    value: false,
    onChange() {
      fetchedForVersion = -1;
      lens.change({ indexBoxes: null });
    },
  });
  const renderer = selectField({
    label: say('enginePanel.renderer'),
    choices: RENDERER_NAMES.map((value) => ({ value, label: say(`enginePanel.${value}`) })),
    value: viewport.renderer.name,
    onChange: (value) => viewport.useRenderer(value),
  });
  const tooSlow = element('p', { class: 'muted', hidden: true });
  const meter = rateMeter(shell);
  const parts = [index.element, tooSlow, boxes.element, renderer.element];

  return {
    element: foldedSection(say('enginePanel.title'), ...parts, meter.element),
    opened: meter.reset,
    animate({ readouts }) {
      renderer.set(viewport.renderer.name);
      const { slowBruteForceMs } = readouts;
      if (slowBruteForceMs !== null) {
        const warning = message('enginePanel.tooSlow', slowBruteForceMs / 1000);
        setText(tooSlow, sayMessage(warning));
        // The section may be folded, or the panel closed.
        if (tooSlow.hidden) shell.notify(warning);
      }
      setAttribute(tooSlow, 'hidden', slowBruteForceMs === null);
      if (!boxes.control.checked || fetchedForVersion === camera.version) return;
      fetchedForVersion = camera.version;
      const minSize = SMALLEST_BOX_PX / camera.pxPerMetre;
      lens.change({ indexBoxes: { view: camera.view(FETCH_MARGIN_PX), minSize } });
    },
    draw: (sketch, { cells }) => drawRegions(sketch, cells.indexBoxes),
  };
}

/** The deeper a region lies in the tree, the fainter its box. */
function drawRegions(sketch: Sketch, numbers: Float64Array): void {
  const byDepth = new Map<number, Box[]>();
  for (let at = 0; at < numbers.length; at += REGION_NUMBERS) {
    const [minX, minY, maxX, maxY, depth] = numbers.subarray(at, at + REGION_NUMBERS);
    const boxes = byDepth.get(depth) ?? [];
    boxes.push({ minX, minY, maxX, maxY });
    byDepth.set(depth, boxes);
  }
  const deepest = Math.max(1, ...byDepth.keys());
  for (const [depth, boxes] of byDepth) {
    sketch.boxes(boxes, { colour: '#fff', widthPx: 1, opacity: 0.5 - (0.25 * depth) / deepest });
  }
}

/** Says why a running world is shown as stills, with a switch. It is hidden unless the system asks. */
export function motionPanel(shell: CellShell): Panel {
  const toggle = switchField({ label: say('motion.full'), value: false, onChange: setFullMotion });
  const why = note(say('motion.why'));
  const panel = section(say('motion.title'), why, toggle.element);
  let hasRun = false;
  return {
    element: panel,
    animate({ status }) {
      setAttribute(panel, 'hidden', !systemReducesMotion());
      if (!systemReducesMotion()) return;
      toggle.set(!prefersReducedMotion());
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
