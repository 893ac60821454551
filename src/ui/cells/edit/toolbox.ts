import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { segmented, type Choice } from '#ui/kit/controls.ts';
import { element, setText } from '#ui/kit/dom.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Viewport } from '../viewport/viewport.ts';
import './edit.css';
import { Pointers } from './pointers.ts';
import { TOOLS } from './tools.ts';
import { CURSOR_STYLE, Pen, type Editor, type Tool, type Workbench } from './workbench.ts';

/** A small phone held sideways has room under the world for one row of controls, and no more. */
const CRAMPED = matchMedia('(min-width: 560px) and (max-width: 799px) and (max-height: 500px)');

type ListedTool = (typeof TOOLS)[number] & { tool: Tool };

/** The toolbar's tools and their keys, and the card under the world with the chosen one's controls. */
export class Toolbox {
  readonly pen = new Pen();
  readonly pointers: Pointers;
  readonly #stage: HTMLElement;
  readonly #viewport: Viewport;
  readonly #editor: Editor;
  readonly #tools: ListedTool[];
  readonly #toolbar: Choice<ListedTool>;
  readonly #card = element('div', { class: 'float bottom centre cells-tool-card' });
  readonly #advice = element('p', { class: 'muted cells-advice' });
  #chosen: ListedTool;

  constructor(parts: Omit<Workbench, 'pen' | 'isChosen' | 'choose'>) {
    const { shell, viewport } = parts;
    this.#stage = shell.stage;
    this.#viewport = viewport;
    this.#editor = parts.editor;
    this.#tools = TOOLS.map((listed) => {
      const isChosen = (): boolean => this.#chosen.id === listed.id;
      const choose = (): void => this.choose(listed.id);
      return { ...listed, tool: listed.create({ ...parts, pen: this.pen, isChosen, choose }) };
    });
    this.#chosen = this.#tools[0];
    this.#toolbar = segmented({
      label: say('toolbox.name'),
      choices: this.#tools.map((value) => {
        const name = message(`tool.${value.id}`);
        const hint = say('toolbox.hint', name, value.key.toUpperCase());
        return { value, label: sayMessage(name), icon: value.icon, iconOnly: true, hint };
      }),
      value: this.#chosen,
      onChange: ({ id }) => this.choose(id),
    });
    this.pointers = new Pointers(viewport, (at) => this.#chosen.tool.press(at));
    for (const type of ['focus', 'blur']) {
      viewport.element.addEventListener(type, () => viewport.refreshOverlay());
    }
    viewport.element.addEventListener('pointerdown', () => {
      if (this.#advice.parentNode === shell.stage) this.#advice.remove();
    });
    CRAMPED.addEventListener('change', () => this.#layOutCard(), { signal: shell.signal });
    shell.toolbar.append(this.#toolbar.element);
    shell.stage.append(this.#card);
    this.choose(this.#chosen.id);
  }

  /** Resets every tool, and takes the one with this id, if there is one. */
  choose(id: string | null | undefined): void {
    for (const { tool } of this.#tools) tool.reset?.();
    const chosen = this.#tools.find((listed) => listed.id === id);
    if (!chosen) return;
    this.#chosen = chosen;
    this.#toolbar.set(chosen);
    this.#layOutCard();
    setText(this.#advice, chosen.tool.advice);
    this.#viewport.element.classList.toggle('editing', chosen.id !== 'inspect');
  }

  /** Shows what to watch for in the open world in place of Inspect's advice, or with none restores that. */
  suggest(line: Message | undefined): void {
    const { id, tool } = this.#chosen;
    if (id === 'inspect') setText(this.#advice, line ? sayMessage(line) : tool.advice);
  }

  draw(sketch: Sketch): void {
    const { camera, element: world } = this.#viewport;
    const aimsByKeys = !this.pointers.hover && world.matches(':focus-visible');
    const pixel = aimsByKeys ? camera.focus() : this.pointers.hover;
    const at = pixel && camera.toWorld(pixel);
    this.#chosen.tool.draw(sketch, at);
    if (at && aimsByKeys) sketch.crosshair(at, 9, CURSOR_STYLE);
    this.#editor.draw(sketch);
  }

  keys(): KeyBinding[] {
    return [
      ...this.#tools.map(({ id, key }) => ({
        keys: [key],
        description: message('toolbox.toolKey', message(`tool.${id}`)),
        run: () => this.choose(id),
      })),
      {
        keys: ['0', ...COLOUR_NAMES.map((_, colour) => String(colour + 1))],
        description: message('toolbox.colourKeys'),
        run: (key) => this.pen.setInk(key === '0' ? 'random' : Number(key) - 1),
      },
      {
        keys: ['Enter'],
        description: message('toolbox.pressKey'),
        when: () => document.activeElement === this.#viewport.element,
        run: () => this.pointers.pressAtFocus(),
        release: () => this.pointers.release(),
      },
      ...this.#tools.flatMap(({ tool }) => tool.keys?.() ?? []),
    ];
  }

  /** Advice that has no room in the card lies over the world, until the world is touched. */
  #layOutCard(): void {
    const { controls = [] } = this.#chosen.tool;
    this.#card.replaceChildren(this.#advice, ...controls);
    if (CRAMPED.matches && controls.length > 0) this.#stage.append(this.#advice);
  }
}
