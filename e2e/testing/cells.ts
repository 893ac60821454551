import { button, downloaded, expect, openFile, readout, visit } from './page.ts';

/** Four large cells that are far apart and blind, so each goes straight until it meets a wall. */
export const FOUR_CELLS = '100 60\n4\n20 10 4 0 r\n40 50 4 0 g\n90 30 4 0 b\n60 10 4 0 y\n';

export const world = (page) => page.getByRole('img', { name: 'The world' });
export const inspector = (page) => page.getByRole('region', { name: 'Inspector' });

export async function expectCells(page, count) {
  await expect(readout(page, 'Cells')).toHaveText(String(count));
}

/** Opens a scene, and returns a function from a place in it to a place on the page. */
export async function openScene(page, scene, query = '') {
  await visit(page, `?sample=four${query}`);
  await openFile(page, 'scene.txt', scene);
  const [width, height, count] = scene.split(/\s+/).map(Number);
  await expectCells(page, count);
  await expect(readout(page, 'Tick')).toHaveText('0');
  return mapping(page, width, height);
}

export async function mapping(page, width, height) {
  const { field: floor } = await survey(page);
  return (x, y) => [
    floor.left + (x / width) * floor.width,
    floor.top + (1 - y / height) * floor.height,
  ];
}

/** For the floor and each colour: its pixels on screen, and the box around them on the page. */
export async function survey(page) {
  const style =
    'body * { visibility: hidden } .cells-viewport, .cells-viewport * { visibility: visible }';
  const origin = await world(page).boundingBox();
  const png = await page.screenshot({ clip: origin, style, scale: 'css' });
  return page.evaluate(findColours, { base64: png.toString('base64'), origin });
}

export async function findColours({ base64, origin = { x: 0, y: 0 } }) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new DataView(context.getImageData(0, 0, image.width, image.height).data.buffer);
  const styles = getComputedStyle(document.documentElement);
  const found = ['field', 'red', 'green', 'blue', 'yellow', 'danger'].map((name) => {
    const rgb = parseInt(styles.getPropertyValue(`--${name}`).trim().slice(1), 16);
    return { name, rgb, count: 0, left: Infinity, top: Infinity, right: 0, bottom: 0 };
  });
  const byRgb = new Map(found.map((box) => [box.rgb, box]));
  for (let y = 0, at = 0; y < image.height; y++) {
    for (let x = 0, { width } = image; x < width; x++, at += 4) {
      const box = byRgb.get(pixels.getUint32(at) >>> 8);
      if (!box) continue;
      box.count++;
      box.left = Math.min(box.left, origin.x + x);
      box.top = Math.min(box.top, origin.y + y);
      box.right = Math.max(box.right, origin.x + x + 1);
      box.bottom = origin.y + y + 1;
    }
  }
  return Object.fromEntries(
    found.map(({ name, count, left, top, right, bottom }) => {
      const centre = [(left + right) / 2, (top + bottom) / 2];
      return [name, { count, left, top, width: right - left, height: bottom - top, centre }];
    }),
  );
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

export async function exported(page, item) {
  await button(page, 'Export').click();
  return downloaded(page, () => button(page, item).click());
}

/** The exported scene's cells, each as its row of words. */
export async function exportedRows(page) {
  const lines = String((await exported(page, 'Scene file')).bytes).split('\n');
  return lines.slice(2, 2 + Number(lines[1])).map((line) => line.split(' '));
}
