import {
  button,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  test,
  visit,
} from './testing/page.ts';
import { doSomeWork, expectStored, expectWork } from './testing/stored-work.ts';
import { cellCount, openTrio } from './testing/trio.ts';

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

test('a row has a picture and a size, and can be renamed, deleted and put back', async ({
  page,
}) => {
  await doSomeWork(page);
  await openTrio(page, 'second.txt');
  await expectStored(page, { title: 'second.txt', size: '3 cells' });
  await visit(page, '?sample=four');
  await button(page, 'Recent work').click();
  await expect(rows(page)).toHaveText([/second.txt.*3 cells/, /trio.txt.*2 cells · tick 10.* kB/]);
  await expectNoSeriousAxeFaults(page);
  // Only the second still has the large red cell in its middle.
  const middles = await page.locator('img.recent-picture').evaluateAll((pictures) =>
    pictures.map((picture) => {
      const context = new OffscreenCanvas(2, 2).getContext('2d');
      context.drawImage(picture, -picture.naturalWidth / 2, -picture.naturalHeight / 2);
      return context.getImageData(0, 0, 1, 1).data[0] > 200;
    }),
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
  await expect(rows(page)).toHaveCount(1);

  await page.reload();
  await expect(cellCount(page)).toHaveText('4');
  await button(page, 'Recent work').click();
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('button', { name: 'Two left' }).click();
  await expectWork(page);
  await expect(page.getByRole('banner')).toContainText('<b>Two left</b>');
});
