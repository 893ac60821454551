/**
 * Leaves the wheel and swipes to the page round the frame, so that a reader can scroll past it. They
 * are the world's from a click or a tap on it, until the reader turns to something else.
 */
export class ScrollGuard {
  readonly #area: HTMLElement;

  constructor(area: HTMLElement) {
    this.#area = area;
    for (const type of ['wheel', 'touchmove', 'pointermove']) {
      area.addEventListener(type, (event) => this.#screen(event), { capture: true, passive: true });
    }
    // A touch that turns into a scroll is cancelled, and never comes up.
    area.addEventListener('pointerup', () => area.classList.add('engaged'), { capture: true });
    addEventListener('blur', () => this.reset());
  }

  reset(): void {
    this.#area.classList.remove('engaged');
  }

  #screen(event: Event): void {
    const isMouseDrag = event instanceof PointerEvent && event.pointerType === 'mouse';
    if (!isMouseDrag && !this.#area.classList.contains('engaged')) event.stopPropagation();
  }
}
