import { say } from '#messages/say.ts';
import { boxAround, centreOf, cutAtWalls, encloses, sizeOf } from '#shared/cells/shapes.ts';
import { isRunning } from '#shared/protocol.ts';
import { element, setAttribute } from '#ui/kit/dom.ts';
import { switchField } from '#ui/kit/fields.ts';
import type { CellShell, Panel, Viewport } from '../viewport/viewport.ts';
import { indexComparison } from './index-comparison.ts';
import './search.css';
import { framingOf, marksKey, searchIn, type ShownSearch } from './shown-search.ts';
import { createWalk } from './walk.ts';

/** The marks of a search that is smaller than this on screen run together. */
const SMALLEST_READABLE_PX = 200;

/**
 * Show the search: the inspected cell's sight query, drawn on the world and counted in the panel. Each
 * frame brings the search of its own tick.
 */
export function searchPanel(shell: CellShell, viewport: Viewport): Panel {
  const { camera } = viewport;
  const walk = createWalk(shell, viewport);
  const comparison = indexComparison(shell);
  const toggle = switchField({
    label: say('search.show'),
    value: false,
    onChange(showsSearch) {
      isJustSwitchedOn = showsSearch;
      viewport.lens.change({ showsSearch });
    },
  });
  const group = { class: 'stack', role: 'group', 'aria-label': say('search.name'), hidden: true };
  const body = element('div', group, ...walk.elements, comparison.element, marksKey());
  const panel = element('div', { class: 'stack cells-search' }, toggle.element, body);
  let search: ShownSearch | undefined;
  let isJustSwitchedOn = false;

  function reveal(shown: ShownSearch): void {
    panel.scrollIntoView({ block: 'start' });
    const box = framingOf(shown, Infinity);
    const span = Math.max(box.maxX - box.minX, box.maxY - box.minY);
    if (span * camera.pxPerMetre < SMALLEST_READABLE_PX) camera.centreOn(centreOf(box), span);
  }

  /** A cell that sees beyond the screen would have its search drawn out of sight. */
  function bringViewIntoSight(shown: ShownSearch): void {
    const { cell, world } = shown;
    if (encloses(camera.view(), cutAtWalls(boxAround(cell, cell, cell.range), world))) return;
    const box = framingOf(shown, Infinity);
    camera.centreOn(centreOf(box));
    if (!encloses(camera.uncoveredView(0), box)) camera.frame(centreOf(box), sizeOf(box));
  }

  return {
    element: panel,
    animate(shown) {
      const before = search;
      search = searchIn(shown, before);
      if (!search && !before) return;
      const isNewView = search?.id !== before?.id || search?.cell.range !== before?.cell.range;
      if (search && isNewView && !viewport.isHeld) bringViewIntoSight(search);
      const runs = isRunning(shown.status);
      walk.show(search, runs);
      comparison.show(search, runs, !viewport.isHeld && !shown.status.seeking);
      setAttribute(body, 'hidden', !search);
      if (!search || !isJustSwitchedOn) return;
      isJustSwitchedOn = false;
      reveal(search);
    },
    draw: (sketch, { toGo }) => walk.draw(sketch, toGo),
  };
}
