import { readSearch, type SearchStep } from '#shared/cells/search.ts';
import { boxAround, centreOf, cutAtWalls, encloses, sizeOf } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { element, setAttribute, setText, switchField } from '#ui/kit/index.ts';
import type { WorldPause } from '#ui/shell/world-pause.ts';
import type { Lens } from '../lens.ts';
import type { Sketch } from '../sketch.ts';
import type { Shown, Viewport } from '../viewport.ts';
import { CameraFlight } from './camera-flight.ts';
import { CountsTable } from './counts-table.ts';
import { framingOf } from './framing.ts';
import { IndexComparison } from './index-comparison.ts';
import { marksKey } from './marks-key.ts';
import { drawSearch } from './marks.ts';
import './search.css';
import { describeSearch, describeStep } from './sentences.ts';
import { momentOf, type ShownSearch } from './shown-search.ts';
import { WalkControls } from './walk-controls.ts';

/** The marks of a search that is smaller than this on screen run together. */
const SMALLEST_READABLE_PX = 200;

export interface SearchParts {
  viewport: Viewport;
  lens: Lens;
  simulation: Simulation<CellTypes>;
  pause: WorldPause;
  signal: AbortSignal;
}

/**
 * Show the search: the inspected cell's sight query, drawn on the world and counted in the panel. Each
 * frame brings the search of its own tick. To go through one step by step, the world is paused.
 */
export class SearchPanel {
  readonly element: HTMLElement;
  readonly #parts: SearchParts;
  readonly #flight: CameraFlight;
  readonly #comparison: IndexComparison;
  readonly #controls = new WalkControls({
    whenStill: (act) => this.#whenStill(act),
    onMove: () => this.#onMove(),
  });
  readonly #sentence = element('p', { class: 'cells-search-sentence' });
  readonly #table = new CountsTable();
  readonly #body: HTMLElement;

  #search: ShownSearch | undefined;
  /** The frame that the steps were read from. */
  #read: { cells: Shown['cells']; steps: SearchStep[] } | undefined;
  #isRunning = false;
  #onceStill: (() => void) | undefined;
  #isJustSwitchedOn = false;

  constructor(parts: SearchParts) {
    this.#parts = parts;
    this.#flight = new CameraFlight(parts.viewport.camera);
    this.#comparison = new IndexComparison(parts.simulation);
    const toggle = switchField({
      label: 'Show the search',
      value: false,
      onChange: (showsSearch) => {
        this.#isJustSwitchedOn = showsSearch;
        parts.lens.change({ showsSearch });
      },
    });
    const contents = [this.#controls.element, this.#sentence, this.#table.element, marksKey()];
    const attributes = { class: 'stack', role: 'group', 'aria-label': 'Sight query', hidden: true };
    this.#body = element('div', attributes, ...contents);
    this.element = element('div', { class: 'stack cells-search' }, toggle.element, this.#body);
    parts.signal.addEventListener('abort', () => this.#close());
  }

  /** While `isHeld`, a pointer is on the world, and may be editing it. */
  update(shown: Shown, status: RunStatus, isHeld: boolean): void {
    const before = this.#search;
    const search = (this.#search = this.#searchIn(shown));
    if (!search) {
      if (before) this.#close();
      return;
    }
    this.#isRunning = isRunning(status);
    if (!before || momentOf(before) !== momentOf(search) || this.#isRunning)
      this.#showWhole(search);
    const isNewView = search.id !== before?.id || search.cell.range !== before.cell.range;
    if (isNewView && !isHeld) this.#bringViewIntoSight(search);
    if (!this.#isRunning) this.#actOnceStill();

    if (isHeld) this.#flight.cancel();
    this.#flight.advance();
    const isSettled = !isHeld && !status.seeking;
    this.#comparison.update(search, { isRunning: this.#isRunning, isSettled });
    this.#fillPanel(search);
  }

  /** Returns whether there was a search to draw. */
  draw(sketch: Sketch, toGo: number): boolean {
    if (this.#search) drawSearch(sketch, this.#search, this.#controls.place, toGo);
    return this.#search !== undefined;
  }

  #searchIn({ readouts, cells, tick, epoch }: Shown): ShownSearch | undefined {
    const { search, inspection, index, count, width, height } = readouts;
    if (!search || !inspection?.cell) return undefined;
    if (this.#read?.cells !== cells) this.#read = { cells, steps: readSearch(cells) };
    const { id, cell } = inspection;
    const world = { count, width, height };
    return { ...search, steps: this.#read.steps, id, cell, index, tick, epoch, world };
  }

  #showWhole({ steps }: ShownSearch): void {
    this.#controls.reset(steps.length);
    this.#flight.cancel();
  }

  #fillPanel(search: ShownSearch): void {
    const { place, isPlaying } = this.#controls;
    const isWhole = place === search.steps.length;
    // Sentences that change by themselves would be read aloud without end.
    setAttribute(this.#sentence, 'aria-live', isPlaying || this.#isRunning ? 'off' : 'polite');
    const sentence = isWhole ? describeSearch(search) : describeStep(search, place);
    // The table lags behind a running world, so each names its own tick.
    setText(this.#sentence, this.#isRunning ? `Tick ${search.tick}: ${sentence}` : sentence);
    this.#table.show(search, this.#comparison.state, this.#isRunning);
    setAttribute(this.#body, 'hidden', false);
    if (this.#isJustSwitchedOn) this.#reveal(search);
    this.#isJustSwitchedOn = false;
  }

  #reveal(search: ShownSearch): void {
    this.element.scrollIntoView({ block: 'start' });
    const { camera } = this.#parts.viewport;
    const box = framingOf(search, search.steps.length);
    const span = Math.max(box.maxX - box.minX, box.maxY - box.minY);
    if (span * camera.pxPerMetre < SMALLEST_READABLE_PX) camera.centreOn(centreOf(box), span);
  }

  /** A cell that sees beyond the screen would have its search drawn out of sight. */
  #bringViewIntoSight(search: ShownSearch): void {
    const { camera } = this.#parts.viewport;
    const { cell, world, steps } = search;
    if (encloses(camera.view(), cutAtWalls(boxAround(cell, cell, cell.range), world))) return;
    const box = framingOf(search, steps.length);
    camera.centreOn(centreOf(box));
    if (!encloses(camera.uncoveredView(0), box)) camera.frame(centreOf(box), sizeOf(box));
  }

  /** More ticks may come before the pause does, and each would end the walk that `act` begins. */
  #whenStill(act: () => void): void {
    this.#parts.pause.stayPaused();
    if (this.#isRunning) {
      this.#onceStill = act;
      void this.#parts.simulation.pause();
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
    this.#parts.viewport.refreshOverlay();
  }

  #close(): void {
    this.#read = this.#onceStill = undefined;
    this.#controls.reset(0);
    this.#comparison.forget();
    setAttribute(this.#body, 'hidden', true);
  }
}
