import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { segmented, type Choice } from '#ui/kit/index.ts';
import type { KeyBinding, Shell } from '#ui/shell/view.ts';
import { Pointers } from '../pointers.ts';
import type { Sketch } from '../sketch.ts';
import { addTool, deleteTool, moveTool, recolourTool } from './cell-tools.ts';
import { SelectTool } from './select-tool.ts';
import { brushTool, eraseTool } from './stroke-tools.ts';
import { ToolCard } from './tool-card.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './tool.ts';

/** The rail of tools, the card with the chosen one's controls, and their keys. */
export class Toolbox {
  readonly pointers: Pointers;
  readonly #bench: Workbench;
  readonly #select: SelectTool;
  readonly #tools: Tool[];
  readonly #rail: Choice<Tool>;
  readonly #card: ToolCard;
  #chosen: Tool;

  /** `first` is the tool that edits nothing, and is in hand at the start. */
  constructor(shell: Shell<CellTypes>, bench: Workbench, first: Tool) {
    this.#bench = bench;
    this.#select = new SelectTool(shell, bench, () => this.#use(this.#select));
    this.#chosen = first;
    const editing = [recolourTool, deleteTool, addTool, brushTool, eraseTool, moveTool];
    this.#tools = [this.#chosen, ...editing.map((create) => create(bench)), this.#select];
    this.#rail = segmented({
      label: 'Tool in hand',
      choices: this.#tools.map((tool) => ({
        value: tool,
        label: tool.label,
        icon: tool.icon,
        iconOnly: true,
        hint: `${tool.label} (${tool.key.toUpperCase()})`,
      })),
      value: this.#chosen,
      onChange: (tool) => this.#use(tool),
    });
    this.pointers = new Pointers(bench.viewport, (at) => this.#chosen.press(at));
    for (const type of ['focus', 'blur']) {
      bench.viewport.element.addEventListener(type, () => bench.viewport.refreshOverlay());
    }
    shell.toolbar.append(this.#rail.element);
    this.#card = new ToolCard(shell, bench.viewport.element, first);
  }

  choose(name: string | null): void {
    const tool = this.#tools.find(({ label }) => label.toLowerCase() === name);
    if (tool) this.#use(tool);
  }

  reset(): void {
    this.#select.cancel();
  }

  /** Shows what to watch for in the open world, if anything, unless it is being edited. */
  suggest(line: string | undefined): void {
    if (this.#chosen === this.#tools[0]) this.#card.advise(line);
  }

  draw(sketch: Sketch): void {
    const { camera } = this.#bench.viewport;
    const aimsByKeys = this.#aimsByKeys();
    const pixel = aimsByKeys ? camera.focus() : this.pointers.hover;
    const at = pixel && camera.toWorld(pixel);
    this.#chosen.draw(sketch, at);
    if (at && aimsByKeys) sketch.cross(at, 9, CURSOR_STYLE);
  }

  keys(): KeyBinding[] {
    const { pen, viewport } = this.#bench;
    return [
      ...this.#tools.map((tool) => ({
        keys: [tool.key],
        description: `${tool.label} tool`,
        run: () => this.#use(tool),
      })),
      {
        keys: ['0', ...COLOUR_NAMES.map((_, colour) => String(colour + 1))],
        description: 'Any colour, red, green, blue, yellow',
        run: (key) => pen.setInk(key === '0' ? 'random' : Number(key) - 1),
      },
      this.#keyboardPress(() => document.activeElement === viewport.element),
      ...this.#selectionKeys(),
    ];
  }

  /** Holding Enter is holding the button down: the arrow keys then drag. */
  #keyboardPress(when: () => boolean): KeyBinding {
    return {
      keys: ['Enter'],
      description: 'Use the tool at the cross; hold it and press arrows to drag',
      when,
      run: () => this.pointers.pressAtFocus(),
      release: () => this.pointers.release(),
    };
  }

  #selectionKeys(): KeyBinding[] {
    const select = this.#select;
    const isChosen = (): boolean => this.#chosen === select;
    const when = (): boolean => select.hasSelection;
    return [
      {
        keys: ['Ctrl+a'],
        description: 'Select all',
        when: isChosen,
        run: () => select.selectAll(),
      },
      { keys: ['Ctrl+c'], description: 'Copy the selection', when, run: () => void select.copy() },
      { keys: ['Ctrl+x'], description: 'Cut the selection', when, run: () => void select.cut() },
      {
        keys: ['Ctrl+v'],
        description: 'Paste the copied cells',
        // Otherwise the browser sends a paste event, which the clipboard takes if it brings cells.
        when: () => select.clipboard.isNewest,
        run: () => void select.clipboard.paste(),
      },
      {
        keys: ['Delete', 'Backspace'],
        description: 'Clear the selection',
        when,
        run: () => void select.clear(),
      },
      {
        keys: ['Escape'],
        description: 'Drop the selection',
        when: () => select.isBusy,
        run: () => select.cancel(),
      },
    ];
  }

  #aimsByKeys(): boolean {
    return !this.pointers.hover && this.#bench.viewport.element.matches(':focus-visible');
  }

  #use(tool: Tool): void {
    const isInspect = tool === this.#tools[0];
    this.#select.cancel();
    this.#chosen = tool;
    this.#rail.set(tool);
    this.#card.show(tool);
    this.#bench.viewport.element.classList.toggle('editing', !isInspect);
  }
}
