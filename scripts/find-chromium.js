import { findOnPath } from './find-on-path.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * The browser that `RGBY_CHROMIUM` names, or else one on the PATH.
 * @returns {string | undefined}
 */
export function findChromium() {
  return process.env.RGBY_CHROMIUM ?? findOnPath(NAMES);
}
