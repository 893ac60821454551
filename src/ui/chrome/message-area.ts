import { element } from '#ui/kit/index.ts';

/**
 * An empty box on the stage, which the world's style sheet keeps clear of its controls. Messages are
 * not in the stage, since they outlive it, so they learn the box's place from custom properties.
 */
export class MessageArea {
  readonly #box = element('div', { class: 'message-area' });
  readonly #observer = new ResizeObserver(() => this.#publish());

  moveTo(stage: HTMLElement): void {
    stage.append(this.#box);
    this.#observer.disconnect();
    for (const target of [stage, this.#box]) this.#observer.observe(target);
  }

  #publish(): void {
    const box = this.#box.getBoundingClientRect();
    for (const side of ['top', 'left', 'width', 'height'] as const) {
      document.body.style.setProperty(`--message-${side}`, `${box[side]}px`);
    }
  }
}
