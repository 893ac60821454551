import {
  alert,
  button,
  expect,
  findWorker,
  goToTick,
  readout,
  switchWorld,
  test as base,
  visit,
} from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

const test = base.extend({
  serviceWorkers: 'allow',
  host: async ({ page }, use) => {
    const host = await startStaticHost();
    await use(host);
    await page.close();
    host.stop();
  },
});

async function expectWorkSurvivesDeath(page, kill) {
  await openTrio(page);
  await goToTick(page, 5);
  await deleteLargeCell(page);
  await goToTick(page, 20);
  await (await findWorker(page, 'main')).evaluate(kill);

  await expect(alert(page)).toContainText(/worker stopped.*restored/);
  await expect(cellCount(page)).toHaveText('2');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('21');
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
}

test('a worker that throws is reported, and the world comes back with its edits', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await expectWorkSurvivesDeath(page, () => reportError(new Error('out of luck')));
  await expect(alert(page)).toContainText('out of luck');
  await button(page, 'Play').click();
  await expect(alert(page)).toHaveCount(0);
});

test('a plain host gets isolation from a service worker, and is not needed again', async ({
  page,
  host,
}) => {
  await visit(page, `${host.address}?sample=four`);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect(cellCount(page)).toHaveText('4');
  await page.waitForLoadState('networkidle');
  host.stop();

  const titles = await page.getByRole('navigation').getByRole('link').allTextContents();
  for (const title of titles.reverse()) await switchWorld(page, title);
  await button(page, 'Samples').click();
  const picture = page.getByRole('dialog').locator('img').last();
  await picture.scrollIntoViewIfNeeded();
  await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
  await page.keyboard.press('Escape');
  await expectWorkSurvivesDeath(page, () => void setTimeout(() => self.close()));
});

test('without isolation the page runs on one worker, and says so', async ({ page, host }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await visit(page, `${host.address}?sample=four`);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await expect(page.getByText('not cross-origin isolated')).toBeVisible();
  await expect(readout(page, 'Threads')).toHaveText('1 thread (not isolated)');
  await openTrio(page);
  await button(page, 'Play').click();
  await deleteLargeCell(page);
  await expect(readout(page, 'Tick')).not.toHaveText('0');
  expect(page.workers()).toHaveLength(1);
});

test('without IndexedDB the page works, and says that it cannot autosave', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
  });
  await visit(page, '?sample=four');
  await expect(alert(page)).toContainText('Autosave failed');
  await goToTick(page, 7);
  await visit(page, '?world=snake');
  await expect(readout(page, 'Best')).toHaveText('0');
});

test('with all cookies blocked a world opens, and Recent work brings back what the tab holds', async ({
  page,
}) => {
  // Firefox then refuses locks and channels between tabs, as well as storage.
  await page.addInitScript(() => {
    function refuse() {
      throw new DOMException('The operation is insecure.', 'SecurityError');
    }
    IDBFactory.prototype.open = window.BroadcastChannel = refuse;
    LockManager.prototype.query = async () => refuse();
    // This script does not reach the worker, so that has a lock which the page may wait for.
    LockManager.prototype.request = async (name) => name.startsWith('rgby-worker') || refuse();
  });
  await visit(page, '?sample=four');
  await openTrio(page, 'first.txt');
  await deleteLargeCell(page);
  await openTrio(page, 'second.txt');
  await button(page, 'Recent work').click();
  await page.getByRole('button', { name: /first.txt.*Only in this tab/ }).click();
  await expect(cellCount(page)).toHaveText('2');

  await button(page, 'Recent work').click();
  await button(page, 'Rename').first().click();
  await page.keyboard.type('Renamed\n');
  await button(page.getByRole('dialog'), 'Delete').first().click();
  await expect(page.getByRole('dialog')).toContainText('Deleted “Renamed”.');
  await expect(alert(page)).not.toContainText('went wrong');
});

test('the page ships the notices of the libraries in it', async ({ request }) => {
  const notices = await (await request.get('third-party-notices.txt')).text();
  for (const name of ['comlink', 'fflate', 'idb-keyval', 'pure-rand', 'uplot']) {
    expect(notices).toMatch(new RegExp(`^## ${name} - \\d`, 'm'));
  }
  expect(notices).toContain('Permission is hereby granted');
});
