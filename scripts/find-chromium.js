import { findOnPath } from './find-on-path.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * The browser that `RGBY_CHROMIUM` names, or else one on the PATH.
 * @returns {string | undefined}
 */
export function findChromium() {
  return process.env.RGBY_CHROMIUM ?? findOnPath(NAMES);
}

/**
 * The same, but the headless shell first. A whole browser builds its own window anew for each test,
 * which takes as long as the test does.
 * @returns {string | undefined}
 */
export function findChromiumForTests() {
  return process.env.RGBY_CHROMIUM ?? findOnPath(['chromium-headless-shell', ...NAMES]);
}
