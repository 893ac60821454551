/** Reduced motion: the system asks for it, and the user may overrule that for this page. */
import { requestFrame } from './animation.ts';

const FULL_MOTION_KEY = 'rgby-full-motion';

const systemSetting = matchMedia('(prefers-reduced-motion: reduce)');
systemSetting.addEventListener('change', requestFrame);
let isOverruled = readChoice();

export function systemReducesMotion(): boolean {
  return systemSetting.matches;
}

/** Cheap enough for every frame, and follows the setting as it changes. */
export function prefersReducedMotion(): boolean {
  return systemSetting.matches && !isOverruled;
}

export function setFullMotion(isFull: boolean): void {
  isOverruled = isFull;
  requestFrame();
  try {
    localStorage.setItem(FULL_MOTION_KEY, String(isFull));
  } catch {
    // Without storage, the choice lasts until the page is closed.
  }
}

function readChoice(): boolean {
  try {
    return localStorage.getItem(FULL_MOTION_KEY) === 'true';
  } catch {
    return false;
  }
}
