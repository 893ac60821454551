/** The page at the root of a site that has other pages, and that sends no headers. */
import { readFileSync } from 'node:fs';
import { keptVersion } from './testing/offline.ts';
import { alert, expect, SLOW, test as base, visit } from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';

const textOf = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

const test = base.extend({
  serviceWorkers: 'allow',
  site: async ({ page }, use) => {
    const site = await startStaticHost({ folder: '/' });
    const otherOrigin = site.address.replace('127.0.0.1', 'localhost');
    site.files.set('inner.html', 'A frame from elsewhere');
    site.files.set('news.html', `<iframe src="${otherOrigin}inner.html"></iframe>`);
    await use(site);
    await page.close();
    site.stop();
  },
});

const UNTOUCHED = { isIsolated: false, worker: null, frame: 'A frame from elsewhere' };

async function stateOf(page, address) {
  await page.goto(address);
  const state = await page.evaluate(() => ({
    isIsolated: crossOriginIsolated,
    worker: navigator.serviceWorker.controller?.scriptURL.split('/').at(-1) ?? null,
  }));
  return { ...state, frame: await page.frames()[1].textContent('body') };
}

async function expectIsolatedAt(page, address) {
  await visit(page, address);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect(alert(page)).toHaveCount(0);
}

async function installFromNews(page, site, name) {
  await page.goto(`${site.address}news.html`);
  await page.evaluate(async (script) => {
    await navigator.serviceWorker.register(script);
    await navigator.serviceWorker.ready;
  }, name);
}

test('the page is isolated at any address, and the host’s pages are not', async ({
  page,
  site,
}) => {
  site.files.set('life.html', textOf('../dist/page/index.html'));
  for (const path of ['', 'life.html?world=snake', '']) {
    await expectIsolatedAt(page, site.address + path);
  }
  await expect.poll(() => page.evaluate(keptVersion)).not.toBeNull();
  expect(await stateOf(page, `${site.address}news.html`)).toEqual(UNTOUCHED);

  site.files.set('index.html', site.files.get('news.html'));
  expect(await stateOf(page, `${site.address}?from=mail`)).toMatchObject({
    isIsolated: false,
    frame: UNTOUCHED.frame,
  });
});

test('the host’s own service worker keeps its pages', async ({ page, site }) => {
  site.files.set('own.js', 'addEventListener("fetch", () => undefined);');
  await installFromNews(page, site, 'own.js');
  await expectIsolatedAt(page, `${site.address}?world=snake`);
  expect(await stateOf(page, `${site.address}news.html`)).toEqual({
    ...UNTOUCHED,
    worker: 'own.js',
  });
});

test('a visitor whose worker isolates the whole site is freed on its other pages', async ({
  page,
  site,
}) => {
  site.files.set('coi-serviceworker.js', textOf('testing/coi-serviceworker-0.1.7.txt'));
  await installFromNews(page, site, 'coi-serviceworker.js');
  const news = () => stateOf(page, `${site.address}news.html`);
  const held = await news();
  expect(held.isIsolated).toBe(true);
  expect(held.frame).not.toBe(UNTOUCHED.frame);

  site.files.delete('coi-serviceworker.js');
  await news();
  const registrations = async () => (await navigator.serviceWorker.getRegistrations()).length;
  await expect.poll(() => page.evaluate(registrations)).toBe(0);
  expect(await news()).toEqual(UNTOUCHED);
});

test(
  'a visitor whose worker only isolates the page gets one that works offline',
  SLOW,
  async ({ page, site }) => {
    site.files.set('isolation-worker.js', 'addEventListener("fetch", () => undefined);');
    await page.goto(`${site.address}news.html`);
    await page.evaluate(() =>
      navigator.serviceWorker.register('isolation-worker.js', { scope: '/?' }),
    );
    site.files.delete('isolation-worker.js');
    await expectIsolatedAt(page, `${site.address}?world=snake`);
    await expect.poll(() => page.evaluate(keptVersion)).not.toBeNull();

    site.isDown = true;
    await expect(page.goto(`${site.address}news.html`)).rejects.toThrow('ERR_');
    await expectIsolatedAt(await page.context().newPage(), site.address);
  },
);
