import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { describeExplanation } from '#shared/cells/explanation.ts';
import { SEEN_NUMBERS, glided } from '#shared/cells/frame.ts';
import { COLOUR_NAMES, HEADINGS, type Cell, type Disc } from '#shared/cells/scene.ts';
import { boxAround, clamp, contains, type Point } from '#shared/cells/shapes.ts';
import type { CellSize, CellTypes, Inspection } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { MAX_IDS } from '#shared/limits.ts';
import { iconButton } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText, watchSize } from '#ui/kit/dom.ts';
import { requestFrame, token } from '#ui/kit/drawing.ts';
import { numberField, type Field } from '#ui/kit/fields.ts';
import { usesTouch } from '#ui/kit/input.ts';
import { Asked } from '#ui/shell/playback.ts';
import type { KeyBinding, Shell } from '#ui/shell/view.ts';
import { lengthField, type Editor } from '../edit/workbench.ts';
import { colourCounts, colourName } from '../guide/figures.ts';
import { SearchPanel } from '../search/search-panel.ts';
import { SEEN_STYLE } from '../search/shown-search.ts';
import type { LineStyle, Sketch } from '../viewport/sketch.ts';
import type { Panel, Shown, Viewport } from '../viewport/viewport.ts';
import './inspector.css';

/** A cell that was asked for by id is shown among this many radii of its surroundings. */
const SPAN_IN_RADII = { least: 30, most: 120 };

const CHOSEN_STYLE: LineStyle = { colour: '#fff', widthPx: 3, backingPx: 6 };

/** Find cell, and all that is known of the chosen cell: in the panel, and marked on the world. */
export class Inspector implements Panel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #editor: Editor;
  readonly #danger = token('danger');

  readonly #find: Field<number | undefined> = numberField({
    label: say('inspector.find'),
    placeholder: say('inspector.id'),
    min: 0,
    max: MAX_IDS - 1,
    onCommit: (id) => this.find(id),
    onEmpty: () => this.inspect(null),
    leavesOnEnter: true,
  });
  readonly #advice = note(say('inspector.advice', usesTouch()));
  readonly #title = element('h2');
  readonly #dot = element('span', { class: 'swatch' });
  readonly #story: TickStory;
  readonly #search: SearchPanel;
  readonly #x = element('dd');
  readonly #y = element('dd');
  readonly #colour = element('dd');
  readonly #seen = colourCounts();
  readonly #radius = lengthField('inspector.radius', (radius) => this.#resize({ radius }));
  readonly #range = lengthField('inspector.range', (range) => this.#resize({ range }));
  readonly #askedCell = new Asked<Cell>();
  readonly #facts = this.#layOutFacts();
  readonly #region: HTMLElement;

  #latest: { id: number; cell: Cell; place: Point; moment: number } | undefined;
  /** Set while the camera has yet to zoom to the cell: the least distance around it to keep in view. */
  #reachToReveal: number | undefined;
  #screen: Size | undefined;

  constructor(shell: Shell<CellTypes>, viewport: Viewport, editor: Editor) {
    this.#shell = shell;
    this.#viewport = viewport;
    this.#editor = editor;
    this.#search = new SearchPanel(shell, viewport);
    this.#story = tickStory(shell.signal);
    this.#region = this.#layOutRegion();
    const children = [this.#find.element, this.#advice, this.#region];
    this.element = element('div', { class: 'section stack' }, ...children);
  }

  keys(): KeyBinding[] {
    const focusFind = (): void => {
      this.#shell.showPanel();
      this.#find.control.focus();
      this.#find.control.select();
    };
    return [
      { keys: ['/'], description: message('inspector.findKey'), run: focusFind },
      {
        keys: ['Escape'],
        description: message('inspector.closeKey'),
        when: () => this.#viewport.lens.wanted.inspectedId !== null,
        run: () => this.inspect(null),
      },
    ];
  }

  opened(): void {
    this.inspect(null);
  }

  inspect(id: number | null): void {
    this.#viewport.lens.change({ inspectedId: id });
    this.#find.set(id ?? undefined);
    this.#reachToReveal = undefined;
    if (id !== null) this.#shell.showPanel();
  }

  /** Inspects a cell, and brings it close, keeping at least `leastReach` around it in view. */
  find(id: number, leastReach = 0): void {
    this.inspect(id);
    this.#reachToReveal = leastReach;
  }

  animate(shown: Shown): void {
    this.#showCell(shown);
    this.#search.animate(shown);
  }

  draw(sketch: Sketch, { readouts: { inspection }, cells, toGo }: Shown): void {
    if (!inspection?.cell) return;
    const isSearchDrawn = this.#search.draw(sketch, toGo);
    const cell = glided(inspection.cell, inspection.move, toGo);
    const blocker = inspection.blocker && glided(inspection.blocker, inspection.blockerMove, toGo);
    const square = boxAround(cell, cell, cell.range);
    sketch.boxes([square], { colour: '#fff', widthPx: 1, dashed: true, fill: '#ffffff1c' });
    // A search rings the cells itself, as it finds them.
    if (!isSearchDrawn) sketch.rings(discsOf(cells.seen, toGo), 0, SEEN_STYLE);
    if (blocker) sketch.rings([blocker], 3.5, { ...CHOSEN_STYLE, colour: this.#danger });
    sketch.rings([cell], 3.5, CHOSEN_STYLE);
  }

  #showCell({ readouts: { inspection }, status, toGo }: Shown): void {
    setAttribute(this.#region, 'hidden', !inspection);
    setAttribute(this.#advice, 'hidden', inspection !== null);
    const before = this.#latest;
    this.#latest = undefined;
    if (!inspection) return;
    const { id, cell, move } = inspection;
    this.#story.show(inspection, status.tick === status.firstTick);
    this.#showFacts(inspection);
    if (!cell) return;

    const [place, moment] = [glided(cell, move, toGo), status.tick - toGo];
    this.#latest = { id, cell, place, moment };
    if (before?.id !== id) this.#region.scrollIntoView({ block: 'nearest' });
    const { camera, lens, isHeld } = this.#viewport;
    if (this.#reachToReveal !== undefined && id === lens.wanted.inspectedId) {
      this.#reveal(place, this.#reachToReveal);
    } else if (before?.id === id && before.moment !== moment && !isHeld) {
      // Not while a pointer is down, or the world would be pulled from under it.
      camera.follow(before.place, place);
    }
    // On a phone, opening the panel takes the half of the screen that the cell may have been in.
    if (camera.screen !== this.#screen && !contains(camera.view(), cell)) camera.centreOn(cell);
    this.#screen = camera.screen;
  }

  #reveal(cell: Cell, leastReach: number): void {
    this.#reachToReveal = undefined;
    const { least, most } = SPAN_IN_RADII;
    const size = cell.radius || cell.range / least;
    const span = clamp(4 * cell.range, least * size, most * size);
    this.#viewport.camera.centreOn(cell, Math.max(span, 2 * leastReach));
  }

  #showFacts({ id, cell, seen }: Inspection): void {
    this.#askedCell.noteFrame();
    setText(this.#title, say('inspector.title', id));
    for (const part of [this.#facts, this.#dot]) setAttribute(part, 'hidden', !cell);
    if (!cell) return;
    this.#dot.style.color = `var(--${COLOUR_NAMES[cell.colour]})`;
    setText(this.#x, String(cell.x));
    setText(this.#y, String(cell.y));
    const heading = HEADINGS[cell.colour].name;
    setText(this.#colour, say('inspector.heading', colourName(cell.colour), heading));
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
    const terms = [
      [element('dt', {}, say('inspector.colour')), this.#colour],
      [element('dt', {}, 'x'), this.#x],
      [element('dt', {}, 'y'), this.#y],
      [element('dt', {}, say('inspector.sees')), element('dd', {}, this.#seen.element)],
    ].flat();
    return element(
      'div',
      { class: 'stack' },
      element('dl', { class: 'facts' }, ...terms),
      element('div', { class: 'stack cells-sizes' }, this.#radius.element, this.#range.element),
    );
  }

  #layOutRegion(): HTMLElement {
    const centre = iconButton(say('inspector.zoom'), 'target', () => {
      this.#reachToReveal = 0;
      requestFrame();
    });
    const close = iconButton(say('inspector.close'), 'close', () => this.inspect(null));
    return element(
      'section',
      { class: 'stack', 'aria-label': say('inspector.name'), hidden: true },
      element('div', { class: 'cells-head' }, this.#dot, this.#title, centre, close),
      this.#story.element,
      this.#facts,
      this.#search.element,
    );
  }
}

interface TickStory {
  element: HTMLElement;
  show(inspection: Inspection, isAtStart: boolean): void;
}

/** What the inspected cell did in the tick that has just ended, or why that is not being told. */
function tickStory(signal: AbortSignal): TickStory {
  const lines = [1, 2, 3].map(() => element('p'));
  const editNote = element('div', { class: 'muted' }, say('story.editedSince'));
  const progress = element('progress', { 'aria-label': say('story.replayBar') });
  const story = element('div', { class: 'cells-story' }, ...lines, editNote, progress);
  let shownId: number | undefined;
  // It grows but does not shrink, or the fields under it would jump as the sentences change.
  watchSize(story, signal, () => {
    story.style.minHeight = `${story.getBoundingClientRect().height}px`;
  });

  function show(inspection: Inspection, isAtStart: boolean): void {
    const { id, lastTick } = inspection;
    if (id !== shownId) story.style.minHeight = '';
    shownId = id;
    const sentences = sentencesOn(inspection, isAtStart).map(sayMessage);
    lines.forEach((line, at) => setText(line, sentences.at(at) ?? ''));
    setAttribute(editNote, 'hidden', !(lastTick?.kind === 'explained' && lastTick.isEditedSince));
    const retraced = lastTick?.kind === 'unknown' ? lastTick.retraced : null;
    setAttribute(progress, 'hidden', retraced === null);
    setAttribute(progress, 'value', retraced ?? 0);
  }
  return { element: story, show };
}

function sentencesOn({ id, lastTick }: Inspection, isAtStart: boolean): Message[] {
  if (!lastTick) return [message('cells.goneAtTick', id)];
  if (isAtStart) return [message('story.stepOnce')];
  switch (lastTick.kind) {
    case 'explained': {
      const { move, sight, rule } = describeExplanation(lastTick.explanation, lastTick.rule);
      return [move, sight, rule];
    }
    case 'new':
      return [message('story.added'), message('story.stepOnce')];
    case 'unknown':
      return [message(lastTick.retraced === null ? 'story.working' : 'story.replaying')];
    case 'failed':
      return [message('story.failed', lastTick.reason), message('story.stepOnce')];
  }
}

function* discsOf(numbers: Float64Array, toGo: number): Generator<Disc> {
  for (let at = 0; at < numbers.length; at += SEEN_NUMBERS) {
    const [x, y, radius, move] = numbers.subarray(at, at + SEEN_NUMBERS);
    yield glided({ x, y, radius }, move, toGo);
  }
}
