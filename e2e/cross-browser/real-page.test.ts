/** The built page, as `rgby serve`, a plain host or `rgby export` gives it, in each browser. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { worldIn } from '#cli/testing/one-file.ts';
import { rgby, scratchFolder, startRgby } from '#cli/testing/rgby.ts';
import { keptVersion } from '../testing/offline.ts';
import { startStaticHost } from '../testing/static-host.ts';
import { ENTRIES, readStored } from '../testing/read-stored.ts';
import { BROWSERS } from './browsers.ts';
import { AGAIN_AFTER_A_CRASH } from './webkit.ts';

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 100 });

/** Runs in the page: finds a control by its name, and reads it, presses it or types into it. */
function useControl(name, action, text) {
  const namesOf = (control) => [
    control.ariaLabel,
    control.labels?.[0]?.firstChild.textContent,
    control.textContent,
  ];
  const scope = document.querySelector('dialog[open]') ?? document;
  const controls = [...scope.querySelectorAll('button, input, output, [role=status]')];
  const control = controls.find((each) => namesOf(each).includes(name));
  if (!control) return null;
  if (action === 'press') control.click();
  if (action === 'type') {
    control.value = text;
    for (const type of ['input', 'change']) {
      control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  return control.textContent;
}

/** Runs in the page. */
function widestOf(selector) {
  const widths = [...document.querySelectorAll(selector)].map((each) => each.clientWidth);
  return widths.length > 0 ? Math.max(...widths) : null;
}

/** Runs in the page: how far it has got, for the report of a visit that shows no world. */
function describePage() {
  const { visibilityState, readyState, title, body } = document;
  return { address: location.href, visibilityState, readyState, title, text: body.innerText };
}

const serve = () => startRgby(['serve', '--port', '0', '--no-open']).firstLine('stdout');

const CROWD = join(import.meta.dirname, '../../samples/crowd.txt');

function exportCrowd() {
  const path = join(scratchFolder(), '细胞 1.html');
  rgby(['export', CROWD, '--out', path]);
  return pathToFileURL(path).href;
}

/** Runs in the page. */
function pressEnterIn(selector) {
  document.querySelector(selector).dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
}

/** Runs in the page: keeps the text of the next download in `downloadedText`, in place of saving it. */
function catchDownload() {
  const { createObjectURL } = URL;
  HTMLAnchorElement.prototype.click = () => undefined;
  URL.createObjectURL = (blob) => {
    void blob.text().then((text) => (globalThis.downloadedText = text));
    return createObjectURL(blob);
  };
}

async function openPage(browser, firstQuery, startHost = serve) {
  const address = await startHost();
  const tab = await browser.launch();
  onTestFinished(() => tab.close());
  const read = (name) => tab.evaluate(useControl, name, 'read');
  const use = (...words) => eventually(() => tab.evaluate(useControl, ...words)).not.toBeNull();
  async function visit(query) {
    await tab.goto(address + query);
    const progress = async () =>
      (await read('Tick')) || JSON.stringify(await tab.evaluate(describePage));
    await eventually(progress).toMatch(/^\d+$/);
  }
  await visit(firstQuery);
  return {
    visit,
    read,
    evaluate: tab.evaluate,
    press: (name) => use(name, 'press'),
    type: (name, text) => use(name, 'type', text),
    textOf: (selector) => tab.evaluate((all) => document.querySelector(all).textContent, selector),
    widestOf: (selector) => tab.evaluate(widestOf, selector),
  };
}

/** Helpers start once there is work for them, so the count rises as the world runs. */
async function expectThreads(page, browser) {
  const isSingleCore = availableParallelism() === 1;
  const threads = eventually(() => page.read('Threads'));
  if (!browser.sharesMemory) await threads.toBe('1 thread (no shared memory)');
  else await threads.toMatch(isSingleCore ? /^1 thread$/ : /^([2-9]|\d\d+) threads$/);
}

async function expectToStep(page) {
  await page.press('Step');
  await eventually(() => page.read('Tick')).toBe('1');
  expect(await page.textOf('[role=alert]')).toBe('');
}

describe.each(Object.entries(BROWSERS))('%s', { retry: AGAIN_AFTER_A_CRASH }, (_, browser) => {
  test('runs Cell Life on several threads, if it has shared memory', async () => {
    const page = await openPage(browser, '?sample=loom&play&speed=full');
    await eventually(async () => Number(await page.read('Tick'))).toBeGreaterThan(20);
    await expectThreads(page, browser);
    expect(await page.textOf('[role=alert]')).toBe('');
  });

  test('gets its threads on a plain host too, at an address with no query, and then needs no host', async () => {
    const host = await startStaticHost();
    onTestFinished(() => host.stop());
    const page = await openPage(browser, '', () => host.address);
    await expectThreads(page, browser);

    await eventually(() => page.evaluate(keptVersion)).not.toBeNull();
    host.isDown = true;
    await page.visit('');
    await expectThreads(page, browser);
  });

  test('runs Snake after a quick series of visits, none of which holds up the next', async () => {
    const page = await openPage(browser, '?world=snake');
    for (let round = 0; round < 4; round++) {
      await page.visit('?sample=four&play=0');
      await page.visit(`?world=snake&seed=${round}`);
    }
    await expectToStep(page);
  });

  test('runs the battle, and its laboratory agrees with the command', async () => {
    const page = await openPage(browser, '?world=battle&seed=1');
    await expectToStep(page);
    // Engines differ on the size of an SVG that has none of its own.
    expect(await page.widestOf('.battle-picture')).toBeLessThanOrEqual(100);

    const { brothers, demons } = JSON.parse(rgby(['battle', '--runs', '20', '--json']).stdout);
    await page.press('Balance');
    await page.type('Matches', '20');
    await page.press('Run matches');
    await eventually(() => page.textOf('dialog[open]')).toContain(
      `Matches 20: brothers ${brothers}, demons ${demons}`,
    );
  });
});

async function expectPlaceAfterReload(page, tick) {
  await eventually(() => page.evaluate(readStored, ENTRIES)).toMatchObject([{ tick }]);
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await eventually(() => page.textOf('.notices')).toBe('Restored from the autosave.');
  await eventually(() => page.read('Tick')).toBe(String(tick));
}

test.each(['Chromium', 'Firefox', 'WebKit'])(
  '%s runs one file with the same bits as the command',
  { retry: AGAIN_AFTER_A_CRASH },
  async (name) => {
    const page = await openPage(BROWSERS[name], '', exportCrowd);
    expect(await page.read('Threads')).toBe('1 thread');
    await page.type('Go to tick', '150');
    await page.evaluate(pressEnterIn, '.go-to input');
    await eventually(() => page.read('Tick')).toBe('150');

    // WebKitGTK often crashes if the file is reloaded within a second or two of a save. The cause is unknown.
    if (name !== 'WebKit') await expectPlaceAfterReload(page, 150);

    await page.evaluate(catchDownload);
    await page.press('Web page');
    await eventually(() => page.evaluate(() => globalThis.downloadedText ?? null)).not.toBeNull();
    const html = await page.evaluate(() => globalThis.downloadedText);
    const cwd = scratchFolder({ 'again.rgby': worldIn(html).session });
    const replayed = JSON.parse(rgby(['replay', 'again.rgby', '--json'], { cwd }).stdout);
    expect(replayed).toMatchObject({ tick: 150, wrong: 0 });
    expect(await page.textOf('[role=alert]')).toBe('');
  },
);
