/** Edits that have not reached the store are never dropped without a question. */
import { readFile } from 'node:fs/promises';
import { test as testWithErrors } from '@playwright/test';
import {
  alert,
  button,
  chooseFile,
  expect,
  findWorker,
  goToTick,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import {
  doSomeWork,
  expectQuestionOnReload,
  expectStored,
  expectWork,
  refuseEntries,
} from './testing/stored-work.ts';
import { TRIO, cellCount, openTrio } from './testing/trio.ts';

test('a reload asks while the first save of a replaced world is under way', async ({ page }) => {
  await doSomeWork(page);
  await page.reload();
  await expectWork(page);
  // A transaction that never ends holds up every later write.
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('rgby-autosave').onsuccess = ({ target: { result: database } }) => {
          const store = database.transaction('work', 'readwrite').objectStore('work');
          const keepBusy = () => (store.count().onsuccess = keepBusy);
          keepBusy();
          resolve();
        };
      }),
  );
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
  await openTrio(page, 'second.txt');
  await expectQuestionOnReload(page);
});

test('a reload asks about edits that the store refused, though it took later work', async ({
  page,
}) => {
  await doSomeWork(page);
  await refuseEntries(page, 'QuotaExceededError', 'trio.txt');
  await goToTick(page, 50);
  await expect(alert(page)).toContainText('storage is full');
  await openTrio(page, 'second.txt');
  await goToTick(page, 7);
  await expectStored(page, { title: 'second.txt', tick: 7 });
  await expectQuestionOnReload(page);
});

test('a save that the worker cannot write is reported, and the world is not replaced unasked', async ({
  page,
}) => {
  await doSomeWork(page);
  const worker = await findWorker(page, 'main');
  await worker.evaluate(() => {
    DataView.prototype.setUint32 = () => {
      throw new RangeError('Array buffer allocation failed');
    };
  });
  await goToTick(page, 50);
  await expect(alert(page)).toContainText(/Autosave failed.*allocation failed/);

  const asked = page.waitForEvent('dialog');
  await chooseFile(page, 'second.txt', TRIO);
  expect((await asked).message()).toContain('“trio.txt” could not be saved');
  await (await asked).dismiss();
  await goToTick(page, 51);
  await expectWork(page, 51);
});

testWithErrors(
  'work whose view cannot be fetched leaves the open world alone, and other files still open',
  SLOW,
  async ({ page }) => {
    await visit(page, '?world=snake');
    await page.keyboard.press('ArrowUp');
    await expectStored(page, { world: 'snake', edited: true });
    await doSomeWork(page);
    await page.route('**/view-*.js', async (route) => {
      const response = await route.fetch();
      const isSnake = (await response.text()).includes('rgby-snake');
      await (isSnake ? route.abort() : route.fulfill({ response }));
    });
    await Promise.all([page.waitForEvent('pageerror'), page.reload()]);
    await expectWork(page);
    // The failed preload raises the same alert, which opening the work may have cleared.
    await button(page, 'Dismiss').evaluateAll((found) => found[0]?.click());
    await expect(page.getByText('Something went wrong')).toBeHidden();

    await button(page, 'Recent work').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Snake' }).first().click();
    await expect(alert(page)).toContainText('Something went wrong');
    await goToTick(page, 11);
    await expectWork(page, 11);
    await expectStored(page, { title: 'trio.txt', tick: 11 });

    // Only the worker can tell which view a session needs.
    await chooseFile(page, 'snake.rgby', await readFile('samples/sessions/snake-1.rgby'));
    await expect(alert(page)).toContainText('Something went wrong');
    await goToTick(page, 12);
    await expectWork(page, 12);

    await openTrio(page, 'second.txt');
    await expect(cellCount(page)).toHaveText('3');
  },
);
