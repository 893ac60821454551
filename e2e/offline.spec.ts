/** The hosted page after one visit, when its host is gone, has been updated, or has other things to show. */
import { readFileSync } from 'node:fs';
import { ISOLATION_HEADERS } from '#shared/isolation-headers.ts';
import { exported } from './testing/cells.ts';
import { keptVersion } from './testing/offline.ts';
import {
  alert,
  button,
  expect,
  readout,
  SLOW,
  switchWorld,
  test as base,
  visit,
} from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';
import { openVideoDialog } from './testing/video.ts';

const built = (name) => readFileSync(new URL(`../dist/page/${name}`, import.meta.url), 'utf8');
const LIST = JSON.parse(built('offline.json'));

const test = base.extend({
  serviceWorkers: 'allow',
  headers: [{}, { option: true }],
  host: async ({ page, headers }, use) => {
    const host = await startStaticHost({ headers });
    await use(host);
    await page.close();
    host.stop();
  },
});

async function visitUntilKept(page, address, version = LIST.version) {
  await visit(page, address);
  await expect.poll(() => page.evaluate(keptVersion)).toBe(version);
}

/** Gives the host a build whose scripts all have new names, and takes the old ones away. */
function deploy(host, version) {
  const rename = (text) => text.replace(/(-[\w-]{8})\.js\b/g, `$1-${version}.js`);
  for (const name of LIST.files.filter((file) => file.endsWith('.js'))) {
    host.files.set(name, '').set(rename(name), rename(built(name)));
  }
  host.files.set('index.html', rename(built('index.html')));
  host.files.set('offline.json', rename(JSON.stringify({ ...LIST, version })));
  return rename(LIST.script);
}

const scriptOf = (page) => page.locator('script[src]').getAttribute('src');

test('after one visit it works with no host, and then gives way to another page', async ({
  page,
  host,
}) => {
  await visitUntilKept(page, `${host.address}?sample=four`);
  await openTrio(page);
  await deleteLargeCell(page);
  host.isDown = true;

  await visit(page, host.address);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect(cellCount(page)).toHaveText('2');
  expect(String((await exported(page, 'Web page')).bytes)).toContain('"title":"trio.txt"');
  await visit(page, `${host.address}?world=snake&seed=3`);
  await switchWorld(page, 'Calabash Battle');
  await expect(alert(page)).toHaveCount(0);

  host.isDown = false;
  host.files.set('index.html', 'Another program');
  await page.goto(host.address);
  await expect(page.locator('body')).toHaveText('Another program');
  host.isDown = true;
  await expect(page.goto(`${host.address}?world=snake`)).rejects.toThrow('ERR_');
});

test.describe('on a host that isolates it', () => {
  test.use({ headers: ISOLATION_HEADERS });

  test(
    'an update is whole or not at all, and leaves an open tab working',
    SLOW,
    async ({ page: oldTab, context, host }) => {
      await visitUntilKept(oldTab, `${host.address}?sample=four`);
      await openTrio(oldTab);
      await deleteLargeCell(oldTab);
      await oldTab.evaluate(() => (window.isSameLoad = true));

      const newScript = deploy(host, 'next');
      host.files.set('third-party-notices.txt', '');
      const page = await context.newPage();
      await visit(page, `${host.address}?world=snake`);
      expect(await scriptOf(page)).toBe(`./${newScript}`);
      await expect.poll(() => page.evaluate((name) => caches.match(name), newScript)).toBeTruthy();
      host.isDown = true;
      await visit(page, `${host.address}?world=battle`);
      expect(await scriptOf(page)).toBe(`./${LIST.script}`);

      host.isDown = false;
      host.files.delete('third-party-notices.txt');
      await visitUntilKept(page, `${host.address}?world=snake`, 'next');
      await openVideoDialog(oldTab);
      await expect(cellCount(oldTab)).toHaveText('2');
      expect(await oldTab.evaluate(() => window.isSameLoad)).toBe(true);
      host.isDown = true;
      await visit(page, `${host.address}?world=battle`);
      expect(await scriptOf(page)).toBe(`./${newScript}`);
    },
  );

  test(
    'it can be installed, under its name in the reader’s language',
    SLOW,
    async ({ page, context, host }) => {
      host.files.set('file/secret.txt', '10 10\n0\n');
      await visitUntilKept(page, `${host.address}?file=secret.txt`);
      await button(page, '简体中文').click();
      await expect(page.locator('link[rel=manifest]')).toHaveAttribute('href', /zh/);
      const browser = await context.newCDPSession(page);
      const { errors, data } = await browser.send('Page.getAppManifest');
      const { name, start_url: start, icons } = JSON.parse(data);
      expect({ errors, name }).toEqual({ errors: [], name: 'RGBY 细胞模拟' });

      host.isDown = true;
      await visit(page, `${host.address}${start}&lang=en`);
      await expect(readout(page, 'Cells')).toHaveText('0');
      for (const { src, sizes } of icons) {
        const sizeOf = async (address) => {
          const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
          return `${width}x${height}`;
        };
        expect(await page.evaluate(sizeOf, src)).toBe(sizes);
      }
      await expect(page.evaluate(() => fetch('file/secret.txt'))).rejects.toThrow(
        'Failed to fetch',
      );
    },
  );
});
