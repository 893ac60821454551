import { INDEX_LABELS } from '#shared/cells/index-labels.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { Box } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import {
  element,
  foldedSection,
  selectField,
  setAttribute,
  setText,
  switchField,
} from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Lens } from '../lens.ts';
import { RateMeter } from '../rates/rate-meter.ts';
import { RENDERER_NAMES } from '../render/look.ts';
import type { Sketch } from '../sketch.ts';
import type { Shown, Viewport } from '../viewport.ts';

const RENDERER_LABELS = { webgl: 'WebGL', cpu: 'CPU' };

/** Smaller regions would be a haze over the cells. */
const SMALLEST_BOX_PX = 24;

/** Regions are fetched this far beyond the screen, so that a pan finds them there. */
const FETCH_MARGIN_PX = 150;

export interface DisplayPanel {
  element: HTMLElement;
  /** Call as another world opens. */
  reset(): void;
  update(shown: Shown): void;
  draw(sketch: Sketch, shown: Shown): void;
}

/** The choice of spatial index and renderer, neither of which changes any result, and the indexes' rates. */
export function displayPanel(
  shell: Shell<CellTypes>,
  viewport: Viewport,
  lens: Lens,
): DisplayPanel {
  const { camera } = viewport;
  let fetchedForVersion = -1;

  const index = selectField({
    label: 'Index',
    choices: INDEX_NAMES.map((value) => ({ value, label: INDEX_LABELS[value] })),
    value: lens.wanted.index,
    onChange: (value) => lens.change({ index: value }),
  });
  const boxes = switchField({
    label: 'Show its boxes',
    value: false,
    onChange() {
      fetchedForVersion = -1;
      lens.change({ indexBoxes: null });
    },
  });
  const renderer = selectField({
    label: 'Renderer',
    choices: RENDERER_NAMES.map((value) => ({ value, label: RENDERER_LABELS[value] })),
    value: viewport.renderer.name,
    onChange: (value) => viewport.useRenderer(value),
  });
  const tooSlow = element('p', { class: 'muted', hidden: true });
  const meter = new RateMeter(shell);

  return {
    element: foldedSection(
      'Engine',
      index.element,
      tooSlow,
      boxes.element,
      renderer.element,
      meter.element,
    ),
    reset: () => meter.reset(),
    update({ readouts }) {
      renderer.set(viewport.renderer.name);
      const { slowBruteForceMs } = readouts;
      if (slowBruteForceMs !== null) {
        setText(tooSlow, describeSlowBruteForce(slowBruteForceMs));
        // The section may be folded, or the panel closed.
        if (tooSlow.hidden) shell.notify(tooSlow.textContent);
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

function describeSlowBruteForce(tickMs: number): string {
  const seconds = (tickMs / 1000).toLocaleString('en', { maximumSignificantDigits: 2 });
  return (
    `Brute force is too slow here: by measurement, a tick would take about ${seconds} s. ` +
    'This world uses the kd-tree, which gives the same results.'
  );
}

/** The deeper a region lies in the tree, the fainter its box. */
function drawRegions(sketch: Sketch, numbers: Float64Array): void {
  const byDepth = new Map<number, Box[]>();
  for (let at = 0; at < numbers.length; at += 5) {
    const [minX, minY, maxX, maxY, depth] = numbers.subarray(at, at + 5);
    const boxes = byDepth.get(depth) ?? [];
    boxes.push({ minX, minY, maxX, maxY });
    byDepth.set(depth, boxes);
  }
  const deepest = Math.max(1, ...byDepth.keys());
  for (const [depth, boxes] of byDepth) {
    sketch.boxes(boxes, { colour: '#fff', widthPx: 1, opacity: 0.5 - (0.25 * depth) / deepest });
  }
}
