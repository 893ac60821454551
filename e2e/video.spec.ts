import { FOUR_CELLS, expectCells, openScene } from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  currentTick,
  downloaded,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  findWorker,
  goToTick,
  paste,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import { findScreenFaults } from './testing/screen-faults.ts';
import {
  choose,
  colourAt,
  decode,
  isNear,
  middleOf,
  openVideoDialog,
  pixelsOf,
  record,
  videoDialog,
} from './testing/video.ts';

const RED = [0xee, 0x40, 0x35];
const GREEN = [0x2b, 0xd4, 0xa0];
const BLUE = [0x41, 0x79, 0xff];
const YELLOW = [0xff, 0xe3, 0x4d];

const timeline = (page) => page.getByRole('slider', { name: 'Timeline' });
const progress = (page) => page.getByRole('progressbar', { name: 'Recording' });

/** A session holds the tick, the history's end, the log and all that Undo and Redo would bring. */
const saved = async (page) => (await downloaded(page, () => button(page, 'Save').click())).bytes;

/** `FOUR_CELLS` is 100 metres by 60, and each cell goes a metre a second. */
function expectCellAt(picture, colour, [x, y]) {
  const pxPerMetre = picture.width / 100;
  const [across, down] = middleOf(picture, colour);
  expect(Math.hypot(across - x * pxPerMetre, down - (60 - y) * pxPerMetre)).toBeLessThan(1.5);
}

async function startLongRecording(page) {
  await openVideoDialog(page, { 'From tick': 0, 'To tick': 4000, Size: 'Large' });
  await button(page, 'Record').click();
  await expect.poll(() => progress(page).evaluate(({ value }) => value)).toBeGreaterThan(0);
}

/** Gives a function that lists what has since been written on canvases, each text once. */
async function watchPaintedWords(page) {
  const words = await page.evaluateHandle(() => {
    const written = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      written.add(text);
      fillText.call(this, text, ...place);
    };
    return written;
  });
  return () => words.evaluate((written) => [...written]);
}

/** Whether a band of the picture, given in shares of its height, has as much white as a word takes. */
function hasWhiteBetween({ width, height, data }, top, bottom) {
  let count = 0;
  for (let at = width * Math.floor(top * height); at < width * bottom * height; at++) {
    if (Math.min(data[4 * at], data[4 * at + 1], data[4 * at + 2]) > 200) count++;
  }
  return count > 200;
}

test(
  'each format plays the timeline in real time, edit included, and leaves it as it was',
  SLOW,
  async ({ page }) => {
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    const at = await openScene(page, FOUR_CELLS);
    await goToTick(page, 30);
    await button(page, 'Delete').click();
    await page.mouse.click(...at(62, 10));
    await expectCells(page, 3);
    await goToTick(page, 20);
    const before = await saved(page);

    await openVideoDialog(page, { 'From tick': 15, 'To tick': 45, Size: 'Small' });
    await expectNoSeriousAxeFaults(page);
    expect(fetched.join()).not.toContain('encoder');
    for (const [Format, framesPerSecond] of Object.entries({ MP4: 30, WebM: 30, GIF: 20 })) {
      await choose(page, { Format });
      const file = await record(page);
      expect(file.name).toBe(`scene.${Format.toLowerCase()}`);
      const { seconds, pictures } = await decode(page, file, [0.5, 2]);
      const [early, late] = pictures;
      expect(seconds).toBeCloseTo(2 + 1 / framesPerSecond, 2);
      expect([early.width, early.height]).toEqual([640, 384]);
      expectCellAt(early, RED, [20, 11.5]);
      expectCellAt(early, YELLOW, [61.5, 10]);
      expectCellAt(late, GREEN, [40, 47]);
      expectCellAt(late, BLUE, [87, 30]);
      expect(middleOf(late, YELLOW)).toBeUndefined();
    }
    expect(fetched.join()).toContain('encoder');

    await button(page, 'Close').click();
    await expect(readout(page, 'Tick')).toHaveText('20');
    await expect(timeline(page)).toHaveAttribute('max', '30');
    expect(await saved(page)).toEqual(before);
  },
);

test('a video shows what the camera shows, and glides between ticks', async ({ page }) => {
  // Zoomed in, this cell's step is many pixels long.
  await openScene(page, '4 2\n1\n2 1 0.2 0 y\n');
  await button(page, 'Zoom in').click();
  await button(page, 'Zoom in').click();
  const onScreen = await pixelsOf(page.locator('.cells-viewport canvas').first());
  await openVideoDialog(page, { 'To tick': 2, Speed: '¼×', Format: 'GIF' });
  const { pictures } = await decode(page, await record(page), [0, 0.1, 0.2, 0.3]);

  const shares = (picture) => {
    const [x, y] = middleOf(picture, YELLOW);
    return [x / picture.width, y / picture.height];
  };
  expect(shares(pictures[0])).toEqual(shares(onScreen).map((share) => expect.closeTo(share, 2)));
  const places = pictures.map((picture) => middleOf(picture, YELLOW)[0]);
  const strides = places.slice(1).map((place, frame) => place - places[frame]);
  expect(Math.min(...strides)).toBeGreaterThan(4);
  expect(Math.max(...strides) - Math.min(...strides)).toBeLessThanOrEqual(1);
});

test('one press records a finished game of Snake, with its turn and its crash', async ({
  page,
}) => {
  // The head starts in column 4 and row 10 of 20, heading right, at six steps a second.
  await visit(page, '?world=snake&seed=1');
  await goToTick(page, 3);
  await page.getByRole('img', { name: 'The snake on its board' }).press('s');
  await expect(page.getByRole('main')).toContainText('you hit the wall');
  await openVideoDialog(page);
  const words = await watchPaintedWords(page);
  const { seconds, pictures } = await decode(page, await record(page), [0, 1.5, 5]);
  expect(await words()).toEqual(['Score 0', 'Game over: you hit the wall', '0 apples in 13 steps']);
  expect(pictures.map((picture) => hasWhiteBetween(picture, 0, 0.04))).toEqual([true, true, true]);
  expect(pictures.map((picture) => hasWhiteBetween(picture, 0.2, 0.36))).toEqual([
    false,
    false,
    true,
  ]);
  expect(seconds).toBeCloseTo(13 / 6 + 3 + 1 / 30, 2);

  // The board lies in the middle, with three quarters of a square to spare on each side.
  const squarePx = Math.floor(720 / 21.5);
  const place = (square) => 360 + (square + 0.5 - 10) * squarePx;
  const hasHead = (picture, column, row) =>
    isNear(colourAt(picture, place(column), place(row)), GREEN);
  expect(pictures.map((picture) => hasHead(picture, 4, 10))).toEqual([true, false, false]);
  expect(pictures.map((picture) => hasHead(picture, 7, 16))).toEqual([false, true, false]);
  await expect(readout(page, 'Tick')).toHaveText('13');
});

/** For each of the battlefield's 18 squares by 11, the share of it that something other than grass covers. */
function coverOfSquares(picture, { x, y, squarePx }) {
  return Array.from({ length: 18 * 11 }, (_, square) => {
    let covered = 0;
    for (let spot = 0; spot < 400; spot++) {
      const across = (square % 18) + (spot % 20) / 20;
      const down = Math.floor(square / 18) + Math.floor(spot / 20) / 20;
      const [red, green, blue] = colourAt(picture, x + across * squarePx, y + down * squarePx);
      if (green < 1.15 * Math.max(red, blue)) covered++;
    }
    return covered / 400;
  });
}

async function coverOnScreen(page, tick) {
  await goToTick(page, tick);
  const canvas = page.getByRole('img', { name: 'The battlefield' });
  const [room, stage] = [
    await page.locator('.battle-room').boundingBox(),
    await canvas.boundingBox(),
  ];
  const squarePx = Math.floor(Math.min(room.width / 18, room.height / 11));
  const x = room.x - stage.x + room.width / 2 - 9 * squarePx;
  const y = room.y - stage.y + room.height / 2 - 5.5 * squarePx;
  return coverOfSquares(await pixelsOf(canvas), { x, y, squarePx });
}

test('a battle is recorded in its chosen formation, as the timeline later shows it', async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  const unedited = await coverOnScreen(page, 30);
  await goToTick(page, 0);
  await field(page, 'Demons’ formation').selectOption('Crescent');
  await expect(timeline(page)).toHaveAttribute('max', '0');
  await openVideoDialog(page, { 'From tick': 10, 'To tick': 30, Speed: '2×' });
  const { seconds, pictures } = await decode(page, await record(page), [0.5]);
  expect(seconds).toBeCloseTo(0.5 + 1 / 30, 2);
  await button(page, 'Close').click();
  await expect(timeline(page)).toHaveAttribute('max', '0');

  // The jungle around the field is 12% of its height.
  const squarePx = pictures[0].height / (1.24 * 11);
  const fringePx = 0.12 * 11 * squarePx;
  const recorded = coverOfSquares(pictures[0], { x: fringePx, y: fringePx, squarePx });
  const worstGap = (cover) => Math.max(...cover.map((share, at) => Math.abs(share - recorded[at])));
  expect(worstGap(await coverOnScreen(page, 30))).toBeLessThan(0.15);
  expect(worstGap(unedited)).toBeGreaterThan(0.4);
});

test('a clip of a battle ends with the winner and the score', async ({ page }) => {
  await visit(page, '?world=battle&seed=1');
  await enter(page, 'Go to tick', 6000);
  const result = await page
    .getByRole('region', { name: 'Result' })
    .getByRole('heading')
    .textContent();
  await openVideoDialog(page, { 'From tick': (await currentTick(page)) - 2, Size: 'Small' });
  const words = await watchPaintedWords(page);
  const { pictures } = await decode(page, await record(page), [3]);
  expect(await words()).toEqual(
    expect.arrayContaining([
      result,
      expect.stringMatching(/^(?=.*: 0 left)Brothers: \d+ left.*Demons: \d+ left$/),
    ]),
  );
  expect(hasWhiteBetween(pictures[0], 0.42, 0.58)).toBe(true);
});

test('a GIF from the start is as large as was said, and small enough to post', async ({ page }) => {
  await visit(page, '?sample=loom&play=0');
  await goToTick(page, 100);
  await openVideoDialog(page, { Format: 'GIF' });
  await expect(field(page, 'From tick')).not.toHaveValue('0');
  await button(page, 'From the start').click();
  await expect(readout(page, 'File size')).toHaveText(/^About [\d.]+ MB\.$/);
  const [megabytes] = /[\d.]+/.exec(await readout(page, 'File size').textContent());
  const { bytes } = await record(page);
  await expect(videoDialog(page)).toContainText('Recorded ticks 0 to 75');
  expect(Math.abs(bytes.length / (1e6 * megabytes) - 1)).toBeLessThan(0.1);
  expect(bytes.length).toBeLessThan(10e6);
});

test('Cancel saves nothing, and a running world waits for the dialog and plays on', async ({
  page,
}) => {
  const downloads = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await visit(page, '?sample=crowd');
  await expect(button(page, 'Pause')).toBeVisible();
  await startLongRecording(page);
  const tick = await currentTick(page);
  await page.mouse.click(5, 400);
  await button(page, 'Cancel').click();
  await expect(videoDialog(page)).toContainText('Cancelled');

  await choose(page, { 'To tick': 1, Format: 'GIF', Size: 'Small' });
  await record(page);
  expect(downloads).toEqual(['Crowd.gif']);
  expect(await currentTick(page)).toBe(tick);
  await button(page, 'Close').click();
  await expect.poll(() => currentTick(page)).toBeGreaterThan(tick);
});

test('a dead worker stops a recording, and another world closes the dialog', async ({ page }) => {
  await openScene(page, FOUR_CELLS);
  await goToTick(page, 7);
  await startLongRecording(page);
  await (await findWorker(page, 'main')).evaluate(() => void setTimeout(() => self.close()));
  await expect(alert(page)).toContainText('restored');
  await expect(progress(page)).toBeHidden();
  await expect(readout(page, 'Tick')).toHaveText('7');

  await button(page, 'Record').click();
  await expect(videoDialog(page)).toContainText(/Tick \d+ of 4000/);
  await paste(page, '10 10\n1\n5 5 1 0 r\n');
  await expect(videoDialog(page)).toBeHidden();
  await expectCells(page, 1);
  await expect(alert(page)).toBeHidden();
});

test('a stretch that is reversed, too long or after the game is refused with the reason', async ({
  page,
}) => {
  await visit(page, '?world=snake&seed=1');
  await openVideoDialog(page);
  await expect(videoDialog(page)).toContainText('Nobody steers after tick 0');
  for (const [choices, reason] of [
    [{ 'From tick': 70 }, 'To tick must come after From tick, which is 70.'],
    [{ 'To tick': 1e12 }, 'at most 300 seconds. End it by tick 1870'],
    [{ 'To tick': 300, Format: 'GIF' }, 'at most 30 seconds. End it by tick 250'],
    [{ 'To tick': 80 }, 'The game ends at tick 16.'],
  ]) {
    await choose(page, choices);
    await expect(alert(page)).toBeHidden();
    await button(page, 'Record').click();
    await expect(alert(page)).toContainText(reason);
  }
});

test('without a video encoder it offers GIF and says why, and offline it says so', async ({
  page,
  context,
}) => {
  await page.addInitScript(() => delete window.VideoEncoder);
  await visit(page, '?world=snake&seed=1');
  await context.route('**/gif-encoder*', (route) => route.abort('internetdisconnected'));
  await openVideoDialog(page);
  await expect(videoDialog(page)).toContainText('records GIF only');
  await expect(field(page, 'Format').getByRole('option')).toHaveText(['GIF']);

  await enter(page, 'To tick', 3);
  await expect(alert(page)).toContainText('The GIF encoder could not be fetched');
  await expect(button(page, 'Record')).toBeEnabled();
});

test('the top bar has room for Export in a narrow window', async ({ page }) => {
  for (const world of ['battle', 'snake']) {
    await visit(page, `?world=${world}`);
    for (const width of [761, 921, 1121, 1281, 1401]) {
      await page.setViewportSize({ width, height: 720 });
      await expect(button(page, 'Side panel'), `${world} at ${width}`).toBeInViewport({ ratio: 1 });
    }
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the dialog fits either way up, with Record in sight', async ({ page }) => {
    await visit(page, '?world=battle&seed=1');
    await goToTick(page, 300);
    await openVideoDialog(page);
    await expect(button(page, 'From the start')).toBeVisible();
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(button(page, 'Record')).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(findScreenFaults, 0)).toEqual([]);
    }
  });
});
