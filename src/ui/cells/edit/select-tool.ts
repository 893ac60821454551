import * as v from 'valibot';
import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { cellSchema } from '#shared/cells/commands.ts';
import { COLOUR_NAMES, type Cell } from '#shared/cells/scene.ts';
import { boxAround, centreOf, type Box, type Point } from '#shared/cells/shapes.ts';
import { MAX_PASTED_CELLS } from '#shared/limits.ts';
import { button, setEnabled, setPressed } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import { TEXT_FIELDS, usesTouch } from '#ui/kit/input.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Gesture } from './pointers.ts';
import { CURSOR_STYLE, type Outcome, type Tool, type Workbench } from './workbench.ts';

/** Marks a box, and copies, cuts and pastes the cells whose centres are in it. */
export class SelectTool implements Tool {
  readonly advice = say('tool.select.advice');
  readonly #buttons = {
    copy: quietButton('selection.copy', () => void this.#copy()),
    cut: quietButton('selection.cut', () => void this.#cut()),
    paste: quietButton('selection.paste', () => this.#startPasting()),
    clear: quietButton('selection.clear', () => void this.#clear()),
  };
  readonly controls = [element('div', { class: 'segmented' }, ...Object.values(this.#buttons))];

  readonly #bench: Workbench;
  /** Its cells are placed relative to the middle of the box that they were copied from. */
  readonly #clipboard: CellClipboard;
  readonly #inks = COLOUR_NAMES.map((name) => token(name));
  #box: Box | undefined;
  #isPasting = false;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#clipboard = new CellClipboard(bench.shell.signal, () => {
      bench.choose();
      this.#startPasting();
    });
    this.reset();
  }

  press(at: Point): Gesture {
    if (this.#isPasting) return { release: () => void this.#pasteAt(at) };
    return {
      drag: (to) => this.#select(to.x === at.x || to.y === at.y ? undefined : boxAround(at, to)),
    };
  }

  draw(sketch: Sketch, at: Point | undefined): void {
    if (this.#box) sketch.boxes([this.#box], { ...CURSOR_STYLE, dashed: true, fill: '#ffffff1a' });
    if (!this.#isPasting || !at) return;
    const cells = shifted(this.#clipboard.cells, at.x, at.y);
    this.#inks.forEach((ink, colour) => {
      const ofColour = cells.filter((cell) => cell.colour === colour);
      sketch.rings(ofColour, 0, { colour: ink, widthPx: 1, fill: `${ink}66` });
    });
  }

  reset(): void {
    this.#isPasting = false;
    this.#select(undefined);
  }

  keys(): KeyBinding[] {
    const when = (): boolean => this.#box !== undefined;
    return [
      {
        keys: ['Ctrl+a'],
        description: message('selection.allKey'),
        when: () => this.#bench.isChosen(),
        run: () => this.#selectAll(),
      },
      {
        keys: ['Ctrl+c'],
        description: message('selection.copyKey'),
        when,
        run: () => void this.#copy(),
      },
      {
        keys: ['Ctrl+x'],
        description: message('selection.cutKey'),
        when,
        run: () => void this.#cut(),
      },
      {
        keys: ['Ctrl+v'],
        description: message('selection.pasteKey'),
        // Otherwise the browser sends a paste event, which the clipboard takes if it brings cells.
        when: () => this.#clipboard.isNewest,
        run: () => void this.#clipboard.paste(),
      },
      {
        keys: ['Delete', 'Backspace'],
        description: message('selection.clearKey'),
        when,
        run: () => void this.#clear(),
      },
      {
        keys: ['Escape'],
        description: message('selection.dropKey'),
        when: () => when() || this.#isPasting,
        run: () => this.reset(),
      },
    ];
  }

  #selectAll(): void {
    const { width, height } = this.#bench.viewport.camera.world;
    this.#select({ minX: 0, minY: 0, maxX: width, maxY: height });
  }

  async #copy(): Promise<void> {
    const { shell } = this.#bench;
    const box = this.#box;
    const cells = box && (await this.#copyFrom(box, shell.simulation.ask('cellsIn', box)));
    if (cells) shell.notify(message('selection.copied', cells.length));
  }

  /** One command, so that in a running world the cells that are copied are the ones that go. */
  async #cut(): Promise<void> {
    const { shell, editor } = this.#bench;
    const box = this.#box;
    if (!box) return;
    const cutting = shell.simulation.send({ type: 'clear', box, isCut: true }, editor.newGesture());
    const cells = await this.#copyFrom(box, cutting);
    if (!cells) return;
    shell.notify(message('selection.wasCut', cells.length));
    if (this.#box === box) this.reset();
  }

  async #clear(): Promise<void> {
    const box = this.#box;
    if (box && (await this.#bench.editor.edit({ type: 'clear', box }, []))) this.reset();
  }

  /** Returns the cells that were copied, or else shows why none were. */
  async #copyFrom(box: Box, outcome: Promise<Outcome>): Promise<Cell[] | undefined> {
    const { x, y } = centreOf(box);
    const cells = outcome.then((result) => {
      if (result.ok) return result.value && shifted(result.value, -x, -y);
      this.#bench.shell.notify(result.reason);
      return undefined;
    });
    await this.#clipboard.copy(cells);
    this.#select(this.#box);
    return cells;
  }

  #startPasting(): void {
    this.#isPasting = true;
    this.#select(undefined);
    this.#bench.shell.notify(message('selection.whereToPaste', usesTouch()));
  }

  async #pasteAt({ x, y }: Point): Promise<void> {
    const cells = shifted(this.#clipboard.cells, x, y);
    if (await this.#bench.editor.edit({ type: 'add', cells }, cells)) this.reset();
  }

  /** Sets the box, and brings the buttons and the outlines up to date. */
  #select(box: Box | undefined): void {
    this.#box = box;
    const { copy, cut, paste, clear } = this.#buttons;
    for (const each of [copy, cut, clear]) setEnabled(each, box !== undefined);
    setEnabled(paste, this.#clipboard.cells.length > 0);
    setPressed(paste, this.#isPasting);
    this.#bench.viewport.refreshOverlay();
  }
}

function quietButton(label: Label, onClick: () => void): HTMLElement {
  return button({ label: say(label), look: 'quiet', onClick });
}

function shifted(cells: Cell[], dx: number, dy: number): Cell[] {
  return cells.map((cell) => ({ ...cell, x: cell.x + dx, y: cell.y + dy }));
}

const TEXT_START = '{"rgbyCopiedCells":';
const textSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    rgbyCopiedCells: v.pipe(v.array(cellSchema), v.minLength(1), v.maxLength(MAX_PASTED_CELLS)),
  }),
);

/**
 * The copied cells. They also go on the system's clipboard, as text, so that they outlast the page
 * and so that a paste gives whatever was copied last: these, or a link or a scene for the shell.
 */
class CellClipboard {
  cells: Cell[] = [];
  /** The latest copy, until it is known to be on the system's clipboard, which a browser may refuse. */
  #unwritten: Promise<unknown> | undefined;
  readonly #onPaste: () => void;

  constructor(signal: AbortSignal, onPaste: () => void) {
    this.#onPaste = onPaste;
    document.addEventListener('paste', (event) => this.#receive(event), { signal });
    // After either of these, the system's clipboard may hold something newer.
    const trustSystem = (): void => (this.#unwritten = undefined);
    document.addEventListener('copy', trustSystem, { signal });
    addEventListener('blur', trustSystem, { signal });
  }

  /** Whether these cells are newer than what the system's clipboard holds. */
  get isNewest(): boolean {
    return this.#unwritten !== undefined;
  }

  /** Call within the user's gesture, as browsers require. Nothing changes if no cells come. */
  async copy(coming: Promise<Cell[] | undefined>): Promise<void> {
    const before = this.#unwritten;
    const settle = (next: Promise<unknown> | undefined): void => {
      if (this.#unwritten === copied) this.#unwritten = next;
    };
    const copied = coming.then((cells) => {
      if (cells) this.cells = cells;
      else settle(before);
    });
    this.#unwritten = copied;
    void writeToSystem(coming).then((isWritten) => {
      if (isWritten) settle(undefined);
    });
    await copied;
  }

  /** Waits for a copy that is still on its way. */
  async paste(): Promise<void> {
    await this.#unwritten;
    if (this.cells.length > 0) this.#onPaste();
  }

  #receive(event: ClipboardEvent): void {
    const { clipboardData, target } = event;
    if (!clipboardData) return;
    if (target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const text = clipboardData.getData('text/plain').trim();
    const isEmpty = text === '' && clipboardData.files.length === 0;
    const sent = this.isNewest ? undefined : cellsIn(text);
    if (!sent && !isEmpty && !this.isNewest) return;

    event.preventDefault();
    this.cells = sent ?? this.cells;
    if (!document.querySelector('dialog[open]')) void this.paste();
  }
}

function cellsIn(text: string): Cell[] | undefined {
  if (!text.startsWith(TEXT_START)) return undefined;
  const parsed = v.safeParse(textSchema, text);
  return parsed.success ? parsed.output.rgbyCopiedCells : undefined;
}

/** Returns whether the browser allowed it. A text that never comes leaves the clipboard as it is. */
async function writeToSystem(coming: Promise<Cell[] | undefined>): Promise<boolean> {
  const text = coming.then((rgbyCopiedCells) => {
    if (!rgbyCopiedCells) throw new Error('Nothing was copied.');
    return new Blob([JSON.stringify({ rgbyCopiedCells })], { type: 'text/plain' });
  });
  const write = async (): Promise<void> =>
    navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
  const outcomes = await Promise.allSettled([text, write()]);
  return outcomes.every(({ status }) => status === 'fulfilled');
}
