import { say, sayMessage } from '#messages/say.ts';
import { readSearch, type SearchStep } from '#shared/cells/search.ts';
import { boxAround, centreOf, cutAtWalls, encloses, sizeOf } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { isRunning } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { switchField } from '#ui/kit/fields.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Shown, Viewport } from '../viewport/viewport.ts';
import { IndexComparison } from './index-comparison.ts';
import { drawSearch, marksKey } from './marks.ts';
import './search.css';
import {
  describeSearch,
  describeStep,
  framingOf,
  momentOf,
  type ShownSearch,
} from './shown-search.ts';
import { CameraFlight, WalkControls } from './walk.ts';

/** The marks of a search that is smaller than this on screen run together. */
const SMALLEST_READABLE_PX = 200;

/**
 * Show the search: the inspected cell's sight query, drawn on the world and counted in the panel. Each
 * frame brings the search of its own tick. To go through one step by step, the world is paused.
 */
export class SearchPanel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #flight: CameraFlight;
  readonly #comparison: IndexComparison;
  readonly #controls = new WalkControls({
    whenStill: (act) => this.#whenStill(act),
    onMove: () => this.#onMove(),
  });
  readonly #sentence = element('p', { class: 'cells-search-sentence' });
  readonly #body: HTMLElement;

  #search: ShownSearch | undefined;
  /** The frame that the steps were read from. */
  #read: { cells: Shown['cells']; steps: SearchStep[] } | undefined;
  #isRunning = false;
  #onceStill: (() => void) | undefined;
  #isJustSwitchedOn = false;

  constructor(shell: Shell<CellTypes>, viewport: Viewport) {
    this.#shell = shell;
    this.#viewport = viewport;
    this.#flight = new CameraFlight(viewport.camera);
    this.#comparison = new IndexComparison(shell.simulation);
    const toggle = switchField({
      label: say('search.show'),
      value: false,
      onChange: (showsSearch) => {
        this.#isJustSwitchedOn = showsSearch;
        viewport.lens.change({ showsSearch });
      },
    });
    const contents = [this.#controls.element, this.#sentence, this.#comparison.element, marksKey()];
    const attributes = {
      class: 'stack',
      role: 'group',
      'aria-label': say('search.name'),
      hidden: true,
    };
    this.#body = element('div', attributes, ...contents);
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
    this.#isRunning = isRunning(shown.status);
    if (!before || momentOf(before) !== momentOf(search) || this.#isRunning) {
      this.#controls.reset(search.steps.length);
      this.#flight.cancel();
    }
    const isNewView = search.id !== before?.id || search.cell.range !== before.cell.range;
    if (isNewView && !isHeld) this.#bringViewIntoSight(search);
    if (!this.#isRunning) this.#actOnceStill();

    if (isHeld) this.#flight.cancel();
    this.#flight.advance();
    this.#comparison.update(search, this.#isRunning, !isHeld && !shown.status.seeking);
    this.#fillPanel(search);
  }

  /** Returns whether there was a search to draw. */
  draw(sketch: Sketch, toGo: number): boolean {
    if (this.#search) drawSearch(sketch, this.#search, this.#controls.place, toGo);
    return this.#search !== undefined;
  }

  #searchIn({ readouts, cells, status: { tick, epoch } }: Shown): ShownSearch | undefined {
    const { search, inspection, index, count, width, height } = readouts;
    if (!search || !inspection?.cell) return undefined;
    if (this.#read?.cells !== cells) this.#read = { cells, steps: readSearch(cells) };
    const { id, cell } = inspection;
    const world = { count, width, height };
    return { ...search, steps: this.#read.steps, id, cell, index, tick, epoch, world };
  }

  #fillPanel(search: ShownSearch): void {
    const { place, isPlaying } = this.#controls;
    const isWhole = place === search.steps.length;
    // Sentences that change by themselves would be read aloud without end.
    setAttribute(this.#sentence, 'aria-live', isPlaying || this.#isRunning ? 'off' : 'polite');
    const sentence = isWhole ? describeSearch(search) : describeStep(search, place);
    // The table lags behind a running world, so each names its own tick.
    setText(
      this.#sentence,
      this.#isRunning ? say('search.atTick', search.tick, sentence) : sayMessage(sentence),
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

  /** Pauses the world, and acts once it has stopped: a tick that came later would reset the walk. */
  #whenStill(act: () => void): void {
    this.#shell.pause.stayPaused();
    if (this.#isRunning) {
      this.#onceStill = act;
      void this.#shell.simulation.pause();
    } else {
      act();
    }
  }

  #actOnceStill(): void {
    const act = this.#onceStill;
    this.#onceStill = undefined;
    act?.();
  }

  #onMove(): void {
    if (this.#search) this.#flight.flyTo(framingOf(this.#search, this.#controls.place));
    this.#viewport.refreshOverlay();
  }

  #close(): void {
    this.#read = this.#onceStill = undefined;
    this.#controls.reset(0);
    this.#comparison.forget();
    setAttribute(this.#body, 'hidden', true);
  }
}
