import which from 'which';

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

/**
 * The path of the first of these programs that is installed.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findOnPath(names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}
