import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { describeExplanation } from '#shared/cells/explanation.ts';
import { SEEN_NUMBERS, glided } from '#shared/cells/frame.ts';
import { COLOUR_NAMES, HEADINGS, colourName, type Cell, type Disc } from '#shared/cells/scene.ts';
import { boxAround, clamp, contains, type Point } from '#shared/cells/shapes.ts';
import type { CellSize, Inspection } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { MAX_IDS } from '#shared/limits.ts';
import { iconButton } from '#ui/kit/controls.ts';
import { element, facts, note, setAttribute, setText, watchSize } from '#ui/kit/dom.ts';
import { requestFrame, token } from '#ui/kit/drawing.ts';
import { numberField } from '#ui/kit/fields.ts';
import { usesTouch } from '#ui/kit/input.ts';
import { isFullScreen } from '#ui/shell/full-screen.ts';
import { Asked } from '#ui/shell/playback.ts';
import { lengthField, type Editor } from '../edit/workbench.ts';
import { colourCounts } from '../guide/colours.ts';
import { searchPanel } from '../search/search-panel.ts';
import { SEEN_STYLE } from '../search/shown-search.ts';
import type { LineStyle } from '../viewport/sketch.ts';
import type { CellShell, Panel, Shown, Viewport } from '../viewport/viewport.ts';
import './inspector.css';

/** A cell that was asked for by id is shown among this many radii of its surroundings. */
const SPAN_IN_RADII = { least: 30, most: 120 };

const CHOSEN_STYLE: LineStyle = { colour: '#fff', widthPx: 3, backingPx: 6 };
export const VIEW_STYLE: LineStyle = {
  colour: '#fff',
  widthPx: 1,
  dashed: true,
  fill: '#ffffff1c',
};

export interface Inspector extends Panel {
  inspect: (id: number | null) => void;
  /** Inspects a cell, and brings it close, keeping at least `leastReach` around it in view. */
  find: (id: number, leastReach?: number) => void;
}

/** Find cell, and all that is known of the chosen cell: in the panel, and marked on the world. */
export function createInspector(shell: CellShell, viewport: Viewport, editor: Editor): Inspector {
  const { camera, lens } = viewport;
  const blockerStyle = { ...CHOSEN_STYLE, colour: token('danger') };
  const stop = (): void => inspect(null);
  const idField = numberField({
    label: say('inspector.find'),
    placeholder: say('inspector.id'),
    min: 0,
    max: MAX_IDS - 1,
    onCommit: find,
    onEmpty: stop,
    leavesOnEnter: true,
  });
  const advice = note(say('inspector.advice', usesTouch()));
  const dot = element('span', { class: 'swatch' });
  const title = element('h2');
  const zoom = iconButton(say('inspector.zoom'), 'target', () => {
    reachToReveal = 0;
    requestFrame();
  });
  const close = iconButton(say('inspector.close'), 'close', stop);
  const parts = [tickStory(shell.signal), cellFacts(viewport, editor)];
  const search = searchPanel(shell, viewport);
  const region = element(
    'section',
    { class: 'stack', 'aria-label': say('inspector.name'), hidden: true },
    element('div', { class: 'cells-head' }, dot, title, zoom, close),
    ...parts.map((part) => part.element),
    search.element,
  );
  let latest: { id: number; place: Point; moment: number } | undefined;
  /** Set while the camera has yet to zoom to the cell: the least distance around it to keep in view. */
  let reachToReveal: number | undefined;
  let screen: Size | undefined;

  function inspect(id: number | null): void {
    lens.change({ inspectedId: id });
    idField.set(id ?? undefined);
    reachToReveal = undefined;
    if (id !== null && !isFullScreen()) shell.showPanel();
  }

  function find(id: number, leastReach = 0): void {
    inspect(id);
    reachToReveal = leastReach;
  }

  function focusIdField(): void {
    shell.showPanel();
    idField.control.focus();
    idField.control.select();
  }

  function describe(inspection: Inspection, { status }: Shown): void {
    const { id, cell } = inspection;
    setText(title, say('inspector.title', id));
    setAttribute(dot, 'hidden', !cell);
    if (cell) dot.style.color = `var(--${COLOUR_NAMES[cell.colour]})`;
    for (const part of parts) part.show(inspection, status.tick === status.firstTick);
  }

  function keepInView({ readouts: { inspection }, status, toGo }: Shown): void {
    const before = latest;
    latest = undefined;
    if (!inspection?.cell) return;
    const { id, cell, move } = inspection;
    const [place, moment] = [glided(cell, move, toGo), status.tick - toGo];
    latest = { id, place, moment };
    if (before?.id !== id) region.scrollIntoView({ block: 'nearest' });
    if (reachToReveal !== undefined && id === lens.wanted.inspectedId) {
      camera.centreOn(place, Math.max(spanAround(cell), 2 * reachToReveal));
      reachToReveal = undefined;
    } else if (before?.id === id && before.moment !== moment && !viewport.isHeld) {
      // Not while a pointer is down, or the world would be pulled from under it.
      camera.follow(before.place, place);
    }
    // On a phone, opening the panel takes the half of the screen that the cell may have been in.
    if (camera.screen !== screen && !contains(camera.view(), cell)) camera.centreOn(cell);
    screen = camera.screen;
  }

  const isFollowing = (): boolean => lens.wanted.inspectedId !== null;
  return {
    element: element('div', { class: 'section stack' }, idField.element, advice, region),
    inspect,
    find,
    keys: [
      { keys: ['/'], description: message('inspector.findKey'), run: focusIdField },
      {
        keys: ['Escape'],
        description: message('inspector.closeKey'),
        when: isFollowing,
        run: stop,
      },
    ],
    opened: stop,
    animate(shown) {
      const { inspection } = shown.readouts;
      setAttribute(region, 'hidden', !inspection);
      setAttribute(advice, 'hidden', inspection !== null);
      if (inspection) describe(inspection, shown);
      keepInView(shown);
      search.animate?.(shown);
    },
    draw(sketch, shown) {
      const { readouts, cells, toGo } = shown;
      if (!readouts.inspection?.cell) return;
      const { move, blocker, blockerMove } = readouts.inspection;
      const cell = glided(readouts.inspection.cell, move, toGo);
      search.draw?.(sketch, shown);
      sketch.boxes([boxAround(cell, cell, cell.range)], VIEW_STYLE);
      // A search rings the cells itself, as it finds them.
      if (!readouts.search) sketch.rings(discsOf(cells.seen, toGo), 0, SEEN_STYLE);
      if (blocker) sketch.rings([glided(blocker, blockerMove, toGo)], 3.5, blockerStyle);
      sketch.rings([cell], 3.5, CHOSEN_STYLE);
    },
  };
}

function spanAround({ radius, range }: Cell): number {
  const { least, most } = SPAN_IN_RADII;
  const size = radius || range / least;
  return clamp(4 * range, least * size, most * size);
}

interface Description {
  element: HTMLElement;
  show(inspection: Inspection, isAtStart: boolean): void;
}

/** Where the cell is and what it sees, and fields for its size. */
function cellFacts(viewport: Viewport, editor: Editor): Description {
  const [colour, x, y] = [new Text(), new Text(), new Text()];
  const seen = colourCounts();
  const radiusField = lengthField('inspector.radius', (radius) => resize({ radius }));
  const rangeField = lengthField('inspector.range', (range) => resize({ range }));
  const asked = new Asked<Cell>();
  const details = element(
    'div',
    { class: 'stack' },
    facts([
      [say('inspector.colour'), colour],
      ['x', x],
      ['y', y],
      [say('inspector.sees'), seen.element],
    ]),
    element('div', { class: 'stack cells-sizes' }, radiusField.element, rangeField.element),
  );

  function resize(changes: Partial<CellSize>): void {
    const inspection = viewport.shown?.readouts.inspection;
    if (!inspection?.cell) return;
    // The other field may have been committed since the frame on screen.
    const cell = asked.value ?? inspection.cell;
    const resized = { ...cell, ...changes };
    const { radius, range } = resized;
    if (radius === cell.radius && range === cell.range) return;
    void asked.ask(resized, async () => {
      await editor.edit({ type: 'resize', id: inspection.id, radius, range }, [resized]);
    });
  }

  function show({ cell, seen: counts }: Inspection): void {
    asked.noteFrame();
    setAttribute(details, 'hidden', !cell);
    if (!cell) return;
    setText(x, String(cell.x));
    setText(y, String(cell.y));
    setText(colour, say('inspector.heading', colourName(cell.colour), HEADINGS[cell.colour].name));
    seen.set(counts);
    radiusField.set(cell.radius);
    rangeField.set(cell.range);
  }
  return { element: details, show };
}

/** What the inspected cell did in the tick that has just ended, or why that is not being told. */
function tickStory(signal: AbortSignal): Description {
  const lines = [1, 2, 3].map(() => element('p'));
  const editNote = element('div', { class: 'muted' }, say('story.editedSince'));
  const progress = element('progress', { 'aria-label': say('story.replayBar') });
  const story = element('div', { class: 'stack cells-story' }, ...lines, editNote, progress);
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
