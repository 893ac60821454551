/** Whether the reader of the page around an embed can see its world, and is using it. */
import { isFullScreen } from '#ui/shell/full-screen.ts';

/**
 * Whether the keys, the wheel and swipes are the world's. They scroll the page around the frame until
 * the reader clicks, taps or tabs to the world, and again once the reader turns to anything else.
 * `area` holds the world, and has the class `engaged` in between.
 */
export function watchEngagement(
  area: HTMLElement,
  bar: HTMLElement,
  onRelease: () => void,
): { isEngaged: () => boolean; engage: () => void; release: () => void } {
  const isEngaged = (): boolean => area.classList.contains('engaged');
  const hasFocus = (): boolean => document.hasFocus() && area.contains(document.activeElement);

  /** Takes the focus, which a tap may not give: a frame learns of a tap outside only by losing the focus. */
  function engage(): void {
    area.classList.add('engaged');
    if (hasFocus()) return;
    const world = area.querySelector<HTMLElement>('[tabindex="0"]');
    world?.focus({ preventScroll: true, focusVisible: false });
  }

  function release(): void {
    if (!isEngaged()) return;
    onRelease();
    // In full screen there is no page around the world to scroll.
    if (isFullScreen()) return;
    area.classList.remove('engaged');
    if (hasFocus()) bar.focus({ preventScroll: true });
  }

  function keepFromWorld(event: Event): void {
    const isMouseDrag = event instanceof PointerEvent && event.pointerType === 'mouse';
    if (!isMouseDrag && !isEngaged()) event.stopPropagation();
  }

  for (const type of ['wheel', 'touchmove', 'pointermove']) {
    area.addEventListener(type, keepFromWorld, { capture: true, passive: true });
  }
  // A touch that turns into a scroll is cancelled, and never comes up.
  area.addEventListener('pointerup', engage, { capture: true });
  area.addEventListener('focusin', engage);
  // A button that is clicked decides for itself, so only the keyboard's focus counts here.
  bar.addEventListener('focusin', () => {
    if (bar.querySelector(':focus-visible')) release();
  });
  addEventListener('blur', release);
  return { isEngaged, engage, release };
}

const EVERY_PERCENT = Array.from({ length: 101 }, (_, percent) => percent / 100);

/**
 * Tells whether any of an element can be seen: not scrolled away, and not in a hidden tab. It also keeps
 * the element's `--hidden-below` at how much of it lies below the screen.
 */
export function watchSight(target: HTMLElement, onChange: (isInSight: boolean) => void): void {
  let isOnScreen = false;
  const report = (): void => onChange(isOnScreen && !document.hidden);
  const observe = (entries: IntersectionObserverEntry[]): void => {
    for (const { isIntersecting, boundingClientRect, intersectionRect } of entries) {
      isOnScreen = isIntersecting;
      const hiddenPx = isOnScreen ? boundingClientRect.bottom - intersectionRect.bottom : 0;
      target.style.setProperty('--hidden-below', `${hiddenPx}px`);
    }
    report();
  };
  new IntersectionObserver(observe, { threshold: EVERY_PERCENT }).observe(target);
  document.addEventListener('visibilitychange', report);
}
