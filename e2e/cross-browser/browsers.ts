import puppeteer from 'puppeteer-core';
import { findChromium, findOnPath } from '../../scripts/find-chromium.js';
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
      launch(
        'Firefox',
        {
          browser: 'firefox',
          executablePath: process.env.RGBY_FIREFOX ?? findOnPath(['firefox-esr', 'firefox']),
          args: ['--remote-allow-system-access'],
        },
        stopWatchingWorkers,
      ),
  },
  // Safari has SharedArrayBuffer. WebKitGTK has it only when asked.
  WebKit: { sharesMemory: true, launch: () => launchWebKit({ JSC_useSharedArrayBuffer: '1' }) },
  'WebKit without shared memory': { sharesMemory: false, launch: () => launchWebKit({}) },
};

async function launch(name, options, prepare) {
  if (!options.executablePath) {
    throw new Error(`Install ${name}, or set RGBY_${name.toUpperCase()} to its path.`);
  }
  const browser = await puppeteer.launch(options);
  await prepare?.(browser);
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (code, ...args) => page.evaluate(code, ...args),
    close: () => browser.close(),
  };
}

/**
 * While a debugger watches workers, as WebDriver does, Firefox makes a worker that starts another wait
 * for the debugger. The new worker may take the signal that ends the wait, which is then for ever.
 * A Firefox whose WebDriver has no such watcher answers with an exception, which does no harm.
 */
async function stopWatchingWorkers({ connection }) {
  const watcher = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor';
  const { result } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  await connection.send('script.evaluate', {
    expression: `ChromeUtils.importESModule('${watcher}.sys.mjs').unregisterWebDriverWorkerListenerActor()`,
    target: { context: result.contexts[0].context },
    awaitPromise: false,
  });
}
