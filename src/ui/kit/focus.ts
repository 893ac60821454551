/** The keyboard's focus always rests on something, so that Tab and a screen reader keep their place. */

export const TEXT_FIELDS = 'input[type=text], input[type=number], textarea';

/** Moves the focus on whenever the control that has it is hidden or removed. */
export function watchFocus(): void {
  let path: EventTarget[] = [];
  // Browsers send no one event for both, but in both the control loses its size.
  const observer = new ResizeObserver(([{ target }]) => {
    const isLost = !isOnShow(target) && [target, document.body].includes(focused());
    if (isLost && document.hasFocus()) focusAround(path);
  });
  addEventListener('focusin', (event) => {
    path = event.composedPath();
    observer.disconnect();
    if (event.target instanceof Element) observer.observe(event.target);
  });
}

/**
 * Gives the keys back to the page. The focus goes to the section or the dialog that is among `path`
 * and still on show, and otherwise to the world. None of these takes Space, as another control would.
 */
export function focusAround(path: readonly EventTarget[]): void {
  const around = path
    .filter((node) => node instanceof HTMLElement)
    .filter((node) => node.matches('.section, .dialog-body'));
  // The world is missing until one has opened, and inert during a long seek.
  const world = ['main [role=img]', 'main'].flatMap((selector) => [
    ...document.querySelectorAll<HTMLElement>(selector),
  ]);
  const home = [...around, ...world].find((node) => isOnShow(node) && !node.closest('[inert]'));
  if (home && !home.hasAttribute('tabindex')) home.tabIndex = -1;
  home?.focus({ preventScroll: true, focusVisible: false });
}

export function isOnSlider(): boolean {
  return focused().matches('input[type=range]');
}

function focused(): Element {
  return document.activeElement ?? document.body;
}

export function isOnShow(target: Element): boolean {
  return target.getClientRects().length > 0;
}
