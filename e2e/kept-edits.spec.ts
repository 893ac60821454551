/** An edit that has been shown outlives the page, though the world is never saved whole again. */
import { mapping } from './testing/cells.ts';
import {
  alert,
  button,
  chooseFile,
  currentTick,
  expect,
  field,
  goToTick,
  openFile,
  readout,
  switchWorld,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import {
  crash,
  doSomeWork,
  expectAttachmentsStored,
  expectChangesStored,
  expectPreviewStored,
  expectStored,
  expectWork,
  overPlainHttp,
  postponeStoredChange,
  refuseEntries,
  stopWholeSaves,
} from './testing/stored-work.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

/** Clicks the world, and returns the number of cells once that has changed. */
async function edit(page, place) {
  const before = await cellCount(page).textContent();
  await page.mouse.click(...place);
  await expect(cellCount(page)).not.toHaveText(before);
  return cellCount(page).textContent();
}

test('edits to a running sample that was never saved outlive a crash and a reload', async ({
  page,
  context,
}) => {
  await stopWholeSaves(context, 'Loom');
  await visit(page, '?sample=loom&tool=erase');
  await expect.poll(() => currentTick(page)).toBeGreaterThan(2);
  let count;
  for (const y of [250, 350, 450]) count = await edit(page, [400, y]);
  await expectChangesStored(page, 3);
  await crash(page, await context.newCDPSession(page));

  const next = await context.newPage();
  await visit(next, '?tool=erase');
  await expect(next.getByText('Restored from the autosave')).toBeVisible();
  await expect(cellCount(next)).toHaveText(count);
  await button(next, 'Play').click();
  count = await edit(next, [600, 350]);
  await expectChangesStored(next, 4);
  await next.reload();
  await expect(cellCount(next)).toHaveText(count);
});

test("a game's moves and an opened file's edits are kept in the same way", async ({
  page,
  context,
}) => {
  await stopWholeSaves(context, 'Snake');
  await stopWholeSaves(context, 'trio.txt');
  await visit(page, '?world=snake');
  await page.keyboard.press('ArrowUp');
  await expectChangesStored(page, 1);
  await page.reload();
  await expect(button(page, 'Undo')).toBeEnabled();

  await visit(page, '?sample=four&play=0');
  await openTrio(page);
  await deleteLargeCell(page);
  await expectChangesStored(page, 2);
  await page.reload();
  await expectWork(page, 0);
});

for (const kept of ['in whole saves', 'as changes alone']) {
  test(
    `what an edit sets aside or an undo takes back is kept ${kept}`,
    SLOW,
    async ({ page, context }) => {
      const isWhole = kept === 'in whole saves';
      if (!isWhole) await stopWholeSaves(context, 'wide.txt');
      await visit(page, '?sample=four');
      await openFile(page, 'wide.txt', '200 100\n1\n10 10 2 0 r\n');
      await expect(cellCount(page)).toHaveText('1');
      const at = await mapping(page, 200, 100);
      await button(page, 'Add').click();
      for (const tick of [0, 30, 60]) {
        if (tick > 0) await goToTick(page, tick);
        await edit(page, at(50 + tick, 50));
      }
      await goToTick(page, 0);
      await edit(page, at(150, 20));
      await expect(page.getByText('Undo brings them back')).toBeVisible();

      if (isWhole) {
        await switchWorld(page, 'Snake');
        await switchWorld(page, 'Cell Life');
      }
      await expect(field(page, 'Timeline')).toHaveAttribute('max', '0');
      await (isWhole ? expectStored(page, { changeCount: 4 }) : expectChangesStored(page, 4));
      await page.reload();
      await expect(cellCount(page)).toHaveText('3');
      await button(page, 'Undo').click();
      await expect(field(page, 'Timeline')).toHaveAttribute('max', '60');
      await (isWhole ? expectStored(page, { changeCount: 5 }) : expectChangesStored(page, 5));
      await page.reload();
      await expect(cellCount(page)).toHaveText('2');
      await goToTick(page, 60);
      await expect(cellCount(page)).toHaveText('4');
      await button(page, 'Redo').click();
      await expect(page.getByText('Redo went back to tick 0')).toBeVisible();
      await expect(cellCount(page)).toHaveText('3');
    },
  );
}

test('a cut-off link keeps the edited world, and so does the next reload', async ({ page }) => {
  await doSomeWork(page);
  // The first differs only after the #, so the page stays. The second loads it anew.
  for (const link of ['?world=cells#v1.99.0.AAAA', '?world=cells&title=x#v1.99.0.AAAA']) {
    await page.goto(link);
    await expect(alert(page)).toContainText('link');
    await expectWork(page);
    await page.reload();
    await expect(page.getByText('Restored from the autosave')).toBeVisible();
    await expectWork(page);
  }
});

test('Back between links opens the work of each, and a reload keeps what is shown', async ({
  page,
}) => {
  await doSomeWork(page);
  await page.goto('?world=cells#v1.99.0.AAAA');
  await openTrio(page, 'second.txt');
  await page.goBack();
  await expectWork(page);
  await page.goForward();
  await expect(page.getByRole('banner')).toContainText('second.txt');
  await page.reload();
  await expect(page.getByRole('banner')).toContainText('second.txt');
});

test('over plain HTTP, a reload moves the work and makes no copy of it', async ({
  page,
  context,
  baseURL,
}) => {
  await visit(page, `${await overPlainHttp(context, baseURL)}?sample=four`);
  expect(await page.evaluate(() => 'locks' in navigator)).toBe(false);
  await openTrio(page);
  await deleteLargeCell(page);
  await expectStored(page, { edited: true });
  await page.reload();
  await expectWork(page, 0);
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
  await openFile(page, 'second.txt', '10 10\n0\n');
  await button(page, 'Recent work').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /trio.txt.*Edited.*3 cells/,
  ]);
});

for (const firstTab of ['answers', 'is asleep']) {
  test(
    `over plain HTTP, two tabs keep their own edits if the first ${firstTab}`,
    SLOW,
    async ({ page, context, baseURL }) => {
      const host = await overPlainHttp(context, baseURL);
      await doSomeWork(page, host);
      await page.evaluate((isAsleep) => {
        if (isAsleep) BroadcastChannel.prototype.postMessage = () => {};
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (message.path?.[0] !== 'save') postMessage.call(this, message, ...rest);
        };
      }, firstTab === 'is asleep');
      const second = await context.newPage();
      await visit(second, host);
      await expectWork(second);
      await button(second, 'Recent work').click();
      const isOpen = second.getByRole('dialog').getByText('Open in another tab');
      await expect(isOpen).toHaveCount(firstTab === 'answers' ? 1 : 0);
      await button(second, 'Close').click();

      await button(page, 'Undo').click();
      await expect(cellCount(page)).toHaveText('3');
      await expectStored(page, { edited: true });
      await goToTick(second, 20);
      await expectStored(second, { tick: 20 });
      await page.reload();
      await expect(cellCount(page)).toHaveText('3');
      await expect(button(page, 'Redo')).toBeEnabled();
      await second.reload();
      await expectWork(second, 20);
    },
  );
}

test('after the storage is cleared, an edit stores all of the world again', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL);
  const clear = () => devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  await stopWholeSaves(context, 'asked.txt');
  await stopWholeSaves(context, 'Snake');
  // An edit may come before the browser says that it has closed a database, if it ever does.
  await context.addInitScript(() =>
    Object.defineProperty(IDBDatabase.prototype, 'onclose', { set: () => undefined }),
  );
  await visit(page, '?world=snake');
  // These queue behind the first writes, which clearing would otherwise race.
  await expectStored(page, { world: 'snake' });
  await expectChangesStored(page, 0);
  await expectAttachmentsStored(page, []);
  await clear();
  await page.keyboard.press('ArrowUp');
  await expectStored(page, { world: 'snake', edited: true });
  await page.reload();
  await expect(button(page, 'Undo')).toBeEnabled();

  await visit(page, '?sample=four&play=0');
  await openFile(page, 'asked.txt', '200 100\n1\n10 10 2 0 r\n1\n0 0\n');
  await chooseFile(page, 'mine.txt', '10 10 r\n');
  await expectAttachmentsStored(page, [{ name: 'mine.txt', results: { grade: {} } }]);
  const at = await mapping(page, 200, 100);
  await button(page, 'Add').click();
  await edit(page, at(50, 50));
  await clear();
  await edit(page, at(100, 50));
  await expectAttachmentsStored(page, [{ name: 'mine.txt' }]);
  await page.reload();
  await expect(cellCount(page)).toHaveText('3');
  await expect(page.getByText('mine.txt').first()).toBeVisible();
});

test('Recent work shows a drawing as it was when its tab closed', async ({ page, context }) => {
  await visit(page, '?sample=four');
  await openFile(page, 'blank.txt', '200 100\n0\n');
  await expectStored(page, { size: '0 cells' });
  await stopWholeSaves(context, 'blank.txt');
  await page.reload();
  await expect(cellCount(page)).toHaveText('0');
  const at = await mapping(page, 200, 100);
  await button(page, 'Add').click();
  await edit(page, at(50, 50));
  await expectPreviewStored(page, { size: '1 cell', picture: expect.any(String) });
  await edit(page, at(100, 50));
  await page.close();

  const next = await context.newPage();
  await visit(next, '?sample=four');
  await button(next, 'Recent work').click();
  const row = next.getByRole('dialog').getByRole('listitem');
  await expect(row).toHaveText(/blank.txt.*Edited.*2 cells/);
  await expect(row.locator('img')).toBeVisible();
});

test('a return that is cancelled short of the last edit says so', async ({ page, context }) => {
  await stopWholeSaves(context, 'Loom');
  await visit(page, '?sample=loom&tool=erase');
  await edit(page, [400, 300]);
  await expectChangesStored(page, 1);
  await postponeStoredChange(page, 1_000_000);
  await page.reload();
  await button(page, 'Cancel').click();
  await expect(page.getByText('Stopped before your last edit. Go to tick 1,000,000')).toBeVisible();
  await expect(page.getByText('Restored from the autosave')).toHaveCount(0);
});

test('a save of many megabytes needs no Blob', async ({ page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException('No Blobs here', 'UnknownError');
      return put.call(this, value, key);
    };
  });
  await visit(page, '?sample=whirlpools&play=0');
  await goToTick(page, 2);
  await expectStored(page, { tick: 2 });
  await page.reload();
  await expect(readout(page, 'Tick')).toHaveText('2');
  await expect(cellCount(page)).toHaveText('100000');
  await expect(alert(page)).toHaveCount(0);
});

test(
  'with storage full, replaced edits are not said to be kept, until it works again',
  SLOW,
  async ({ page }) => {
    await doSomeWork(page);
    const relent = await refuseEntries(page, 'QuotaExceededError');
    await button(page, 'Undo').click();
    await openTrio(page, 'second.txt');
    await expect(page.getByText('could not store “trio.txt”')).toBeVisible();
    await expect(page.getByText('are kept in Recent work')).toHaveCount(0);
    await expect(alert(page)).toContainText('storage is full');
    await button(page, 'Step').click();
    await expect(readout(page, 'Tick')).toHaveText('1');
    await expect(alert(page)).toContainText('storage is full');

    await relent();
    await expect(alert(page)).toHaveCount(0);
    await expectStored(page, { title: 'second.txt', tick: 1 });
  },
);
