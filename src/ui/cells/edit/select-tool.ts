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
import { CURSOR_STYLE, type Outcome, type Tool, type Workbench } from './workbench.ts';

/** Marks a box, and copies, cuts and pastes the cells whose centres are in it. */
export function selectTool({ shell, viewport, editor, isChosen, choose }: Workbench): Tool {
  const inks = COLOUR_NAMES.map((name) => token(name));
  /** Its cells are placed relative to the middle of the box that they were copied from. */
  const clipboard = new CellClipboard(shell.signal, () => {
    choose();
    startPasting();
  });
  const buttons = {
    copy: quietButton('selection.copy', () => void copy(box)),
    cut: quietButton('selection.cut', () => void cut(box)),
    paste: quietButton('selection.paste', startPasting),
    clear: quietButton('selection.clear', () => void clear()),
  };
  let box: Box | undefined;
  let isPasting = false;

  /** Sets the box, and brings the buttons and the outlines up to date. */
  function select(newBox: Box | undefined): void {
    box = newBox;
    for (const each of [buttons.copy, buttons.cut, buttons.clear]) setEnabled(each, hasBox());
    setEnabled(buttons.paste, clipboard.cells.length > 0);
    setPressed(buttons.paste, isPasting);
    viewport.refreshOverlay();
  }

  function selectAll(): void {
    const { width, height } = viewport.camera.world;
    select({ minX: 0, minY: 0, maxX: width, maxY: height });
  }

  function reset(): void {
    isPasting = false;
    select(undefined);
  }

  async function copy(from: Box | undefined): Promise<void> {
    const cells = from && (await copyFrom(from, shell.simulation.ask('cellsIn', from)));
    if (cells) shell.notify(message('selection.copied', cells.length));
  }

  /** One command, so that in a running world the cells that are copied are the ones that go. */
  async function cut(from: Box | undefined): Promise<void> {
    if (!from) return;
    const command = { type: 'clear', box: from, isCut: true } as const;
    const cells = await copyFrom(from, shell.simulation.send(command, editor.newGesture()));
    if (!cells) return;
    shell.notify(message('selection.wasCut', cells.length));
    if (box === from) reset();
  }

  async function clear(): Promise<void> {
    if (box && (await editor.edit({ type: 'clear', box }, []))) reset();
  }

  /** Returns the cells that were copied, or else shows why none were. */
  async function copyFrom(from: Box, outcome: Promise<Outcome>): Promise<Cell[] | undefined> {
    const { x, y } = centreOf(from);
    const cells = outcome.then((result) => {
      if (result.ok) return result.value && shifted(result.value, -x, -y);
      shell.notify(result.reason);
      return undefined;
    });
    await clipboard.copy(cells);
    select(box);
    return cells;
  }

  function startPasting(): void {
    isPasting = true;
    select(undefined);
    shell.notify(message('selection.whereToPaste', usesTouch()));
  }

  async function pasteAt({ x, y }: Point): Promise<void> {
    const cells = shifted(clipboard.cells, x, y);
    if (await editor.edit({ type: 'add', cells }, cells)) reset();
  }

  const hasBox = (): boolean => box !== undefined;
  const isNewest = (): boolean => clipboard.isNewest;
  return {
    controls: [element('div', { class: 'segmented' }, ...Object.values(buttons))],
    keys: [
      binding(['Ctrl+a'], 'selection.allKey', isChosen, selectAll),
      binding(['Ctrl+c'], 'selection.copyKey', hasBox, () => void copy(box)),
      binding(['Ctrl+x'], 'selection.cutKey', hasBox, () => void cut(box)),
      // At other times the browser sends a paste event, which the clipboard takes if it brings cells.
      binding(['Ctrl+v'], 'selection.pasteKey', isNewest, () => void clipboard.paste()),
      binding(['Delete', 'Backspace'], 'selection.clearKey', hasBox, () => void clear()),
      binding(['Escape'], 'selection.dropKey', () => hasBox() || isPasting, reset),
    ],
    press(at) {
      if (isPasting) return { release: () => void pasteAt(at) };
      return {
        drag: (to) => select(to.x === at.x || to.y === at.y ? undefined : boxAround(at, to)),
      };
    },
    draw(sketch, at) {
      if (box) sketch.boxes([box], { ...CURSOR_STYLE, dashed: true, fill: '#ffffff1a' });
      if (!isPasting || !at) return;
      const cells = shifted(clipboard.cells, at.x, at.y);
      inks.forEach((ink, colour) => {
        const ofColour = cells.filter((cell) => cell.colour === colour);
        sketch.rings(ofColour, 0, { colour: ink, widthPx: 1, fill: `${ink}66` });
      });
    },
    reset,
  };
}

function binding(keys: string[], label: Label, when: () => boolean, run: () => void): KeyBinding {
  return { keys, description: message(label), when, run };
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
