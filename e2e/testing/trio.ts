import { button, expect, openFile, readout } from './page.ts';

/** Three blind cells that move for 300 ticks or more. The large one covers the middle of the view. */
export const TRIO = '200 200\n3\n100 100 60 0 r\n10 10 4 0 y\n190 190 4 0 b\n';

export const cellCount = (page) => readout(page, 'Cells');

export async function openTrio(page, name = 'trio.txt') {
  await openFile(page, name, TRIO);
  await expect(cellCount(page)).toHaveText('3');
}

export async function deleteLargeCell(page) {
  await button(page, 'Delete').click();
  const { x, y, width, height } = await page.locator('.stage').boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(cellCount(page)).toHaveText('2');
}
