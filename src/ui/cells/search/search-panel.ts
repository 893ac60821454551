import { say, sayMessage } from '#messages/say.ts';
import { readSearch } from '#shared/cells/search.ts';
import { boxAround, centreOf, cutAtWalls, encloses, sizeOf } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { isRunning } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { switchField } from '#ui/kit/fields.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Shown, Viewport } from '../viewport/viewport.ts';
import { IndexComparison } from './index-comparison.ts';
import './search.css';
import {
  describeSearch,
  describeStep,
  drawSearch,
  framingOf,
  marksKey,
  momentOf,
  type ShownSearch,
} from './shown-search.ts';
import { Walk } from './walk.ts';

/** The marks of a search that is smaller than this on screen run together. */
const SMALLEST_READABLE_PX = 200;

/**
 * Show the search: the inspected cell's sight query, drawn on the world and counted in the panel. Each
 * frame brings the search of its own tick.
 */
export class SearchPanel {
  readonly element: HTMLElement;
  readonly #viewport: Viewport;
  readonly #walk: Walk;
  readonly #comparison: IndexComparison;
  readonly #sentence = element('p', { class: 'cells-search-sentence' });
  readonly #body: HTMLElement;

  #search: ShownSearch | undefined;
  #isJustSwitchedOn = false;

  constructor(shell: Shell<CellTypes>, viewport: Viewport) {
    this.#viewport = viewport;
    this.#walk = new Walk(shell, viewport);
    this.#comparison = new IndexComparison(shell.simulation);
    const toggle = switchField({
      label: say('search.show'),
      value: false,
      onChange: (showsSearch) => {
        this.#isJustSwitchedOn = showsSearch;
        viewport.lens.change({ showsSearch });
      },
    });
    const contents = [this.#walk.element, this.#sentence, this.#comparison.element, marksKey()];
    const group = { class: 'stack', role: 'group', 'aria-label': say('search.name'), hidden: true };
    this.#body = element('div', group, ...contents);
    this.element = element('div', { class: 'stack cells-search' }, toggle.element, this.#body);
    shell.signal.addEventListener('abort', () => this.#close());
  }

  animate(shown: Shown): void {
    const { isHeld } = this.#viewport;
    const before = this.#search;
    const search = (this.#search = this.#searchIn(shown));
    if (!search) {
      if (before) this.#close();
      return;
    }
    const runs = isRunning(shown.status);
    if (!before || momentOf(before) !== momentOf(search) || runs) this.#walk.reset(search);
    const isNewView = search.id !== before?.id || search.cell.range !== before.cell.range;
    if (isNewView && !isHeld) this.#bringViewIntoSight(search);
    this.#walk.animate(shown.status);
    this.#comparison.update(search, runs, !isHeld && !shown.status.seeking);
    this.#fillPanel(search, runs);
  }

  /** Returns whether there was a search to draw. */
  draw(sketch: Sketch, toGo: number): boolean {
    if (this.#search) drawSearch(sketch, this.#search, this.#walk.place, toGo);
    return this.#search !== undefined;
  }

  #searchIn({ readouts, cells, status: { tick, epoch } }: Shown): ShownSearch | undefined {
    const { search, inspection, index, count, width, height } = readouts;
    if (!search || !inspection?.cell) return undefined;
    const steps = this.#search?.frame === cells ? this.#search.steps : readSearch(cells);
    const { id, cell } = inspection;
    const world = { count, width, height };
    return { ...search, steps, frame: cells, id, cell, index, tick, epoch, world };
  }

  #fillPanel(search: ShownSearch, runs: boolean): void {
    const { place, isPlaying } = this.#walk;
    const isWhole = place === search.steps.length;
    // Sentences that change by themselves would be read aloud without end.
    setAttribute(this.#sentence, 'aria-live', isPlaying || runs ? 'off' : 'polite');
    const sentence = isWhole ? describeSearch(search) : describeStep(search, place);
    // The table lags behind a running world, so each names its own tick.
    setText(
      this.#sentence,
      runs ? say('search.atTick', search.tick, sentence) : sayMessage(sentence),
    );
    setAttribute(this.#body, 'hidden', false);
    if (this.#isJustSwitchedOn) this.#reveal(search);
    this.#isJustSwitchedOn = false;
  }

  #reveal(search: ShownSearch): void {
    this.element.scrollIntoView({ block: 'start' });
    const { camera } = this.#viewport;
    const box = framingOf(search, search.steps.length);
    const span = Math.max(box.maxX - box.minX, box.maxY - box.minY);
    if (span * camera.pxPerMetre < SMALLEST_READABLE_PX) camera.centreOn(centreOf(box), span);
  }

  /** A cell that sees beyond the screen would have its search drawn out of sight. */
  #bringViewIntoSight(search: ShownSearch): void {
    const { camera } = this.#viewport;
    const { cell, world, steps } = search;
    if (encloses(camera.view(), cutAtWalls(boxAround(cell, cell, cell.range), world))) return;
    const box = framingOf(search, steps.length);
    camera.centreOn(centreOf(box));
    if (!encloses(camera.uncoveredView(0), box)) camera.frame(centreOf(box), sizeOf(box));
  }

  #close(): void {
    this.#walk.reset(undefined);
    this.#comparison.forget();
    setAttribute(this.#body, 'hidden', true);
  }
}
