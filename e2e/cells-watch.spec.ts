import {
  FOUR_CELLS,
  drag,
  expectCells,
  exported,
  findColours,
  openScene,
  survey,
  world,
} from './testing/cells.ts';
import {
  PHONE,
  button,
  currentTick,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  readout,
  test,
  visit,
} from './testing/page.ts';

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const redWidth = async (page) => (await survey(page)).red.width;

test('the page opens on a running sample, and the gallery opens others', async ({ page }) => {
  await visit(page);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(1);
  await button(page, 'Samples').click();
  const thumbnails = page.getByRole('dialog').locator('img');
  await expect
    .poll(() => thumbnails.evaluateAll((images) => images.map((image) => image.naturalWidth > 0)))
    .toEqual(expect.not.arrayContaining([false]));
  await expectNoSeriousAxeFaults(page);
  await page.getByRole('button', { name: /^Four cells/ }).click();
  await expectCells(page, 4);

  await page.keyboard.press('g');
  await enter(page, 'How many', 321);
  await expectCells(page, 321);
});

for (const renderer of ['cpu', 'webgl']) {
  test(`${renderer}: cells are drawn in place and to size, through zoom, pan and export`, async ({
    page,
  }) => {
    const at = await openScene(page, FOUR_CELLS, `&renderer=${renderer}`);
    await expect(field(page, 'Renderer').locator(':checked')).toHaveText(new RegExp(renderer, 'i'));
    const fitted = await survey(page);
    const places = { red: at(20, 10), green: at(40, 50), blue: at(90, 30), yellow: at(60, 10) };
    const diameterPx = apart(at(0, 0), at(8, 0));
    for (const [colour, place] of Object.entries(places)) {
      expect(apart(fitted[colour].centre, place)).toBeLessThan(2);
      expect(Math.abs(fitted[colour].width - diameterPx)).toBeLessThan(2);
    }

    await page.mouse.move(...places.red);
    await page.mouse.wheel(0, -300);
    await expect.poll(() => redWidth(page)).toBeGreaterThan(1.5 * diameterPx);
    await drag(page, [500, 300], [600, 250]);
    const panned = [places.red[0] + 100, places.red[1] - 50];
    await expect.poll(async () => apart((await survey(page)).red.centre, panned)).toBeLessThan(3);

    await button(page, 'Fit').click();
    const picture = await exported(page, 'Picture (PNG)');
    const found = await page.evaluate(findColours, { base64: picture.bytes.toString('base64') });
    expect(found.blue.count).toBe(fitted.blue.count);
  });
}

test('the CPU draws while WebGL is lost, and hands back', async ({ page }) => {
  await openScene(page, FOUR_CELLS, '&renderer=webgl');
  const renderer = field(page, 'Renderer').locator(':checked');
  const width = await redWidth(page);
  const control = await world(page)
    .locator('canvas')
    .first()
    .evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));

  await control.evaluate((extension) => extension.loseContext());
  await expect(page.getByText('WebGL was lost')).toBeVisible();
  await expect(renderer).toHaveText('CPU');
  expect(Math.abs((await redWidth(page)) - width)).toBeLessThan(2);

  await control.evaluate((extension) => extension.restoreContext());
  await expect(renderer).toHaveText('WebGL');
  expect(await redWidth(page)).toBe(width);
});

test('without a GPU the CPU draws, and a speck in a vast world shows', async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await openScene(page, '1000000 1000000\n1\n500000 500000 0.01 0 y\n');
  expect((await survey(page)).yellow.count).toBe(1);
});

test('the index is switched while running, shows its boxes and changes no result', async ({
  page,
}) => {
  await visit(page, '?pattern=random&cells=300&seed=2');
  await page.getByText('Engine').click();
  await field(page, 'Index').selectOption('Quadtree');
  const switchedAt = await currentTick(page);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(switchedAt + 3);
  await field(page, 'Index').selectOption('Brute force');
  await goToTick(page, 200);
  const mixed = (await exported(page, 'Scene file')).bytes;

  await visit(page, '?pattern=random&cells=300&seed=2&index=kd');
  await goToTick(page, 200);
  expect((await exported(page, 'Scene file')).bytes).toEqual(mixed);

  await page.getByText('Engine').click();
  const overlay = world(page).locator('canvas').last();
  await expect(overlay).toBeHidden();
  await field(page, 'Show its boxes').check();
  await expect(overlay).toBeVisible();
  const drawing = () => overlay.evaluate((canvas) => canvas.toDataURL());
  const kdBoxes = await drawing();
  await field(page, 'Index').selectOption('Quadtree');
  await expect.poll(async () => (await drawing()) === kdBoxes).toBe(false);
});

test('brute force is given up where it would keep Pause waiting, and the page says so', async ({
  page,
}) => {
  await visit(page, '?sample=loom');
  await page.getByText('Engine').click();
  await field(page, 'Index').selectOption('Brute force');
  const note = page
    .getByRole('group', { name: 'Panel' })
    .getByText(/too slow here.* about [\d.]+ s/);
  await expect(note).toBeVisible();
  const tick = await currentTick(page);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(tick + 30);
  await field(page, 'Index').selectOption('Quadtree');
  await expect(note).toBeHidden();
});

test('the populations are counted, and exported tick by tick', async ({ page }) => {
  await openScene(page, '20 20\n4\n5 5 1 9 r\n8 5 1 9 r\n11 5 1 9 r\n14 5 1 9 r\n');
  await goToTick(page, 2);
  await expect(page.getByRole('region', { name: 'Population' })).toContainText(
    '0 red0 green4 blue',
  );
  const { name, bytes } = await exported(page, 'Populations (CSV)');
  expect(name).toMatch(/\.csv$/);
  expect(String(bytes)).toBe(
    'tick,red,green,blue,yellow\r\n0,4,0,0,0\r\n1,0,4,0,0\r\n2,0,0,4,0\r\n',
  );
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a pinch that begins on a cell does not leave it held', async ({ page }) => {
    const at = await openScene(page, FOUR_CELLS, '&tool=move');
    const [x, y] = at(20, 10);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y, id: 0 });
    await touch('touchStart', { x, y, id: 0 }, { x, y: y - 80, id: 1 });
    await touch('touchEnd');
    await button(page, 'Step').tap();
    await expect(readout(page, 'Tick')).toHaveText('1');
    await expect(button(page, 'Undo')).toBeDisabled();
  });

  test('two fingers zoom without brushing, and a tap brushes', async ({ page }) => {
    const at = await openScene(page, FOUR_CELLS, '&tool=brush');
    const before = await redWidth(page);
    const [x, y] = at(20, 10);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset, id) => ({ x, y: y + offset, id })),
      });
    await touch('touchStart', -40);
    await touch('touchStart', -40, 40);
    await touch('touchMove', -80, 80);
    await touch('touchEnd');
    await expect.poll(async () => (await redWidth(page)) / before).toBeCloseTo(2, 0);
    await expectCells(page, 4);

    await page.touchscreen.tap(x + 100, y - 100);
    await expect(readout(page, 'Cells')).not.toHaveText('4');
  });
});
