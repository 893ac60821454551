import { readFileSync } from 'node:fs';
import {
  PHONE,
  SLOW,
  alert,
  button,
  chooseFile,
  currentTick,
  downloaded,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  readout,
  test,
  visit,
} from './testing/page.ts';

const SMALL_ROSTER = JSON.parse(readFileSync('src/shared/battle/testing/roster-v1.json', 'utf8'));

const region = (page, name) => page.getByRole('region', { name, exact: true });
const timeline = (page) => page.getByRole('slider', { name: 'Timeline' });
const battlefield = (page) => page.getByRole('img', { name: 'The battlefield' });

/** A quick grandfather, in the same row as one enemy that does nothing and falls to three hits. */
function trainingRoster() {
  const [hero, brother] = SMALL_ROSTER.brothers.units;
  const still = { moveSpeed: 0, attackSpeed: 0, dodge: 0, absorb: 0 };
  return JSON.stringify({
    ...SMALL_ROSTER,
    ultimateChance: 0,
    brothers: {
      formation: 'long-snake',
      units: [
        { ...hero, moveSpeed: 10, attackSpeed: 10, range: 9 },
        { ...brother, ...still },
      ],
    },
    demons: {
      formation: 'long-snake',
      units: [{ ...SMALL_ROSTER.demons.units[0], ...still, health: 30 }],
    },
  });
}

async function openTraining(page) {
  await visit(page, '?world=battle');
  await chooseFile(page, 'training.json', trainingRoster());
  await expect(page.getByText('Health 70 of 70')).toBeAttached();
}

/** Where a point of the standard field, which is 18 squares by 11, is on the unzoomed screen. */
async function onScreen(page, column, row) {
  const { x, y, width, height } = await page.locator('.battle-room').boundingBox();
  const squarePx = Math.min(width / 18, height / 11);
  return {
    x: x + width / 2 + (column - 9) * squarePx,
    y: y + height / 2 + (row - 5.5) * squarePx,
  };
}

async function waitTicks(page, ticks) {
  const until = (await currentTick(page)) + ticks;
  await expect.poll(() => currentTick(page), { intervals: [50] }).toBeGreaterThanOrEqual(until);
}

test(
  'a match is won by the keyboard, replayed, scrubbed, and opened again with L',
  SLOW,
  async ({ page }) => {
    await openTraining(page);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Space');
    await expect(field(page, 'Autopilot')).not.toBeChecked();
    await waitTicks(page, 3);

    // From the row below, shots miss; back in the enemy's row, three win the match.
    await page.keyboard.press('d');
    await waitTicks(page, 16);
    await expect(region(page, 'Unit')).toContainText('Has dealt 0 ');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.down('d');
    await expect(region(page, 'Result')).toContainText('The brothers win!');
    await page.keyboard.up('d');
    await expect(region(page, 'Result')).toContainText('The magic gourd has hiccups');
    const lastTick = await currentTick(page);
    const saved = await downloaded(page, () => button(page, 'Save').click());

    await button(page, 'Watch replay').click();
    await expect(region(page, 'Result')).toBeHidden();
    await expect(region(page, 'Result')).toBeVisible();
    expect(await currentTick(page)).toBe(lastTick);
    await button(page, 'Play').click();
    await expect(button(page, 'Take over here')).toBeVisible();
    await expect(timeline(page)).toHaveAttribute('max', String(lastTick));
    await goToTick(page, lastTick - 1);
    await expect(region(page, 'Unit')).toContainText('Has dealt 20 ');

    // Playwright takes a moment to start intercepting the chooser.
    const choosing = page.waitForEvent('filechooser');
    await button(page, 'Standard battle').click();
    await expect(readout(page, 'Tick')).toHaveText('0');
    await page.keyboard.press('l');
    const chooser = await choosing;
    await chooser.setFiles({
      name: saved.name,
      mimeType: 'application/octet-stream',
      buffer: saved.bytes,
    });
    await expect(readout(page, 'Tick')).toHaveText(String(lastTick));
    await expect(region(page, 'Result')).toContainText('The brothers win!');
  },
);

test('F changes the formation before the start, Tab the unit, and Escape frees Tab', async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  await page.keyboard.press('f');
  await expect(field(page, 'Demons’ formation')).toHaveValue('Wild goose');
  await battlefield(page).focus();
  await page.keyboard.press('Tab');
  await expect(region(page, 'Unit').getByRole('heading', { level: 3 })).toHaveText('Red Brother');
  await expect(battlefield(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(battlefield(page)).not.toBeFocused();

  // Someone who tabs through the page passes straight over the field.
  await page.keyboard.press('Shift+Tab');
  await expect(battlefield(page)).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Zoom in')).toBeFocused();
  // A player goes once around the army, and then on.
  await page.keyboard.press('ArrowUp');
  for (let unit = 0; unit < 8; unit++) await page.keyboard.press('Tab');
  await expect(battlefield(page)).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Zoom in')).toBeFocused();

  await chooseFile(page, 'bad.json', JSON.stringify({ ...SMALL_ROSTER, bulletSpeed: 0 }));
  await expect(alert(page)).toContainText('bad.json: bulletSpeed must be');
  await expect(field(page, 'Demons’ formation')).toHaveValue('Wild goose');
  await expectNoSeriousAxeFaults(page);
});

test('in a frame Tab is never taken, E changes the unit, and a mouse gets no pads', async ({
  page,
}) => {
  await page.setViewportSize({ width: 640, height: 400 });
  await visit(page, '?world=battle&seed=1&embed');
  await expect(button(page, 'Move up')).toBeHidden();
  await expect(page.getByText('change unit')).toBeVisible();
  await battlefield(page).click({ position: { x: 10, y: 200 } });
  const picture = () => battlefield(page).evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await page.keyboard.press('e');
  await expect.poll(picture).not.toBe(before);
  await page.keyboard.press('Tab');
  await expect(button(page, 'Zoom in')).toBeFocused();
});

test('no key cuts a running replay off, Take over here does, and one Undo brings it back', async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  await goToTick(page, 100);
  await goToTick(page, 0);
  await battlefield(page).press('f');
  await expect(page.getByText('F leaves a replay alone')).toBeVisible();
  await button(page, 'Play').click();
  await waitTicks(page, 1);
  for (const key of ['ArrowLeft', 'w', 'Tab']) await page.keyboard.press(key);
  await expect(page.getByText('A replay cannot be steered')).toBeVisible();
  await goToTick(page, 20);
  await expect(timeline(page)).toHaveAttribute('max', '100');
  await expect(button(page, 'Undo')).toBeDisabled();

  await timeline(page).focus();
  await page.keyboard.press('t');
  await expect(field(page, 'Autopilot')).not.toBeChecked();
  await expect(button(page, 'Take over here')).toBeHidden();
  await expect(battlefield(page)).toBeFocused();
  for (const key of ['ArrowUp', 'd', 'Space']) await page.keyboard.press(key);
  await button(page, 'Undo').click();
  await expect(readout(page, 'Tick')).toHaveText('20');
  await expect(timeline(page)).toHaveAttribute('max', '100');
  await expect(button(page, 'Take over here')).toBeVisible();

  await timeline(page).click();
  await page.keyboard.press('ArrowLeft');
  await goToTick(page, 30);
  await expect(timeline(page)).toHaveAttribute('max', '100');
  await battlefield(page).press('ArrowLeft');
  await expect(timeline(page)).toHaveAttribute('max', '30');
});

test('a key that was let go during a rewind cuts nothing off, and is no longer held', async ({
  page,
}) => {
  await openTraining(page);
  await page.keyboard.down('d');
  await expect(field(page, 'Autopilot')).not.toBeChecked();
  await page.keyboard.press('.');
  await expect(readout(page, 'Tick')).toHaveText('1');
  await page.keyboard.press(',');
  await expect(readout(page, 'Tick')).toHaveText('0');
  await page.keyboard.up('d');

  // The replay stops where its record ends. A key that stayed held would then win in three shots.
  await page.keyboard.press('Space');
  await expect(readout(page, 'Tick')).toHaveText('1');
  await expect(button(page, 'Play')).toBeVisible();
  await page.keyboard.press('Space');
  await waitTicks(page, 25);
  await expect(region(page, 'Unit')).toContainText('Has dealt 10 ');
});

test('the two standings are equally far from their edges of the stage', async ({ page }) => {
  await visit(page, '?world=battle&seed=1');
  const stage = await page.locator('.stage').boundingBox();
  const left = await page.locator('.battle-standing.brothers').boundingBox();
  const right = await page.locator('.battle-standing.demons').boundingBox();
  expect(left.x - stage.x).toBeCloseTo(stage.x + stage.width - right.x - right.width, 0);
});

test('a match that is played by hand starts in real time', async ({ page }) => {
  const fullSpeed = button(page, 'Full speed');
  await visit(page, '?world=battle&seed=1&speed=full');
  for (const takeControls of ['ArrowUp', 'Space']) {
    await expect(fullSpeed).toHaveAttribute('aria-pressed', 'true');
    await page.keyboard.press(takeControls);
    await expect(fullSpeed).toHaveAttribute('aria-pressed', 'false');
    await fullSpeed.click();
  }
  await expect(region(page, 'Result')).toBeVisible();
  await button(page, 'New match').click();
  await expect(fullSpeed).toHaveAttribute('aria-pressed', 'false');
});

test('a click shows the card of the unit that is drawn there, even in mid-stride', async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  await goToTick(page, 100);
  for (const [name, health, column, row] of [
    ['Green Brother', 169, 6.95, 1.5],
    ['Purple Brother', 144, 5.5, 8.95],
    ['Bat minion', 120, 11.5, 6.05],
    ['Yellow Brother', 107, 7.5, 5.5],
  ]) {
    const { x, y } = await onScreen(page, column, row);
    await page.mouse.click(x, y);
    await expect(region(page, 'Unit').getByRole('heading', { level: 3 })).toHaveText(name);
    await expect(region(page, 'Unit')).toContainText(`Health ${health} of`);
  }
});

test(
  '10,000 units take the field, fight, are rewound, and one can be picked out',
  SLOW,
  async ({ page }) => {
    await visit(page, '?world=battle&sample=ten-thousand&seed=1');
    await page.keyboard.press('Space');
    await expect(page.getByRole('main')).toContainText(/Demons\s*5,\d{3} left/);
    await goToTick(page, 60);
    await button(page, 'Step back').click();
    await expect(readout(page, 'Tick')).toHaveText('59');

    // Nothing but the mark of a picked unit is pure white.
    const whitePixels = () =>
      battlefield(page).evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Int32Array(data.buffer).filter((pixel) => pixel === -1).length;
      });
    expect(await whitePixels()).toBe(0);
    await button(page, 'Scorpion').click();
    await expect.poll(whitePixels).toBeGreaterThan(150);
    for (let step = 0; step < 2; step++) await button(page, 'Zoom in').click();
    await button(page, 'Toad minion').click();
    await expect(region(page, 'Unit').getByRole('heading', { level: 3 })).toHaveText('Toad minion');
    await expect.poll(whitePixels).toBeGreaterThan(150);
  },
);

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a pinch zooms, a tap shows the card, and the panel leaves the zoom alone', async ({
    page,
  }) => {
    const picture = () => battlefield(page).evaluate((canvas) => canvas.toDataURL());
    await visit(page, '?world=battle&seed=1');
    const { x, y } = await onScreen(page, 15.5, 5.5);
    const fitted = await picture();
    const touch = await page.context().newCDPSession(page);
    const fingers = (gap) => [
      { x, y: y - gap },
      { x, y: y + gap },
    ];
    for (const [type, touchPoints] of [
      ['touchStart', fingers(20)],
      ['touchMove', fingers(40)],
      ['touchMove', fingers(60)],
      ['touchEnd', []],
    ]) {
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await expect.poll(picture).not.toBe(fitted);

    await page.touchscreen.tap(x, y);
    await expect(
      region(page, 'Unit').getByRole('heading', { name: 'Snake Spirit' }),
    ).toBeInViewport();
    await button(page, 'Side panel').tap();
    await expect(region(page, 'Unit')).toBeHidden();
    // Zoom out changes nothing in a field that is fitted.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const zoomed = await picture();
    await button(page, 'Zoom out').tap();
    await expect.poll(picture).not.toBe(zoomed);
  });

  test('buttons answer a tap while the other thumb is on a pad', async ({ page }) => {
    await visit(page, '?world=battle&seed=1');
    const touch = await page.context().newCDPSession(page);
    const send = (type, ...touchPoints) =>
      touch.send('Input.dispatchTouchEvent', { type, touchPoints });
    const fingerOn = async (name, id) => {
      const { x, y, width, height } = await button(page, name).boundingBox();
      return { x: x + width / 2, y: y + height / 2, id };
    };
    const thumb = await fingerOn('Move up', 0);
    await send('touchStart', thumb);
    for (const name of ['Next unit', 'Play']) {
      const finger = await fingerOn(name, 1);
      await send('touchStart', thumb, finger);
      await send('touchEnd', finger);
    }
    await expect(page.locator('.battle-card h3')).toHaveText('Red Brother');
    await expect(button(page, 'Pause')).toBeVisible();
    await expect(button(page, 'Move up')).toHaveClass(/held/);
  });

  test('the pads move and shoot', async ({ page }) => {
    await openTraining(page);
    await button(page, 'Move down').tap();
    await button(page, 'Play').tap();
    await waitTicks(page, 3);
    await button(page, 'Move up').tap();
    for (let shot = 0; shot < 3; shot++) {
      await waitTicks(page, 3);
      await button(page, 'Shoot right').tap();
    }
    await expect(region(page, 'Result')).toContainText('The brothers win!');
  });
});
