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
