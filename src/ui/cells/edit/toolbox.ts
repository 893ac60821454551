import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { segmented } from '#ui/kit/controls.ts';
import { element, setText } from '#ui/kit/dom.ts';
import { usesTouch } from '#ui/kit/input.ts';
import { whatToWatch } from '../gallery/new-worlds.ts';
import type { Part } from '../viewport/viewport.ts';
import { Pointers } from './pointers.ts';
import { TOOLS } from './tools.ts';
import { CURSOR_STYLE, Pen, type Workbench } from './workbench.ts';
import './edit.css';

/** A small phone held sideways has room under the world for one row of controls, and no more. */
const CRAMPED = matchMedia('(min-width: 560px) and (max-width: 799px) and (max-height: 500px)');

/** The toolbar's tools and their keys, and the card under the world with the chosen one's controls. */
export function createToolbox(
  bench: Omit<Workbench, 'pen' | 'isChosen' | 'choose'>,
  firstId: string | null,
): Part & { pointers: Pointers } {
  const { shell, viewport, editor } = bench;
  const { camera, element: world } = viewport;
  const pen = new Pen();
  const tools = TOOLS.map(({ id, icon, key, create }) => {
    const isChosen = (): boolean => chosen.id === id;
    const tool = create({ ...bench, pen, isChosen, choose: () => choose(id) });
    // Only advice that says "click" or "tap" takes this value.
    const advice = sayMessage({ code: `tool.${id}.advice`, values: [usesTouch()] });
    return { ...tool, id, icon, key, advice, name: message(`tool.${id}`) };
  });
  let chosen = tools.find(({ id }) => id === firstId) ?? tools[0];
  const toolbar = segmented({
    label: say('toolbox.name'),
    choices: tools.map(({ id, icon, key, name }) => {
      const hint = say('toolbox.hint', name, key.toUpperCase());
      return { value: id, label: sayMessage(name), icon, iconOnly: true, hint };
    }),
    value: chosen.id,
    onChange: choose,
  });
  const card = element('div', { class: 'float bottom centre row cells-tool-card' });
  const advice = element('p', { class: 'muted cells-advice' });
  const pointers = new Pointers(viewport, (at) => chosen.press(at));

  /** Resets every tool, and takes the one with this id, if there is one. */
  function choose(id: string | undefined): void {
    for (const tool of tools) tool.reset?.();
    const tool = tools.find((each) => each.id === id);
    if (!tool) return;
    chosen = tool;
    toolbar.set(tool.id);
    layOutCard();
    setText(advice, tool.advice);
    world.classList.toggle('editing', id !== 'inspect');
  }

  /** Advice that has no room in the card lies over the world, until the world is touched. */
  function layOutCard(): void {
    const { controls = [] } = chosen;
    card.replaceChildren(advice, ...controls);
    if (CRAMPED.matches && controls.length > 0) shell.stage.append(advice);
  }

  for (const type of ['focus', 'blur'])
    world.addEventListener(type, () => viewport.refreshOverlay());
  world.addEventListener('pointerdown', () => {
    if (advice.parentNode === shell.stage) advice.remove();
  });
  CRAMPED.addEventListener('change', layOutCard, { signal: shell.signal });
  shell.toolbar.append(toolbar.element);
  shell.stage.append(card);
  choose(chosen.id);

  return {
    pointers,
    keys: [
      ...tools.map(({ id, key, name }) => ({
        keys: [key],
        description: message('toolbox.toolKey', name),
        run: () => choose(id),
      })),
      {
        keys: ['0', ...COLOUR_NAMES.map((_, colour) => String(colour + 1))],
        description: message('toolbox.colourKeys'),
        run: (key) => pen.setInk(key === '0' ? 'random' : Number(key) - 1),
      },
      {
        keys: ['Enter'],
        description: message('toolbox.pressKey'),
        when: () => document.activeElement === world,
        run: () => pointers.pressAtFocus(),
        release: () => pointers.release(),
      },
      ...tools.flatMap((tool) => tool.keys ?? []),
    ],
    opened(newWorld) {
      choose(newWorld?.tool);
      const line = chosen.id === 'inspect' && whatToWatch(newWorld?.setup);
      setText(advice, line ? sayMessage(line) : chosen.advice);
    },
    update({ readouts, status }, isFirst) {
      if (isFirst) pen.setSize(readouts.typical);
      // What a sample promises may not hold once it has been edited.
      if (status.canUndo) setText(advice, chosen.advice);
    },
    draw(sketch) {
      const aimsByKeys = !pointers.hover && world.matches(':focus-visible');
      const pixel = aimsByKeys ? camera.focus() : pointers.hover;
      const at = pixel && camera.toWorld(pixel);
      const cell = at && !chosen.draw && viewport.cellAt(at);
      if (cell) sketch.rings([cell], 2.5, CURSOR_STYLE);
      chosen.draw?.(sketch, at);
      if (at && aimsByKeys) sketch.crosshair(at, 9, CURSOR_STYLE);
      editor.draw(sketch);
    },
  };
}
