/** The page's one animation loop. It runs only while something keeps asking for another frame. */
let draw: ((nowMs: number) => void) | undefined;
let isRequested = false;

export function startAnimation(onFrame: (nowMs: number) => void): void {
  draw = onFrame;
  watchPixelRatio();
  requestFrame();
}

/** Call when the picture may have changed, and from each frame of a motion that has not ended. */
export function requestFrame(): void {
  if (isRequested || !draw) return;
  isRequested = true;
  requestAnimationFrame((nowMs) => {
    isRequested = false;
    draw?.(nowMs);
  });
}

/** Moving the window to another screen changes the ratio, and the size of no element. */
function watchPixelRatio(): void {
  const onChange = (): void => {
    watchPixelRatio();
    requestFrame();
  };
  const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  current.addEventListener('change', onChange, { once: true });
}
