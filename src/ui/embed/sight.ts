/** Tells whether any of an element can be seen: not scrolled away, and not in a hidden tab. */
export function watchSight(target: Element, onChange: (isInSight: boolean) => void): void {
  let isOnScreen = false;
  const report = (): void => onChange(isOnScreen && !document.hidden);
  new IntersectionObserver((entries) => {
    isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    report();
  }).observe(target);
  document.addEventListener('visibilitychange', report);
}

const EVERY_PERCENT = Array.from({ length: 101 }, (_, percent) => percent / 100);

/** Tells how much of an element lies below the screen, even from a frame in another site. */
export function watchHiddenBelow(target: Element, onChange: (hiddenPx: number) => void): void {
  const report = (entries: IntersectionObserverEntry[]): void => {
    for (const { isIntersecting, boundingClientRect, intersectionRect } of entries) {
      onChange(isIntersecting ? boundingClientRect.bottom - intersectionRect.bottom : 0);
    }
  };
  new IntersectionObserver(report, { threshold: EVERY_PERCENT }).observe(target);
}
