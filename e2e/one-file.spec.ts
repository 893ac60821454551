/** The whole page as one file, opened from the disk or posted on a site. */
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { rgby } from '#cli/testing/rgby.ts';
import { exported } from './testing/cells.ts';
import {
  alert,
  button,
  downloaded,
  expect,
  field,
  goToTick,
  paste,
  readout,
  SLOW,
  switchWorld,
  test as base,
  visit,
} from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';
import { expectQuestionOnReload } from './testing/stored-work.ts';
import { TRIO, cellCount, deleteLargeCell } from './testing/trio.ts';
import { openVideoDialog, record } from './testing/video.ts';

const NAME = '</script><!--$& 细胞';

const test = base.extend({
  serviceWorkers: 'allow',
  /** Each test also fails if the page asks for anything but itself. */
  page: async ({ page }, use) => {
    const asked = [];
    page.context().on('request', (request) => {
      const isInside = /^(blob|data):/.test(request.url());
      if (!isInside && !request.isNavigationRequest()) asked.push(request.url());
    });
    await use(page);
    expect(asked).toEqual([]);
  },
});

/** Runs `rgby export`, and returns the address of the file. */
function exportFile(name, words = [], input = TRIO) {
  const path = test.info().outputPath(name);
  expect(rgby(['export', ...words, '--out', path], { input }).stderr).toBe('');
  return pathToFileURL(path);
}

function writeFile(name, bytes) {
  const path = test.info().outputPath(name);
  writeFileSync(path, bytes);
  return pathToFileURL(path);
}

const title = (page) => page.locator('.top-bar .title');
const saved = async (page) => (await downloaded(page, () => button(page, 'Save').click())).bytes;

test('a file opens on its own world, keeps edits over a reload, and exports them', async ({
  page,
}) => {
  const file = exportFile('world.html', ['-', '--title', NAME]);
  await visit(page, file.href);
  await expect(title(page)).toHaveText(NAME);
  await expect(readout(page, 'Threads')).toHaveText('1 thread');
  await expect(page.locator('.notices')).toBeEmpty();
  await goToTick(page, 5);
  await deleteLargeCell(page);
  await page.reload();
  await expect(cellCount(page)).toHaveText('2');

  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const link = await field(page, 'Link address').inputValue();
  expect(link).toMatch(/^\?check=/);
  await expect(field(page, 'HTML to embed')).toHaveCount(0);
  await page.keyboard.press('Escape');

  const { bytes } = await exported(page, 'Web page');
  const withoutWorld = (text) => String(text).split('<script id="rgby-world"')[0];
  expect(withoutWorld(bytes) === withoutWorld(readFileSync(file))).toBe(true);

  await visit(page, `${file.href}?again`);
  await expect(cellCount(page)).toHaveText('3');
  await button(page, 'Get them back').click();
  await expect(cellCount(page)).toHaveText('2');

  // A reload shows a file that was written again, though the tab remembers other work.
  writeFile('world.html', bytes);
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
  await page.reload();
  await expect(cellCount(page)).toHaveText('2');
  await expect(readout(page, 'Tick')).toHaveText('5');
  await expect(title(page)).toHaveText(NAME);
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
  await paste(page, link);
  await expect(cellCount(page)).toHaveText('2');
  await expect(alert(page)).toHaveCount(0);
});

test(
  'without a world it opens on the gallery, and has every part inside',
  SLOW,
  async ({ page }) => {
    await visit(page, exportFile('empty.html').href);
    await page.getByRole('button', { name: /^Four cells/ }).click();
    await goToTick(page, 3);
    await openVideoDialog(page, { Format: 'GIF' });
    expect(String((await record(page)).bytes.subarray(0, 3))).toBe('GIF');
    await page.keyboard.press('Escape');

    await button(page, 'Keys').click();
    const opening = page.context().waitForEvent('page');
    await page.getByRole('link', { name: 'their notices' }).click();
    await expect((await opening).locator('body')).toContainText('## comlink');
    await page.keyboard.press('Escape');

    const games = [];
    for (const world of ['Calabash Battle', 'Snake']) {
      await switchWorld(page, world);
      await goToTick(page, 2);
      const { name, bytes } = await exported(page, 'Web page');
      games.push({ file: writeFile(name, bytes), session: await saved(page) });
    }
    await page.goBack();
    await expect(page).toHaveTitle(/Calabash Battle/);
    for (const { file, session } of games) {
      await visit(page, file.href);
      expect(await saved(page)).toEqual(session);
    }
    await button(page, '简体中文').click();
    await expect(title(page)).toHaveText(/^[^a-z]+$/i);
  },
);

test('where nothing is stored, it says so before the first edit, and asks before leaving', async ({
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Reflect.deleteProperty(window, name);
  });
  await visit(page, exportFile('world.html', ['-']).href);
  await expect(alert(page)).toContainText('Use Save');
  await deleteLargeCell(page);
  await expectQuestionOnReload(page);
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('it works as a site’s attachment, and says so if it is cut off', SLOW, async ({ page }) => {
    const bytes = readFileSync(exportFile('world.html', ['-', '--title', NAME]));
    const host = await startStaticHost({
      headers: {
        'Content-Type': 'text/html; charset=gbk',
        'Content-Security-Policy': 'sandbox allow-scripts',
      },
    });
    host.files.set('get', bytes);
    const address = `${host.address}get?file=7`;
    await page.goto(address).finally(() => host.stop());
    await expect(title(page)).toHaveText(NAME);
    await expect(readout(page, '细胞数')).toHaveText('3');
    expect(page.url()).toBe(address);

    await page.goto(writeFile('no-world.html', bytes.subarray(0, -60)).href);
    await expect(alert(page)).toContainText('世界不完整');
    await page.goto(writeFile('no-script.html', bytes.subarray(0, bytes.length / 2)).href);
    await expect(alert(page)).toContainText('文件不完整');
  });
});
