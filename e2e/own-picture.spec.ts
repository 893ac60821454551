/** A world from the user's own image or words. */
import { crc32 } from 'node:zlib';
import { expectCells, exported, exportedRows, world } from './testing/cells.ts';
import {
  SLOW,
  alert,
  button,
  chooseFile,
  downloaded,
  dropFile,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  openFile,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';
import { findScreenFaults } from './testing/screen-faults.ts';
import { FLAGS } from './testing/svg-samples.ts';
import { deleteLargeCell, openTrio } from './testing/trio.ts';
import { colourAt, middleOf, pixelsOf } from './testing/video.ts';

const dialog = (page) => page.getByRole('dialog', { name: 'Your own picture' });
const preview = (page) => page.getByRole('img', { name: 'Preview' });

const STAR = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
  <path d="M12 2l3 7h7l-6 5 2 8-6-4-6 4 2-8-6-5h7z"/></svg>`;

/** Twice as wide as it is high: red on the left, and blue on the right. */
async function flag(page, type = 'image/png') {
  const address = await page.evaluate((mediaType) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 64 });
    const context = canvas.getContext('2d');
    ['#f00', '#03f'].forEach((colour, half) => {
      context.fillStyle = colour;
      context.fillRect(64 * half, 0, 64, 64);
    });
    return canvas.toDataURL(mediaType);
  }, type);
  return Buffer.from(address.split(',')[1], 'base64');
}

async function pasteImage(target, bytes) {
  await target.evaluate(
    (node, content) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(content)], 'image.png'));
      node.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    [...bytes],
  );
}

async function openFromGallery(page) {
  await button(page, 'Samples').click();
  await button(page, 'Your own picture').click();
  await expect(field(page, 'Words')).toBeFocused();
}

async function makeWorld(page, count) {
  await expect(dialog(page)).toContainText(`${count.toLocaleString('en')} cells.`);
  await button(page, 'Make world').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectCells(page, count);
  await expect(readout(page, 'Tick')).toHaveText('0');
}

/** The least and the greatest x (column 0) or y (column 1) of one colour's visible cells. */
function extent(rows, letter, column) {
  const values = rows.filter((row) => row[4] === letter && row[2] > 0.2).map((row) => +row[column]);
  return { least: Math.min(...values), most: Math.max(...values) };
}

test('an image becomes a world that links, saves and outlives a reload', SLOW, async ({ page }) => {
  await visit(page, '?sample=four');
  await chooseFile(page, 'flag.png', await flag(page));
  await expect(preview(page)).toBeVisible();
  await expectNoSeriousAxeFaults(page);
  await makeWorld(page, 12_000);
  const rows = await exportedRows(page);
  expect(extent(rows, 'r', 0).most).toBeLessThan(extent(rows, 'b', 0).least);

  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const friend = await page.context().newPage();
  await visit(friend, await field(page, 'Link address').inputValue());
  expect(await exportedRows(friend)).toEqual(rows);
  await button(page, 'Close').click();

  await goToTick(page, 47);
  const session = await downloaded(page, () => button(page, 'Save').click());
  await openFile(friend, session.name, session.bytes);
  await goToTick(friend, 0);
  expect(await exportedRows(friend)).toEqual(rows);
  await friend.close();

  await page.reload();
  await expectCells(page, 12_000);
  await switchWorld(page, 'Snake');
  await button(page, 'Recent work').click();
  await expect(page.getByRole('dialog')).toContainText('flag.png');
});

test('words in any script make a world that dissolves, and stay text', async ({ page }) => {
  await visit(page, '?sample=four');
  await openFromGallery(page);
  await field(page, 'Words').fill('   ');
  await expect(button(page, 'Make world')).toBeDisabled();
  await expectNoSeriousAxeFaults(page);

  const words = '<b>Hi</b> 你好 مرحبا नमस्ते 🙂';
  await field(page, 'Words').fill(words);
  await page.mouse.click(5, 400);
  await expect(field(page, 'Words')).toHaveValue(words);
  await field(page, 'Number of cells').fill('250001');
  await expect(dialog(page)).toContainText('from 1000 up to 250000');
  await expect(button(page, 'Make world')).toBeDisabled();
  await button(page, 'Dissolves').click();
  await field(page, 'Number of cells').fill('2000');
  await page.keyboard.press('Enter');

  await expectCells(page, 2000);
  await expect(page.getByRole('banner')).toContainText(words);
  expect((await exported(page, 'Scene file')).name).toBe('b-Hi-b-你好-مرحبا-नमस्ते.txt');
  await button(page, 'Full speed').click();
  await button(page, 'Play').click();
  await expect(page.getByText('Frozen', { exact: true })).toBeVisible();
});

test('words are bright in the world', async ({ page }) => {
  await visit(page, '?sample=four&renderer=cpu');
  await openFromGallery(page);
  await field(page, 'Words').fill('I');
  await makeWorld(page, 12_000);
  const redInMiddle = async () => {
    const picture = await pixelsOf(page.locator('.cells-viewport canvas').first());
    const [left, top] = [picture.width / 2 - 10, picture.height / 2 - 10];
    const reds = Array.from(
      { length: 400 },
      (_, at) => colourAt(picture, left + (at % 20), top + at / 20)[0],
    );
    return reds.reduce((sum, red) => sum + red) / reds.length;
  };
  await expect.poll(redInMiddle).toBeGreaterThan(150);
});

test(
  'an SVG opens as its editor wrote it, by any way in, and runs and fetches nothing',
  SLOW,
  async ({ page }) => {
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    await visit(page, '?sample=four');
    await openFromGallery(page);
    await field(page, 'Number of cells').fill('1000');
    await button(page, 'Dissolves').click();
    const chooseInDialog = (_, name, content) =>
      field(page, 'Choose image').setInputFiles({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(content),
      });
    const ways = [chooseInDialog, chooseFile, dropFile];

    for (const [at, [name, content]] of Object.entries(FLAGS).entries()) {
      // An image takes the place of the words, which shows that it has been read.
      await field(page, 'Words').fill('.');
      await ways[at % ways.length](page, `${name}.svg`, content);
      await expect(field(page, 'Words'), name).toHaveValue('');
      await expect(page.locator('.own-picture-preview')).not.toHaveAttribute('aria-busy');
      const picture = await pixelsOf(preview(page));
      const across = (colour) => middleOf(picture, colour)?.[0] / picture.width;
      expect(picture.width / picture.height, name).toBeCloseTo(1.9, 0);
      expect(across([0xee, 0x40, 0x35]), name).toBeCloseTo(0.26, 1);
      expect(across([0x41, 0x79, 0xff]), name).toBeCloseTo(0.74, 1);
    }
    expect(fetched.filter((url) => !url.startsWith('data:') && url.includes('pried'))).toEqual([]);
  },
);

test('a photograph that is dropped on another world is turned upright', async ({ page }) => {
  await visit(page, '?world=snake');
  const jpeg = await flag(page, 'image/jpeg');
  // An Exif segment whose one entry says to turn the picture a quarter clockwise.
  const exif = 'ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000';
  const segment = Buffer.from(exif.replaceAll(' ', ''), 'hex');
  await dropFile(
    page,
    'photo.jpg',
    Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]),
  );
  await field(page, 'Number of cells').fill('4000');
  await makeWorld(page, 4000);
  const rows = await exportedRows(page);
  expect(extent(rows, 'r', 1).least).toBeGreaterThan(extent(rows, 'b', 1).most);
});

test('an image can be pasted or chosen in the dialog, and closing loses nothing', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await deleteLargeCell(page);
  await pasteImage(world(page), await flag(page, 'image/webp'));
  await expect(field(page, 'Invert')).not.toBeChecked();

  await field(page, 'Words').fill('Hello');
  await expect(field(page, 'Invert')).toBeHidden();
  await pasteImage(field(page, 'Words'), await flag(page));
  await expect(field(page, 'Words')).toHaveValue('');

  const star = { name: 'star.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(STAR) };
  await field(page, 'Choose image').setInputFiles(star);
  await field(page, 'Invert').and(page.locator(':checked')).click();
  await expect(dialog(page)).toContainText('There is nothing to see in “star.svg”.');

  await page.keyboard.press('Escape');
  await expectCells(page, 2);
  await button(page, 'Undo').click();
  await expectCells(page, 3);
});

test('an absurdly large image, or a broken one, is refused by name', async ({ page }) => {
  await visit(page, '?sample=four');
  const png = await flag(page);
  const huge = Buffer.from(png);
  for (const offset of [16, 20]) huge.writeUInt32BE(30_000, offset);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  for (const [name, content, reason] of [
    ['huge.png', huge, 'is too large: it has 30,000 × 30,000 pixels'],
    ['cut.svg', STAR.slice(0, -10), 'could not be read as an image'],
    ['cut.png', png.subarray(0, 40), 'could not be read as an image'],
  ]) {
    await chooseFile(page, name, content);
    await expect(alert(page)).toContainText(`${name} ${reason}`);
  }
  await expect(dialog(page)).toHaveCount(0);
  await expectCells(page, 4);
});

test('the dialog fits small screens, either way up', async ({ page }) => {
  await visit(page, '?sample=four');
  await chooseFile(page, 'star.svg', STAR);
  await expect(preview(page)).toBeVisible();
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(findScreenFaults, 0)).toEqual([]);
    await expect(preview(page)).toBeInViewport({ ratio: 0.9 });
    await expect(button(page, 'Make world')).toBeInViewport();
  }
});
