import { SEEN_NUMBERS, glided } from '#shared/cells/frame.ts';
import { COLOUR_NAMES, HEADINGS, type Cell, type Disc } from '#shared/cells/scene.ts';
import { boxAround, clamp, contains, type Point } from '#shared/cells/shapes.ts';
import type { CellSize, Inspection } from '#shared/cells/types.ts';
import { MAX_IDS } from '#shared/limits.ts';
import type { RunStatus } from '#shared/protocol.ts';
import {
  CLICK,
  button,
  element,
  numberField,
  requestFrame,
  setAttribute,
  setText,
  token,
  type Field,
} from '#ui/kit/index.ts';
import { Asked } from '#ui/shell/asked.ts';
import type { Size } from '../camera.ts';
import { colourCounts } from '../colours.ts';
import type { Editor } from '../edit/editor.ts';
import { lengthField } from '../edit/pen.ts';
import type { Lens } from '../lens.ts';
import { SearchPanel, type SearchParts } from '../search/search-panel.ts';
import type { Sketch } from '../sketch.ts';
import type { Shown, Viewport } from '../viewport.ts';
import { TickStory } from './tick-story.ts';

/** A cell that was asked for by id is shown among this many radii of its surroundings. */
const SPAN_IN_RADII = { least: 30, most: 120 };

/** Find cell, and all that is known of the chosen cell: in the panel, and marked on the world. */
export class Inspector {
  readonly element: HTMLElement;
  readonly #viewport: Viewport;
  readonly #editor: Editor;
  readonly #lens: Lens;
  readonly #onChoose: () => void;
  readonly #danger = token('danger');

  readonly #find: Field<number | undefined> = numberField({
    label: 'Find cell',
    placeholder: 'id',
    min: 0,
    max: MAX_IDS - 1,
    onCommit: (id) => this.find(id),
    onEmpty: () => this.inspect(null),
    leavesOnEnter: true,
  });
  readonly #advice = element(
    'p',
    { class: 'muted' },
    `Or ${CLICK.toLowerCase()} one, to see why it acts.`,
  );
  readonly #title = element('h2');
  readonly #dot = element('span', { class: 'swatch' });
  readonly #story: TickStory;
  readonly #search: SearchPanel;
  readonly #x = element('dd');
  readonly #y = element('dd');
  readonly #colour = element('dd');
  readonly #seen = colourCounts();
  readonly #radius = lengthField('Radius', (radius) => this.#resize({ radius }));
  readonly #range = lengthField('Range', (range) => this.#resize({ range }));
  readonly #askedCell = new Asked<Cell>();
  readonly #facts = this.#layOutFacts();
  readonly #region: HTMLElement;

  #latest: { id: number; cell: Cell; place: Point; moment: number } | undefined;
  #mustReveal = false;
  /** How far round the cell the view is to reach at least, when it is next brought close. */
  #leastReach = 0;
  #screen: Size | undefined;

  constructor(parts: SearchParts & { editor: Editor; onChoose: () => void }) {
    this.#viewport = parts.viewport;
    this.#editor = parts.editor;
    this.#lens = parts.lens;
    this.#onChoose = parts.onChoose;
    this.#story = new TickStory(parts.signal);
    this.#search = new SearchPanel(parts);
    this.#region = this.#layOutRegion();
    const children = [this.#find.element, this.#advice, this.#region];
    this.element = element('div', { class: 'section stack' }, ...children);
  }

  get isOpen(): boolean {
    return this.#lens.wanted.inspectedId !== null;
  }

  focusFind(): void {
    this.#onChoose();
    this.#find.control.focus();
    this.#find.control.select();
  }

  inspect(id: number | null): void {
    this.#lens.change({ inspectedId: id });
    this.#find.set(id ?? undefined);
    this.#mustReveal = false;
    if (id !== null) this.#onChoose();
  }

  /** Inspects a cell, and brings it close, though no closer than shows `leastReach` round it. */
  find(id: number, leastReach = 0): void {
    this.inspect(id);
    this.#leastReach = leastReach;
    this.#mustReveal = true;
  }

  /** The camera does not follow while `isHeld`: it would pull the world from under the pointer. */
  update(shown: Shown, status: RunStatus, isHeld: boolean): void {
    this.#showCell(shown, isHeld);
    this.#search.update(shown, status, isHeld);
  }

  draw(sketch: Sketch, { readouts: { inspection }, cells, toGo }: Shown): void {
    if (!inspection?.cell) return;
    const isSearchDrawn = this.#search.draw(sketch, toGo);
    const cell = glided(inspection.cell, inspection.move, toGo);
    const blocker = inspection.blocker && glided(inspection.blocker, inspection.blockerMove, toGo);
    const square = boxAround(cell, cell, cell.range);
    sketch.boxes([square], { colour: '#fff', widthPx: 1, dashed: true, fill: '#ffffff1c' });
    // A search rings the cells itself, as it finds them.
    if (!isSearchDrawn) sketch.backedRings([...discsOf(cells.seen, toGo)], 0, '#fff', 1.5);
    if (blocker) sketch.backedRings([blocker], 3.5, this.#danger, 3);
    sketch.backedRings([cell], 3.5, '#fff', 3);
  }

  #showCell({ readouts: { inspection }, tick, firstTick, toGo }: Shown, isHeld: boolean): void {
    setAttribute(this.#region, 'hidden', !inspection);
    setAttribute(this.#advice, 'hidden', inspection !== null);
    const before = this.#latest;
    const moment = tick - toGo;
    const place = inspection?.cell && glided(inspection.cell, inspection.move, toGo);
    this.#latest =
      inspection?.cell && place
        ? { id: inspection.id, cell: inspection.cell, place, moment }
        : undefined;
    if (!inspection) return;

    const { id, cell } = inspection;
    this.#story.show(inspection, tick === firstTick);
    this.#showFacts(inspection);
    if (!cell || !place) return;
    if (before?.id !== id) this.#region.scrollIntoView({ block: 'nearest' });

    const { camera } = this.#viewport;
    if (this.#mustReveal && id === this.#lens.wanted.inspectedId) {
      this.#reveal(place);
    } else if (before?.id === id && before.moment !== moment && !isHeld) {
      camera.follow(before.place, place);
    }
    // On a phone, opening the panel takes the half of the screen that the cell may have been in.
    if (camera.screen !== this.#screen && !contains(camera.view(), cell)) camera.centreOn(cell);
    this.#screen = camera.screen;
  }

  #reveal(cell: Cell): void {
    this.#mustReveal = false;
    const { least, most } = SPAN_IN_RADII;
    const size = cell.radius || cell.range / least;
    const span = clamp(4 * cell.range, least * size, most * size);
    this.#viewport.camera.centreOn(cell, Math.max(span, 2 * this.#leastReach));
  }

  #showFacts({ id, cell, seen }: Inspection): void {
    this.#askedCell.noteFrame();
    setText(this.#title, `Cell ${id}`);
    for (const part of [this.#facts, this.#dot]) setAttribute(part, 'hidden', !cell);
    if (!cell) return;
    const colourName = COLOUR_NAMES[cell.colour];
    this.#dot.style.color = `var(--${colourName})`;
    setText(this.#x, String(cell.x));
    setText(this.#y, String(cell.y));
    setText(this.#colour, `${colourName}, heading ${HEADINGS[cell.colour].name}`);
    this.#seen.set(seen);
    this.#radius.set(cell.radius);
    this.#range.set(cell.range);
  }

  #resize(changes: Partial<CellSize>): void {
    if (!this.#latest) return;
    const { id } = this.#latest;
    // The other field may have been committed since the frame on screen.
    const cell = this.#askedCell.value ?? this.#latest.cell;
    const resized = { ...cell, ...changes };
    const { radius, range } = resized;
    if (radius === cell.radius && range === cell.range) return;
    void this.#askedCell.ask(resized, async () => {
      await this.#editor.edit({ type: 'resize', id, radius, range }, [resized]);
    });
  }

  #layOutFacts(): HTMLElement {
    const rows = {
      Colour: this.#colour,
      x: this.#x,
      y: this.#y,
      'Sees now': element('dd', {}, this.#seen.element),
    };
    const terms = Object.entries(rows).flatMap(([name, value]) => [element('dt', {}, name), value]);
    return element(
      'div',
      { class: 'stack' },
      element('dl', { class: 'facts' }, ...terms),
      element('div', { class: 'stack cells-sizes' }, this.#radius.element, this.#range.element),
    );
  }

  #layOutRegion(): HTMLElement {
    const centre = button({
      label: 'Zoom to it',
      icon: 'target',
      iconOnly: true,
      onClick: () => {
        this.#mustReveal = true;
        this.#leastReach = 0;
        requestFrame();
      },
    });
    const close = button({
      label: 'Stop following',
      icon: 'close',
      iconOnly: true,
      onClick: () => this.inspect(null),
    });
    return element(
      'section',
      { class: 'stack', 'aria-label': 'Inspector', hidden: true },
      element('div', { class: 'cells-head' }, this.#dot, this.#title, centre, close),
      this.#story.element,
      this.#facts,
      this.#search.element,
    );
  }
}

function* discsOf(numbers: Float64Array, toGo: number): Generator<Disc> {
  for (let at = 0; at < numbers.length; at += SEEN_NUMBERS) {
    const [x, y, radius, move] = numbers.subarray(at, at + SEEN_NUMBERS);
    yield glided({ x, y, radius }, move, toGo);
  }
}
