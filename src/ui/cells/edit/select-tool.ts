import { COLOUR_NAMES, type Cell } from '#shared/cells/scene.ts';
import { boxAround, centreOf, type Box, type Point } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { CLICK, button, element, setEnabled, setPressed, token } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Gesture } from '../pointers.ts';
import type { Sketch } from '../sketch.ts';
import { CellClipboard } from './cell-clipboard.ts';
import type { Outcome } from './editor.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './tool.ts';

/** Marks a box, and copies, cuts and pastes the cells whose centres are in it. */
export class SelectTool implements Tool {
  readonly label = 'Select';
  readonly icon = 'select';
  readonly key = 's';
  readonly advice = 'Drag a box around cells.';
  readonly controls: HTMLElement[];
  /** Its cells are placed relative to the middle of the box that they were copied from. */
  readonly clipboard: CellClipboard;

  readonly #shell: Shell<CellTypes>;
  readonly #bench: Workbench;
  readonly #inks = COLOUR_NAMES.map((name) => token(name));
  readonly #buttons = {
    copy: button({ label: 'Copy', look: 'quiet', onClick: () => void this.copy() }),
    cut: button({ label: 'Cut', look: 'quiet', onClick: () => void this.cut() }),
    paste: button({ label: 'Paste', look: 'quiet', onClick: () => this.#startPasting() }),
    clear: button({ label: 'Clear', look: 'quiet', onClick: () => void this.clear() }),
  };
  #box: Box | undefined;
  #pasting = false;

  constructor(shell: Shell<CellTypes>, bench: Workbench, takeInHand: () => void) {
    this.#shell = shell;
    this.#bench = bench;
    this.clipboard = new CellClipboard(shell.signal, () => {
      takeInHand();
      this.#startPasting();
    });
    this.controls = [element('div', { class: 'segmented' }, ...Object.values(this.#buttons))];
    this.#refresh();
  }

  get hasSelection(): boolean {
    return this.#box !== undefined;
  }

  get isBusy(): boolean {
    return this.hasSelection || this.#pasting;
  }

  press(at: Point): Gesture {
    if (this.#pasting) return { release: () => void this.#pasteAt(at) };
    return {
      drag: (to) => {
        this.#box = to.x === at.x || to.y === at.y ? undefined : boxAround(at, to);
        this.#refresh();
      },
    };
  }

  draw(sketch: Sketch, at: Point | undefined): void {
    if (this.#box) sketch.boxes([this.#box], { ...CURSOR_STYLE, dashed: true, fill: '#ffffff1a' });
    if (!this.#pasting || !at) return;
    const cells = this.#placedAt(at);
    this.#inks.forEach((ink, colour) => {
      const ghosts = cells.filter((cell) => cell.colour === colour);
      sketch.rings(ghosts, 0, { colour: ink, widthPx: 1, fill: `${ink}66` });
    });
  }

  selectAll(): void {
    const { width, height } = this.#bench.viewport.camera.world;
    this.#box = { minX: 0, minY: 0, maxX: width, maxY: height };
    this.#refresh();
  }

  async copy(): Promise<void> {
    const box = this.#box;
    if (!box) return;
    const copied = await this.#copyFrom(box, this.#shell.simulation.ask('cellsIn', box));
    if (copied) this.#shell.notify(`Copied ${copied}.`);
  }

  /** One command, so that in a running world the cells that are copied are the ones that go. */
  async cut(): Promise<void> {
    const box = this.#box;
    if (!box) return;
    const send = this.#bench.editor.beginGesture();
    const copied = await this.#copyFrom(box, send({ type: 'clear', box, isCut: true }));
    if (!copied) return;
    this.#shell.notify(`Copied ${copied}, and cleared the selection.`);
    if (this.#box === box) this.cancel();
  }

  async clear(): Promise<void> {
    const box = this.#box;
    if (box && (await this.#bench.editor.edit({ type: 'clear', box }, []))) this.cancel();
  }

  cancel(): void {
    this.#box = undefined;
    this.#pasting = false;
    this.#refresh();
  }

  /** Returns how many cells were copied, in words, or else shows why none were. */
  async #copyFrom(box: Box, outcome: Promise<Outcome>): Promise<string | undefined> {
    const { x, y } = centreOf(box);
    const cells = outcome.then((result) => {
      if (result.ok)
        return result.value?.map((cell) => ({ ...cell, x: cell.x - x, y: cell.y - y }));
      this.#shell.notify(result.reason);
      return undefined;
    });
    await this.clipboard.copy(cells);
    this.#refresh();
    const count = (await cells)?.length;
    return count === undefined ? undefined : `${count} ${count > 1 ? 'cells' : 'cell'}`;
  }

  #startPasting(): void {
    this.#box = undefined;
    this.#pasting = true;
    this.#shell.notify(`${CLICK} where the copy should go.`);
    this.#refresh();
  }

  async #pasteAt(at: Point): Promise<void> {
    const cells = this.#placedAt(at);
    if (await this.#bench.editor.edit({ type: 'add', cells }, cells)) this.cancel();
  }

  #placedAt({ x, y }: Point): Cell[] {
    return this.clipboard.cells.map((cell) => ({ ...cell, x: cell.x + x, y: cell.y + y }));
  }

  #refresh(): void {
    const { copy, cut, paste, clear } = this.#buttons;
    for (const each of [copy, cut, clear]) setEnabled(each, this.hasSelection);
    setEnabled(paste, this.clipboard.cells.length > 0);
    setPressed(paste, this.#pasting);
    this.#bench.viewport.refreshOverlay();
  }
}
