/**
 * Whether the keys, the wheel and swipes are the world's. They scroll the page round the frame until
 * the reader clicks, taps or tabs to the world, and again once the reader turns to anything else.
 */
export class Engagement {
  readonly #area: HTMLElement;
  readonly #bar: HTMLElement;
  readonly #onRelease: () => void;

  /** `area` holds the world, and has the class `engaged` for as long as the reader is. */
  constructor(area: HTMLElement, bar: HTMLElement, onRelease: () => void) {
    this.#area = area;
    this.#bar = bar;
    this.#onRelease = onRelease;
    for (const type of ['wheel', 'touchmove', 'pointermove']) {
      area.addEventListener(type, (event) => this.#screen(event), { capture: true, passive: true });
    }
    // A touch that turns into a scroll is cancelled, and never comes up.
    area.addEventListener('pointerup', () => this.engage(), { capture: true });
    area.addEventListener('focusin', () => this.engage());
    // A button that is clicked decides for itself, so only the keyboard's focus counts here.
    bar.addEventListener('focusin', () => {
      if (bar.querySelector(':focus-visible')) this.release();
    });
    addEventListener('blur', () => this.release());
  }

  get isEngaged(): boolean {
    return this.#area.classList.contains('engaged');
  }

  /** It takes the focus, which a tap may not give. Only by losing that can a frame tell of a tap outside. */
  engage(): void {
    this.#area.classList.add('engaged');
    if (this.#hasFocus()) return;
    const world = this.#area.querySelector<HTMLElement>('[tabindex="0"]');
    world?.focus({ preventScroll: true, focusVisible: false });
  }

  release(): void {
    if (!this.isEngaged) return;
    this.#area.classList.remove('engaged');
    if (this.#hasFocus()) this.#bar.focus({ preventScroll: true });
    this.#onRelease();
  }

  #hasFocus(): boolean {
    return document.hasFocus() && this.#area.contains(document.activeElement);
  }

  #screen(event: Event): void {
    const isMouseDrag = event instanceof PointerEvent && event.pointerType === 'mouse';
    if (!isMouseDrag && !this.isEngaged) event.stopPropagation();
  }
}
