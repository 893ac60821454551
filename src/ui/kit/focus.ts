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
  const home =
    path
      .filter((node) => node instanceof HTMLElement)
      .find((node) => node.matches('.section, .dialog-body') && isOnShow(node)) ??
    document.querySelector<HTMLElement>('main [role=img]');
  if (home && !home.hasAttribute('tabindex')) home.tabIndex = -1;
  home?.focus({ preventScroll: true, focusVisible: false });
}

function focused(): Element {
  return document.activeElement ?? document.body;
}

function isOnShow(target: Element): boolean {
  return target.getClientRects().length > 0;
}
