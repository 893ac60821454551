import { element } from '#ui/kit/index.ts';

/**
 * An empty box that the style sheets keep clear of controls: on the stage for alerts and progress, and
 * in the bar under it for notices. Messages outlive the stage and move into dialogs, so they are not
 * in the box, and learn its place from custom properties.
 */
export class MessageArea {
  readonly #kind: 'message' | 'notice';
  readonly #box: HTMLElement;
  readonly #observer = new ResizeObserver(() => this.#publish());

  constructor(kind: 'message' | 'notice' = 'message') {
    this.#kind = kind;
    this.#box = element('div', { class: `${kind}-area` });
  }

  /** `neighbour` is one whose change of size would move the box and leave the parent's size alone. */
  moveTo(parent: HTMLElement, neighbour = parent): void {
    parent.append(this.#box);
    this.#observer.disconnect();
    for (const target of [parent, neighbour, this.#box]) this.#observer.observe(target);
  }

  #publish(): void {
    const box = this.#box.getBoundingClientRect();
    for (const side of ['top', 'left', 'width', 'height'] as const) {
      document.body.style.setProperty(`--${this.#kind}-${side}`, `${box[side]}px`);
    }
  }
}
