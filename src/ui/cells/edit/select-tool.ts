import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { COLOUR_NAMES, type Cell } from '#shared/cells/scene.ts';
import { boxAround, centreOf, type Box, type Point } from '#shared/cells/shapes.ts';
import { button, setEnabled, setPressed } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import { usesTouch } from '#ui/kit/input.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { CellClipboard } from './cell-clipboard.ts';
import type { Outcome } from './editor.ts';
import type { Gesture } from './pointers.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './workbench.ts';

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
