/** Runs the browser tests, getting a browser first if there is none. It never skips them. */
import { chromium } from '@playwright/test';
import { existsSync } from 'node:fs';
import { findChromiumForTests } from './find-chromium.js';
import { run } from './run.js';

const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

const ADVICE = `Install Chromium or Chrome and put it on the PATH, or set RGBY_CHROMIUM to its path.
  Debian:    sudo apt-get install chromium-headless-shell
  Anywhere:  npx playwright install --with-deps chromium`;

function hasBrowser() {
  return existsSync(findChromiumForTests() ?? chromium.executablePath());
}

function installDebianChromium() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  console.error("Installing Debian's chromium-headless-shell");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', 'chromium-headless-shell'], { env });
}

/** @returns {string | undefined} Why there is no browser, if there is none. */
function getBrowser() {
  if (hasBrowser()) return undefined;
  const setting = process.env.RGBY_CHROMIUM;
  if (setting !== undefined) return `RGBY_CHROMIUM is "${setting}", which does not exist.`;
  installDebianChromium();
  if (!hasBrowser()) run(process.execPath, [PLAYWRIGHT, 'install', 'chromium']);
  return hasBrowser() ? undefined : 'No browser was found, and none could be installed.';
}

const fault = getBrowser();
if (fault) console.error(`The browser tests cannot run. ${fault}\n${ADVICE}`);
process.exitCode = fault
  ? 1
  : run(process.execPath, [PLAYWRIGHT, 'test', ...process.argv.slice(2)]);
