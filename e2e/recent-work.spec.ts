import {
  SLOW,
  alert,
  button,
  chooseFile,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  openFile,
  test,
  visit,
} from './testing/page.ts';
import { doSomeWork, expectStored, expectWork, multiplyStored } from './testing/stored-work.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

const rows = (page) => page.getByRole('dialog').getByRole('listitem');

test('a second tab adds to Recent work only once it is edited', async ({ page, context }) => {
  await doSomeWork(page);
  const second = await context.newPage();
  await visit(second);
  await goToTick(second, 12);
  await expectStored(second, { tick: 12 });
  await button(second, 'Recent work').click();
  await expect(rows(second)).toHaveText([/trio.txt.*Open in another tab/]);
  await expect(button(rows(second), 'Delete')).toBeDisabled();

  await button(page, 'Recent work').click();
  await expect(page.getByRole('dialog')).toContainText('Nothing yet');
  await button(page, 'Close').click();

  await button(second, 'Close').click();
  await button(second, 'Undo').click();
  await expectStored(second, { tick: 0, edited: true });
  await button(page, 'Recent work').click();
  await expect(rows(page)).toHaveText([/trio.txt.*Edited.*3 cells/]);
});

test('a copy that is given answers is kept as work', async ({ page, context }) => {
  await visit(page, '?sample=four');
  await openFile(page, 'asked.txt', '200 100\n1\n10 10 2 0 r\n1\n0 0\n');
  await expectStored(page, { title: 'asked.txt', size: '1 cell' });
  const second = await context.newPage();
  await visit(second);
  await expectStored(second, { isCopy: true });
  await chooseFile(second, 'mine.txt', '10 10 r\n');
  await expectStored(second, { isCopy: false });
  await button(page, 'Recent work').click();
  await expect(rows(page)).toHaveText([/asked.txt.*Answers/]);
});

test(
  'a row has a picture and a size, and can be renamed, deleted and put back',
  SLOW,
  async ({ page }) => {
    await doSomeWork(page);
    await openTrio(page, 'second.txt');
    await expectStored(page, { title: 'second.txt', size: '3 cells' });
    await visit(page, '?sample=four');
    await button(page, 'Recent work').click();
    await expect(rows(page)).toHaveText([
      /second.txt.*3 cells/,
      /trio.txt.*2 cells · tick 10.* kB/,
    ]);
    await expectNoSeriousAxeFaults(page);
    // Only the second still has the large red cell in its middle.
    const middles = await page.locator('img.recent-picture').evaluateAll((pictures) =>
      Promise.all(
        pictures.map(async (picture) => {
          await picture.decode();
          const context = new OffscreenCanvas(2, 2).getContext('2d');
          context.drawImage(picture, -picture.naturalWidth / 2, -picture.naturalHeight / 2);
          return context.getImageData(0, 0, 1, 1).data[0] > 200;
        }),
      ),
    );
    expect(middles).toEqual([true, false]);

    await button(rows(page).last(), 'Rename').click();
    await field(page, 'Name').fill('<b>Two left</b>');
    await page.keyboard.press('Enter');
    await expect(rows(page).last()).toContainText('<b>Two left</b>');
    await button(rows(page).last(), 'Delete').click();
    await expect(rows(page)).toHaveCount(1);
    await button(rows(page), 'Delete').click();
    await expect(rows(page)).toHaveCount(0);
    for (const count of [1, 2]) {
      await button(page, 'Put it back').click();
      await expect(rows(page)).toHaveCount(count);
    }
    await button(rows(page).first(), 'Delete').click();
    await expect(page.getByText('Deleted “second.txt”.')).toBeVisible();

    await page.reload();
    await expect(cellCount(page)).toHaveText('4');
    await button(page, 'Recent work').click();
    await expect(rows(page)).toHaveCount(1);
    await page.getByRole('button', { name: 'Two left' }).click();
    await expectWork(page);
    await expect(page.getByRole('banner')).toContainText('<b>Two left</b>');
  },
);

test(
  'hundreds of worlds are all kept, and can be found, renamed and deleted one by one',
  SLOW,
  async ({ page }) => {
    await page.addInitScript(() => {
      window.askedToPersist = 0;
      navigator.storage.persist = async () => ++window.askedToPersist > 0;
    });
    await visit(page, '?sample=four');
    await openTrio(page);
    expect(await page.evaluate('askedToPersist')).toBe(0);
    await deleteLargeCell(page);
    await goToTick(page, 10);
    await expectStored(page, { edited: true, tick: 10 });
    expect(await page.evaluate('askedToPersist')).toBe(1);
    await multiplyStored(page, 'trio.txt', 300);
    await openTrio(page, 'second.txt');
    await goToTick(page, 1);
    await expectStored(page, { title: 'second.txt', tick: 1 });
    await button(page, 'Recent work').click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText('301 worlds');

    await dialog.getByRole('searchbox').fill('WORLD 299');
    await expect(rows(page)).toHaveText([/World 299/]);
    await dialog.getByRole('searchbox').fill('');
    const items = dialog.locator('li');
    await button(items.nth(1), 'Delete').dblclick({ delay: 100 });
    await expect(dialog).toContainText('Deleted “World 0”.300 worlds');

    // The name takes more lines than its field, and so moves the rows below.
    const long = 'A name so long that it goes on for two lines of the list, and a little more';
    await button(items.nth(0), 'Rename').click();
    await page.keyboard.insertText(long);
    await button(items.nth(2), 'Rename').click({ delay: 100, position: { x: 10, y: 2 } });
    await page.keyboard.type('Two words');
    await page.keyboard.press('Enter');
    await expectStored(page, { title: 'Two words' });
    await expectStored(page, { title: long });

    await items.last().getByRole('button').first().click();
    await expect(page.getByRole('banner')).toContainText('World 299');
    await expectWork(page);
  },
);

test('when space runs out nothing is removed, and deleting a world lets saving go on', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL);
  await page.goto('third-party-notices.txt');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 3_000_000 });
  await doSomeWork(page);
  // Work that no compression makes smaller, and that leaves no room for the next two worlds.
  await page.evaluate(async () => {
    const length = 2_950_000 - (await navigator.storage.estimate()).usage;
    const opening = indexedDB.open('rgby-autosave');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction('work', 'readwrite').objectStore('work');
    const bytes = Uint8Array.from({ length }, (_, at) => 1e9 * Math.sin(at));
    const entry = { version: 1, id: 'large', world: 'cells', title: 'Large', edited: true };
    const more = { fromFile: false, over: false, tick: 0, savedAtMs: 1, byteLength: bytes.length };
    store.put({ ...entry, ...more }, 'entry/large');
    store.put(bytes, 'session/large');
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  });
  const cells = Array.from(
    { length: 10_000 },
    (_, at) => `${(at % 100) * 5 + 3 + Math.sin(at)} ${at / 20 + 3 + Math.cos(at)} 0.5 0 r`,
  );
  for (const name of ['replaced.txt', 'open.txt']) {
    await openFile(page, name, ['510 510', cells.length, ...cells].join('\n'));
    await expect(alert(page)).toContainText('storage is full');
  }
  await button(page, 'Make room').click();
  await expect(page.getByText('Storage is full. Delete worlds')).toBeVisible();
  await expect(rows(page)).toHaveText([/Large/, /replaced.txt.*Only in this tab/, /trio.txt/]);

  await button(rows(page).first(), 'Delete').click();
  await expect(page.getByRole('dialog')).toContainText('Deleted “Large”.2 worlds');
  await expect(page.getByText('Only in this tab')).toBeHidden();
  await expectStored(page, { title: 'replaced.txt' });
  await expectStored(page, { title: 'open.txt' });
  await button(page, 'Close').click();
  await expect(alert(page)).toHaveCount(0);
});
