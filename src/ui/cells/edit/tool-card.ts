import type { CellTypes } from '#shared/cells/types.ts';
import { element, setText } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Tool } from './tool.ts';

/** A small phone held sideways has room under the world for one row of controls, and no more. */
const CRAMPED = matchMedia('(min-width: 560px) and (max-width: 799px) and (max-height: 500px)');

/** The card under the world, with the advice and the controls of the tool in hand. */
export class ToolCard {
  readonly #stage: HTMLElement;
  readonly #card = element('div', { class: 'float bottom centre cells-tool-card' });
  readonly #advice = element('p', { class: 'muted cells-advice' });
  #tool: Tool;

  constructor({ stage, signal }: Shell<CellTypes>, world: HTMLElement, tool: Tool) {
    this.#stage = stage;
    this.#tool = tool;
    stage.append(this.#card);
    CRAMPED.addEventListener('change', () => this.#layOut(), { signal });
    world.addEventListener('pointerdown', () => {
      if (this.#advice.parentNode === stage) this.#advice.remove();
    });
    this.show(tool);
  }

  show(tool: Tool): void {
    this.#tool = tool;
    this.#layOut();
    this.advise(undefined);
  }

  /** Puts another line in the place of the tool's advice, or with none brings that back. */
  advise(line: string | undefined): void {
    setText(this.#advice, line ?? this.#tool.advice);
  }

  /** Advice that has no room in the card lies over the world, until the world is touched. */
  #layOut(): void {
    const { controls } = this.#tool;
    this.#card.replaceChildren(this.#advice, ...controls);
    if (CRAMPED.matches && controls.length > 0) this.#stage.append(this.#advice);
  }
}
