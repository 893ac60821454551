import {
  PHONE,
  alert,
  button,
  currentTick,
  downloaded,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  goToTick,
  openFile,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

/** On the default board the head starts in column 4 and row 10, heading right. */
const GAME = '?world=snake&seed=1';

const stage = (page) => page.getByRole('main');
const timeline = (page) => page.getByRole('slider', { name: 'Timeline' });
const board = (page) => page.getByRole('img', { name: 'The snake on its board' });

/** The board as it stands after a jump in time, which is drawn without gliding. */
async function pictureAt(page, tick) {
  await goToTick(page, tick);
  return board(page).evaluate((canvas) => canvas.toDataURL());
}

async function expectCrashAt(page, tick) {
  await expect(stage(page)).toContainText('you hit the wall');
  await expect(readout(page, 'Tick')).toHaveText(String(tick));
}

/** Changes the stored save behind the page's back. */
function cutSavedGameShort(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const database = (await done(indexedDB.open('rgby-snake'))).target.result;
    const store = database.transaction('version-1', 'readwrite').objectStore('version-1');
    const bytes = (await done(store.get('saved-game'))).target.result;
    await done(store.put(bytes.slice(0, -9), 'saved-game'));
  });
}

test('takes two quick turns, dies, and plays on from an earlier step', SLOW, async ({ page }) => {
  await visit(page, GAME);
  await expectNoSeriousAxeFaults(page);
  await page.evaluate(() => {
    for (const key of ['ArrowUp', 'a']) dispatchEvent(new KeyboardEvent('keydown', { key }));
  });
  await expectCrashAt(page, 1 + 5);

  await button(page, 'Watch again').click();
  await expect(stage(page)).toContainText('Replay');
  await expectCrashAt(page, 1 + 5);
  await button(page, 'Start').click();
  await expect(stage(page)).toContainText('Replay');
  await expectCrashAt(page, 1 + 5);

  await goToTick(page, 2);
  await board(page).press('s');
  await expectCrashAt(page, 2 + 11);

  await button(page, 'Start').click();
  await expectCrashAt(page, 16);
});

test('no key cuts a running replay off, T does, and one Undo brings it back', async ({ page }) => {
  await visit(page, '?world=snake&size=200x200&seed=1');
  await goToTick(page, 100);
  await goToTick(page, 10);
  await button(page, 'Start').click();
  await expect(button(page, 'Pause')).toBeVisible();
  for (const key of ['ArrowUp', 'p']) await page.keyboard.press(key);
  await expect(page.getByText('A replay cannot be steered')).toBeVisible();
  await goToTick(page, 10);
  await expect(timeline(page)).toHaveAttribute('max', '100');
  await expect(button(page, 'Undo')).toBeDisabled();

  await timeline(page).focus();
  await page.keyboard.press('t');
  await expect(board(page)).toBeFocused();
  await expect(button(page, 'Take over here')).toBeHidden();
  await page.keyboard.press('ArrowUp');
  await button(page, 'Pause').click();
  await button(page, 'Undo').click();
  await expect(readout(page, 'Tick')).toHaveText('10');
  await expect(timeline(page)).toHaveAttribute('max', '100');
});

test('a fast replay stops where its record ends, and the game goes on in real time', async ({
  page,
}) => {
  await visit(page, '?world=snake&size=200x200&seed=1&speed=full');
  await goToTick(page, 50);
  await goToTick(page, 0);
  await button(page, 'Start').click();
  await expect(stage(page)).toContainText('Paused');
  await expect(readout(page, 'Tick')).toHaveText('50');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Start').click();
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'false');
  await expect(button(page, 'Pause')).toBeVisible();
});

test('asks before a save replaces any but an earlier step of an unfinished game', async ({
  page,
}) => {
  const question = page.getByRole('dialog', { name: 'Replace the saved game?' });
  await visit(page, GAME);
  await goToTick(page, 3);
  await button(page, 'Save game').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await goToTick(page, 5);
  await button(page, 'Save game').click();

  await goToTick(page, 16);
  await button(page, 'Save game').evaluate((save) => (save.click(), save.click()));
  await expect(question).toContainText(
    /in 5 steps on 20 × 20, unfinished.*in 16 steps on 20 × 20, game over/,
  );
  await button(page, 'Keep the saved game').click();
  await button(page, 'Reload').click();
  await expect(readout(page, 'Tick')).toHaveText('5');

  await button(page, 'Small').click();
  await expect(readout(page, 'Tick')).toHaveText('0');
  await button(page, 'Save game').click();
  await button(page, 'Replace it').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await goToTick(page, 2);
  await button(page, 'Reload').click();
  await expect(readout(page, 'Tick')).toHaveText('0');
});

test('reloads a saved game after the browser was closed, with the same food to come', async ({
  playwright,
  launchOptions,
  baseURL,
}, testInfo) => {
  async function inBrowser(address, act) {
    const profile = testInfo.outputPath('profile');
    const options = { ...launchOptions, baseURL };
    const context = await playwright.chromium.launchPersistentContext(profile, options);
    try {
      const [page] = context.pages();
      await visit(page, address);
      await act(page);
    } finally {
      await context.close();
    }
  }

  let future;
  await inBrowser(GAME, async (page) => {
    await button(page, 'Autopilot').click();
    await button(page, 'Pause').click();
    await goToTick(page, 300);
    await button(page, 'Save game').click();
    await expect(page.getByText('Game saved')).toBeVisible();
    future = await pictureAt(page, 900);
  });
  await inBrowser('?world=snake&size=8x8&seed=2', async (page) => {
    await button(page, 'Reload').click();
    await expect(readout(page, 'Tick')).toHaveText('300');
    await expect(readout(page, 'Score')).not.toHaveText('0');
    expect(await pictureAt(page, 900)).toBe(future);
  });
});

test('plays, saves, reloads the page and goes on', async ({ page }) => {
  await visit(page, '?world=snake&size=20x200&seed=1');
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => currentTick(page)).toBeGreaterThan(2);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expect(stage(page)).toContainText('Paused');
  const savedTick = await currentTick(page);
  await button(page, 'Save game').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await button(page, 'Small').click();
  await expect(readout(page, 'Tick')).toHaveText('0');

  await page.reload();
  await button(page, 'Reload').click();
  await expect(readout(page, 'Tick')).toHaveText(String(savedTick));
  await button(page, 'Start').click();
  await button(page, 'Full speed').click();
  await expectCrashAt(page, 100);
});

test('leaves the game alone when there is no save, a damaged one, or a bad size', async ({
  page,
}) => {
  await visit(page, '?world=snake&size=200x20');
  await button(page, 'Reload').click();
  await expect(alert(page)).toContainText('no saved game');
  await button(page, 'Start').click();
  await expect(alert(page)).toBeHidden();

  await button(page, 'Save game').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await expect(alert(page)).toBeHidden();
  await cutSavedGameShort(page);
  await goToTick(page, 5);
  await button(page, 'Reload').click();
  await expect(alert(page)).toContainText('cut off');

  await enter(page, 'Width', 201);
  await expect(alert(page)).toContainText(/from 4 .*200/);
  await expect(readout(page, 'Tick')).toHaveText('5');
});

test('steers straight after a size is entered, and waits behind a dialog', async ({ page }) => {
  await visit(page, '?world=snake');
  await enter(page, 'Width', 200);
  await expect(page.getByRole('banner')).toContainText('200 × 20');
  await page.keyboard.press('ArrowRight');
  await expect(readout(page, 'Tick')).not.toHaveText('0');
  await page.keyboard.press('?');
  await page.keyboard.press('Escape');
  await expect(page.getByText('Paused', { exact: true })).toBeVisible();
});

test('keeps the best score, but not one that the autopilot made', async ({ page }) => {
  // This seed puts the first apple straight ahead.
  await visit(page, '?world=snake&size=6x6&seed=1');
  await button(page, 'Start').click();
  await expectCrashAt(page, 4);
  await expect(readout(page, 'Best')).toHaveText('1');

  await button(page, 'Autopilot').click();
  await expect(stage(page)).toContainText('On autopilot');
  await button(page, 'Full speed').click();
  await expect(stage(page)).toContainText('You win');
  await expect(readout(page, 'Score')).toHaveText('33');

  await visit(page, '?world=snake&size=6x6');
  await expect(readout(page, 'Best')).toHaveText('1');
  await enter(page, 'Width', 7);
  await expect(readout(page, 'Best')).toHaveText('0');
  await enter(page, 'Height', 7);
  await expect(page.getByRole('banner')).toContainText('7 × 7');
  await button(page, 'Autopilot').click();
  await expect(page.getByText('not promised')).toBeVisible();
});

test('a game from a file sets no best score by any route, and one’s own saved game does', async ({
  page,
  browser,
  baseURL,
}) => {
  // This seed puts the first apple straight ahead, and the wall at step 4.
  const address = '?world=snake&size=6x6&seed=1';
  const other = await browser.newPage({ baseURL });
  await visit(other, address);
  await goToTick(other, 3);
  const { bytes } = await downloaded(other, () => button(other, 'Save').click());
  await other.close();

  async function reloadBothAndFinish() {
    await button(page, 'Reload').click();
    await expect(page.getByText('Saved game reloaded')).toBeVisible();
    await page.reload();
    await expect(page.getByRole('banner')).toContainText('The saved game');
    await goToTick(page, 4);
    await expect(readout(page, 'Score')).toHaveText('1');
  }

  await visit(page, address);
  await openFile(page, 'theirs.rgby', bytes);
  await expect(readout(page, 'Score')).toHaveText('1');
  await expect(page.getByText('This game came from a file')).toBeVisible();
  await goToTick(page, 0);
  await goToTick(page, 3);
  await button(page, 'Start').click();
  await expectCrashAt(page, 4);
  await button(page, 'Save game').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await reloadBothAndFinish();
  await expect(readout(page, 'Best')).toHaveText('0');

  await visit(page, address);
  await expect(readout(page, 'Best')).toHaveText('0');
  await button(page, 'Save game').click();
  await button(page, 'Replace it').click();
  await expect(page.getByText('Game saved')).toBeVisible();
  await reloadBothAndFinish();
  await expect(readout(page, 'Best')).toHaveText('1');
});

test('a link that plays by itself is on autopilot, until the reader steers', async ({ page }) => {
  await visit(page, '?world=snake&size=6x6&seed=1&embed&play');
  await expect.poll(() => currentTick(page)).toBeGreaterThan(4);
  await expect(stage(page)).toContainText('On autopilot');
  await board(page).click();
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  const tick = await currentTick(page);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(tick + 3);
  await board(page).click();
  await page.keyboard.press('ArrowUp');
  await expect(stage(page)).not.toContainText('On autopilot');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a swipe turns the snake', async ({ page }) => {
    await visit(page, GAME);
    const touch = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [
      ['touchStart', [{ x: 200, y: 400 }]],
      ['touchMove', [{ x: 205, y: 340 }]],
      ['touchEnd', []],
    ]) {
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await expectCrashAt(page, 11);
  });
});

test('the next game takes the step of a finished one in the history', async ({ page }) => {
  await visit(page, '?world=snake&seed=1');
  const countSteps = () => page.evaluate(() => history.length);
  const steps = await countSteps();
  await enter(page, 'Go to tick', 100);
  await button(page, 'New game').click();
  await expect(page).toHaveURL(/\?world=snake$/);
  expect(await countSteps()).toBe(steps);
});
