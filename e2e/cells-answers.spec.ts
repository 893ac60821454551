import { inspector, openScene, survey } from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  dropFile,
  enter,
  expect,
  field,
  readout,
  test,
} from './testing/page.ts';
import { expectAttachmentsStored } from './testing/stored-work.ts';

/** Two blind cells that go a metre a second: red 0 up, and green 1 down. */
const SCENE = '60 40\n2\n10 10 2 0 r\n40 30 2 0 g\n2\n2 0\n3 1\n';
const ONE_TICK_EARLY = `10 ${12 - 1 / 15} r\n40 ${27 + 1 / 15} g\n`;

const answers = (page) => page.getByRole('region', { name: 'Answers' });
const line = (page, number) => page.getByRole('button', { name: `Line ${number}:` });

test('the tolerance is stated and can be changed, and the results outlast a reload', async ({
  page,
}) => {
  await openScene(page, SCENE);
  await dropFile(page, 'mine.txt', ONE_TICK_EARLY);
  await expect(answers(page)).toContainText('all 2 lines are right at a tolerance of 5%');
  await expect(answers(page)).toContainText('2 would be wrong');
  await expect(answers(page)).toContainText('wrong-tick');

  await enter(page, 'Tolerance', '1e-3');
  await enter(page, 'Tolerance', 'tight');
  await expect(alert(page)).toContainText('Tolerance cannot be "tight"');
  await expect(answers(page)).toContainText('2 of 2 lines are wrong at a tolerance of 0.001');
  const results = { tolerance: { absolute: 0.001 }, diagnosis: { outcome: 'named' } };
  await expectAttachmentsStored(page, [{ name: 'mine.txt', results }]);

  await page.reload();
  await expect(field(page, 'Tolerance')).toHaveValue('0.001');
  await expect(answers(page)).toContainText('wrong-tick');
  await enter(page, 'Tolerance', '0.5%');
  await expect(answers(page)).toContainText('1 of 2 lines is wrong at a tolerance of 0.5%');

  await field(page, 'Tolerance').fill('0.0000001');
  await line(page, 1).click({ delay: 150 });
  await expect(answers(page)).toContainText('2 of 2 lines are wrong');
  await expect(readout(page, 'Tick')).toHaveText('30');
  await expect(line(page, 1)).toHaveAttribute('aria-current', 'true');
  await expect(line(page, 1)).toBeFocused();
  const hiddenPx = (box) => box.scrollWidth - box.clientWidth;
  expect(await field(page, 'Tolerance').evaluate(hiddenPx)).toBe(0);

  await button(page, 'Forget these answers').click();
  await expectAttachmentsStored(page, []);
});

test('a wrong answer is drawn at its tick, and a corrected file takes its place', async ({
  page,
}) => {
  const check = async (text) => {
    const chooser = page.waitForEvent('filechooser');
    await button(page, 'Check answers').click();
    const file = { name: 'mine.txt', mimeType: 'text/plain', buffer: Buffer.from(text) };
    await (await chooser).setFiles(file);
  };
  await openScene(page, SCENE);
  await check('40 27 g\n');
  await expect(answers(page)).toContainText('mine.txt cannot be graded');
  await expect(line(page, 1)).toHaveCount(0);

  await check('30 12 b\n40 27 g\n');
  await expect(line(page, 1)).toBeVisible();
  await check(SCENE);
  await expect(alert(page)).toContainText('mine.txt is a scene, not answers');
  await expect(page.getByRole('banner')).toContainText('scene.txt');
  await line(page, 1).click();
  await expect(inspector(page)).toContainText('It moved a full step up');
  // Nothing else is blue, and the answer is ten radii to the right of the red cell.
  const { blue, red, green } = await survey(page);
  expect((blue.centre[0] - red.centre[0]) / (green.width / 2)).toBeCloseTo(10, 0);
  await button(page, 'Step').click();
  await expect.poll(async () => (await survey(page)).blue.count).toBe(0);

  await check('10 12 r\n40 27 g\n');
  await expect(answers(page)).toContainText('mine.txt: all 2 lines are right');
});

test('answers stay with their own scene, and are graded even if they cannot be stored', async ({
  page,
}) => {
  await openScene(page, SCENE);
  await dropFile(page, 'first.txt', ONE_TICK_EARLY);
  await expect(answers(page)).toContainText('wrong-tick');
  await dropFile(page, 'other.txt', '9 9\n1\n5 5 1 0 r\n1\n0 0\n');
  await expect(answers(page)).toContainText('This scene has 1 query');

  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.name === 'second.txt') throw new DOMException('', 'QuotaExceededError');
      return put.call(this, value, key);
    };
  });
  await dropFile(page, 'second.txt', '5 5 b\n');
  await expect(answers(page)).toContainText('second.txt: 1 of 1 lines is wrong');
  await expect(alert(page)).toContainText(/will not outlast a reload: .* storage is full/);

  await expectAttachmentsStored(page, [{ name: 'first.txt' }]);
  await button(page, 'Recent work').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expectAttachmentsStored(page, []);
  await button(page, 'Put it back').click();
  await expectAttachmentsStored(page, [{ name: 'first.txt' }]);
});

test('answers that two mistakes would give get neither name', async ({ page }) => {
  await openScene(page, '9 9\n1\n5 1 0.5 0 g\n1\n0.8 0\n');
  await dropFile(page, 'mine.txt', '5 0.2 g\n');
  await expect(answers(page)).toContainText('This file alone cannot tell which mistake');
  await expect(answers(page).getByRole('heading', { name: 'wall-ignores-radius' })).toBeHidden();
});

test('the list comes before a long search for mistakes, which can be cancelled', async ({
  page,
}) => {
  // The engine jumps to this tick, but the search has to run every one before it.
  await openScene(page, '9 9\n1\n5 5 1 0 r\n1\n1000000 0\n');
  await dropFile(page, 'mine.txt', '1 1 b\n');
  await expect(page.getByRole('progressbar', { name: 'Looking for mistakes' })).toBeVisible();
  await expect(line(page, 1)).toBeVisible();
  await button(page, 'Cancel search').click();
  await expect(answers(page)).toContainText('The search for mistakes was stopped');
  await expect(line(page, 1)).toBeVisible();
});

test.describe('on an upright phone', () => {
  test.use(PHONE);

  test("an answer's label keeps clear of the zoom buttons", async ({ page }) => {
    await page.addInitScript(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (text.startsWith('Your answer')) window.labelEnd = x + this.measureText(text).width;
        fillText.call(this, text, x, y);
      };
    });
    await openScene(page, SCENE);
    await dropFile(page, 'mine.txt', '58 39 b\n40 27 g\n');
    await line(page, 1).tap();
    await expect(inspector(page)).toContainText('It moved a full step up');
    const labelEnd = await page.waitForFunction(() => window.labelEnd);
    const zoom = await button(page, 'Zoom in').boundingBox();
    expect(await labelEnd.jsonValue()).toBeLessThan(zoom.x);
  });
});
