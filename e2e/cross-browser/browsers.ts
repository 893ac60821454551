import puppeteer from 'puppeteer-core';
import { findChromium } from '../../scripts/find-chromium.js';
import { findOnPath } from '../../scripts/find-on-path.js';
import { launchWebKit } from './webkit.ts';

/** `launch` gives a tab: `{ goto(url), evaluate(code, ...args), close() }`. */
export const BROWSERS = {
  Chromium: {
    sharesMemory: true,
    launch: () =>
      launch('Chromium', {
        browser: 'chrome',
        executablePath: findChromium(),
        args: ['--no-sandbox'],
      }),
  },
  Firefox: {
    sharesMemory: true,
    launch: () =>
      launch('Firefox', {
        browser: 'firefox',
        executablePath: process.env.RGBY_FIREFOX ?? findOnPath(['firefox-esr', 'firefox']),
      }),
  },
  // Safari has SharedArrayBuffer. WebKitGTK has it only when asked.
  WebKit: { sharesMemory: true, launch: () => launchWebKit({ JSC_useSharedArrayBuffer: '1' }) },
  'WebKit without shared memory': { sharesMemory: false, launch: () => launchWebKit({}) },
};

async function launch(name, options) {
  if (!options.executablePath) {
    throw new Error(`Install ${name}, or set RGBY_${name.toUpperCase()} to its path.`);
  }
  const browser = await puppeteer.launch(options);
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (code, ...args) => page.evaluate(code, ...args),
    close: () => browser.close(),
  };
}
