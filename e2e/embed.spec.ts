import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { ISOLATION_HEADERS } from '#shared/isolation-headers.ts';
import { FOUR_CELLS, findColours, openScene, world } from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  currentTick,
  expect,
  expectNoSeriousAxeFaults,
  field,
  openFile,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';

let host;
let blog;

test.beforeAll(async () => {
  host = await startStaticHost();
  blog = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://blog');
    const html = searchParams.get('html');
    const headers = pathname === '/isolated' ? ISOLATION_HEADERS : {};
    response.writeHead(200, { 'Content-Type': 'text/html', ...headers });
    response.end(
      `<meta name="viewport" content="width=device-width">${html}<div style="height: 4000px"></div>`,
    );
  });
  await new Promise((resolve) => blog.listen(0, '127.0.0.1', resolve));
});

test.afterAll(() => {
  host.stop();
  blog.close();
  blog.closeAllConnections();
});

const frameFor = (query) =>
  `<iframe src="${host.address}?embed&${query}" width="640" height="400" style="border: 0; max-width: 100%"></iframe>`;

/** Under `localhost` the blog is another site. Otherwise the frame shares the visitor's storage. */
const blogAddress = (html, name = 'localhost', path = '') =>
  `http://${name}:${blog.address().port}/${path}?${new URLSearchParams({ html })}`;

async function readBlog(page, html, name, path) {
  await page.goto(blogAddress(html, name, path));
  const frame = page.frameLocator('iframe >> nth=0');
  await expect(button(frame, 'Restart')).toBeVisible();
  return frame;
}

const scrolled = (page) => page.evaluate(() => scrollY);

const WORLDS = ['sample=four', 'world=battle&seed=1', 'world=snake&seed=1'];
const playOrPause = (frame) => frame.getByRole('contentinfo').getByRole('button').first();

/** Waits for the scrolling to end, so that none of it is left to be taken for the next act's. */
async function expectToScroll(page, act) {
  await page.evaluate(() => {
    window.hasScrolled = false;
    addEventListener('scrollend', () => (window.hasScrolled = scrollY > 0), { once: true });
  });
  await act();
  await page.waitForFunction(() => window.hasScrolled);
  await page.evaluate(async () => {
    const ended = new Promise((resolve) => addEventListener('scrollend', resolve));
    scrollTo(0, 0);
    await ended;
  });
}

/** The finger rests before it lifts, so that the page does not fly on. */
async function swipeUp(page, from = { x: 200, y: 250 }) {
  const touch = await page.context().newCDPSession(page);
  const startS = Date.now() / 1000;
  const send = (type, touchPoints, afterS) =>
    touch.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: startS + afterS });
  await send('touchStart', [from], 0);
  for (const step of [1, 2, 3]) {
    await send('touchMove', [{ ...from, y: from.y - 30 * step }], step / 100);
  }
  await send('touchEnd', [], 0.3);
}

async function floorOf(page) {
  const png = await page.locator('iframe').screenshot({ scale: 'css' });
  return (await page.frames()[1].evaluate(findColours, { base64: png.toString('base64') })).field;
}

test(
  "the link dialog's HTML shows the world in another site, and leads back",
  SLOW,
  async ({ page }) => {
    await visit(page, `${host.address}?sample=loom&play=0`);
    await button(page, 'Export').click();
    await button(page, 'Link to this world').click();
    const html = await field(page, 'HTML to embed').inputValue();
    expect(html).toMatch(/^<iframe [^\n]*><\/iframe>$/);
    await expectNoSeriousAxeFaults(page);

    const frame = await readBlog(page, html);
    await expect.poll(() => currentTick(frame)).toBeGreaterThan(5);
    await button(frame, 'Pause').click();
    await expect(button(frame, 'Play')).toBeVisible();
    await button(frame, 'Restart').click();
    await expect(readout(frame, 'Tick')).toHaveText('0');
    const floor = await floorOf(page);
    expect((floor.width * floor.height) / (640 * 400)).toBeGreaterThanOrEqual(0.85);
    await expect(frame.getByText('Red up')).toBeVisible();
    await expect(frame.locator('body')).not.toContainText(/isolated|thread/);
    await button(frame, 'Play').click();
    await expect.poll(() => currentTick(frame)).toBeGreaterThan(0);

    const legend = frame.getByRole('region', { name: 'Legend' });
    await button(frame, 'Full screen').click();
    await expect(legend).toContainText('Next colour if it sees');
    await expect(page.locator('iframe')).toHaveJSProperty('clientWidth', 1280);
    await button(frame, 'Pause').click();
    await page.keyboard.press('v');
    await expect(legend).toBeHidden();
    await expect(page.locator('iframe')).toHaveJSProperty('clientWidth', 640);
    await expectToScroll(page, () =>
      page.mouse.move(200, 200).then(() => page.mouse.wheel(0, 300)),
    );

    const opening = page.context().waitForEvent('page');
    await frame.getByRole('link', { name: 'Open the full page' }).click();
    await expect(readout(await opening, 'Cells')).toHaveText('20000');
  },
);

test('a frame that names no world leads to the plain page', async ({ page }) => {
  await page.goto('?embed');
  await expect(page.getByRole('link', { name: 'Open the full page' })).toHaveAttribute('href', '/');
});

test('the wheel is the blog’s until a click on the world', async ({ page }) => {
  const frame = await readBlog(page, frameFor('sample=four&play'));
  await expect.poll(() => currentTick(frame)).toBeGreaterThan(0);
  const fitted = await floorOf(page);
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => scrolled(page)).toBe(100);

  await page.evaluate(() => scrollTo(0, 0));
  expect((await floorOf(page)).height).toBe(fitted.height);
  await world(frame).click();
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await floorOf(page)).height).toBeLessThan(0.8 * fitted.height);
  expect(await scrolled(page)).toBe(0);
});

for (const query of WORLDS) {
  test(`the keys are the blog’s after Escape, Restart, Pause or Tab: ${query}`, async ({
    page,
  }) => {
    const frame = await readBlog(page, frameFor(`${query}&play=0&speed=0.25`));
    const done = button(frame, 'Done');
    const pressDown = () => page.keyboard.press('ArrowDown');
    async function engage() {
      await page.mouse.click(320, 120);
      await expect(done).toBeVisible();
    }
    await expect(readout(frame, 'Tick')).toHaveText('0');
    await expect(done).toBeHidden();

    await engage();
    await page.keyboard.press('Escape');
    await expect(done).toBeHidden();
    await expectToScroll(page, pressDown);

    await engage();
    await button(frame, 'Restart').click();
    await expectToScroll(page, pressDown);

    await playOrPause(frame).click();
    await expect(done).toBeVisible({ visible: query.startsWith('world') });
    await engage();
    await pressDown();
    await button(frame, 'Pause').click();
    await expect(button(frame, 'Pause')).toBeHidden();
    expect(await scrolled(page)).toBe(0);
    await expectToScroll(page, pressDown);

    await engage();
    for (let presses = 0; presses < 8 && (await done.isVisible()); presses++) {
      await page.keyboard.press('Tab');
    }
    await expect(playOrPause(frame)).toBeFocused();
    await expect(done).toBeHidden();
  });
}

test('a game that its reader has scrolled away from stays paused', async ({ page }) => {
  const frame = await readBlog(page, frameFor('world=snake&size=60x40&speed=0.25'));
  await expect(readout(frame, 'Tick')).toHaveText('0');
  await playOrPause(frame).click();
  await expect(button(frame, 'Pause')).toBeVisible();
  await expect.poll(() => currentTick(frame)).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 1000));
  await expect(frame.locator('.engaged')).toHaveCount(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(button(frame, 'Start')).toBeVisible();
  // Had it gone on, it would be playing again by the time that a new game has opened.
  await button(frame, 'Restart').click();
  await expect(readout(frame, 'Tick')).toHaveText('0');
  await button(frame, 'Start').click();
  await expect(button(frame, 'Done')).toBeVisible();
});

test('the end of a battle leaves the focus with the blog', async ({ page }) => {
  const html = frameFor('world=battle&seed=1&play&speed=full');
  const frame = await readBlog(page, `<input autofocus>${html}`);
  await expect(frame.getByRole('region', { name: 'Result' })).toBeVisible();
  await expect(page.getByRole('textbox')).toBeFocused();
  await expect(button(frame, 'Done')).toBeHidden();
});

test('a sandbox that is too tight is named as the reason', async ({ page }) => {
  const sandboxed = (allowed) =>
    frameFor('sample=four&play').replace('>', ` sandbox="${allowed}">`);
  await page.goto(blogAddress(sandboxed('allow-scripts')));
  await expect(alert(page.frameLocator('iframe'))).toContainText(/sandbox.*"allow-same-origin"/);
  const frame = await readBlog(page, sandboxed('allow-scripts allow-same-origin'));
  await expect.poll(() => currentTick(frame)).toBeGreaterThan(0);
});

test('the world waits while it is out of sight', SLOW, async ({ page }) => {
  // Each frame notes the ticks that it shows, so that no reading depends on when it is taken.
  await page.addInitScript(() => {
    window.ticks = [];
    const note = () =>
      window.ticks.push(Number(document.querySelector('output')?.textContent ?? 0));
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  const longestJump = (at) =>
    page
      .frames()
      .at(at)
      .evaluate(() => Math.max(...window.ticks.map((tick, n, all) => tick - (all[n - 1] ?? 0))));
  const html = frameFor('sample=loom');
  const upper = await readBlog(page, `${html}<div style="height: 2000px"></div>${html}`);
  const lower = page.frameLocator('iframe >> nth=1');
  await expect.poll(() => currentTick(upper)).toBeGreaterThan(45);

  // A world that ran on unseen would jump by all the ticks that the other has run meanwhile.
  await page.evaluate(() => scrollTo(0, 2200));
  await expect.poll(() => currentTick(lower)).toBeGreaterThan(60);
  const pausedAt = await currentTick(upper);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => currentTick(upper)).toBeGreaterThan(pausedAt + 5);
  expect(await longestJump(1)).toBeLessThan(40);
  expect(await longestJump(2)).toBeLessThan(40);
});

test('a frame that loads out of sight still runs to the tick that its link names', async ({
  page,
}) => {
  const gap = '<div style="height: 200vh"></div>';
  const frame = await readBlog(page, gap + frameFor('sample=crowd&tick=300&play=0'));
  await expect.poll(() => page.frames()[1].title()).toMatch(/^Crowd/);
  await page.locator('iframe').scrollIntoViewIfNeeded();
  await expect(readout(frame, 'Tick')).toHaveText('300');
});

test('it neither reads nor writes what the visitor has stored', SLOW, async ({ page }) => {
  await visit(page, host.address);
  await openFile(page, 'mine.txt', FOUR_CELLS);
  await page.addInitScript(() => {
    window.opened = [];
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (...input) => (window.opened.push(input[0]), open(...input));
  });

  for (const query of ['tool=delete', 'world=snake', 'world=battle']) {
    const frame = await readBlog(page, frameFor(`play&${query}`), '127.0.0.1');
    await expect.poll(() => currentTick(frame)).toBeGreaterThan(2);
    await page.locator('iframe').click();
    await button(frame, 'Restart').click();
    expect(await page.frames()[1].title()).not.toContain('mine.txt');
    expect(await page.frames()[1].evaluate(() => window.opened)).toEqual([]);
  }
  await visit(page, host.address);
  await expect(page.getByRole('banner')).toContainText('mine.txt');
  expect(await page.evaluate(() => window.opened)).toContain('rgby-autosave');
});

test('a scene of one’s own can be embedded, and a wrong link says why it is', async ({ page }) => {
  await openScene(page, FOUR_CELLS);
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const [, address] = /src="(.*?)"/.exec(await field(page, 'HTML to embed').inputValue());
  await visit(page, address);
  await expect(page).toHaveTitle(/^scene\.txt/);
  await expect(page.getByRole('link')).not.toHaveAttribute('href', /embed/);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(0);
  await expectNoSeriousAxeFaults(page);

  const frame = await readBlog(page, frameFor('sample=nonesuch'));
  await expect(alert(frame)).toContainText('The link\'s sample is "nonesuch"');
});

test(
  'a frame that is not allowed full screen opens its world in a new tab',
  SLOW,
  async ({ page }) => {
    const frame = await readBlog(page, frameFor('world=snake&seed=1'));
    const opening = page.context().waitForEvent('page');
    await button(frame, 'Full screen').click();
    const tab = await opening;
    await button(tab, 'Full screen').click();
    await expect(tab.getByRole('region', { name: 'Legend' })).toHaveText('Score0');

    const sandbox = '<iframe sandbox="allow-scripts allow-same-origin"';
    const shut = await readBlog(page, frameFor('sample=four').replace('<iframe', sandbox));
    await button(shut, 'Full screen').click();
    await expect(alert(shut)).toContainText('not allowed to fill the screen');
  },
);

test.describe('on a phone', () => {
  test.use(PHONE);

  for (const query of WORLDS) {
    test(`swipes are the blog’s but from a tap on the world to one elsewhere: ${query}`, async ({
      page,
    }) => {
      const frame = await readBlog(page, frameFor(`${query}&play=0`));
      const done = button(frame, 'Done');
      await expect(readout(frame, 'Tick')).toHaveText('0');
      await expectToScroll(page, () => swipeUp(page));

      for (const leave of [() => page.touchscreen.tap(200, 700), () => done.tap()]) {
        await page.touchscreen.tap(200, 120);
        await expect(done).toBeInViewport({ ratio: 1 });
        await expect(frame.getByRole('link')).toBeInViewport({ ratio: 1 });
        await swipeUp(page);
        await leave();
        await expect(done).toBeHidden();
        expect(await scrolled(page)).toBe(0);
        await expectToScroll(page, () => swipeUp(page));
      }
    });
  }

  test('Done is in sight in a frame taller than the screen, and Fit undoes a drag', async ({
    page,
  }) => {
    await page.setViewportSize({ width: 660, height: 320 });
    const frame = await readBlog(page, frameFor('sample=four&play=0'), '127.0.0.1');
    await expect(readout(frame, 'Tick')).toHaveText('0');
    await page.touchscreen.tap(200, 120);
    await expect(button(frame, 'Done')).toBeInViewport({ ratio: 0.9 });

    await page.setViewportSize(PHONE.viewport);
    const topPx = async () => (await floorOf(page)).top;
    const fittedPx = await topPx();
    await swipeUp(page, { x: 200, y: 300 });
    await expect.poll(topPx).toBeLessThan(fittedPx - 30);
    await button(frame, 'Fit').tap();
    await expect.poll(topPx).toBe(fittedPx);
  });

  test('the manual’s frame fits, and is isolated in a page that is', async ({ page }) => {
    const manual = readFileSync(new URL('../docs/page.md', import.meta.url), 'utf8');
    const headers = { ...ISOLATION_HEADERS, 'Cross-Origin-Resource-Policy': 'cross-origin' };
    const isolatedHost = await startStaticHost({ headers });
    try {
      const [html] = /<iframe.*?<\/iframe>/s.exec(manual);
      const ours = html.replace('https://example.org/rgby/', isolatedHost.address);
      await readBlog(page, ours, 'localhost', 'isolated');
      expect(await page.frames()[1].evaluate(() => crossOriginIsolated)).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    } finally {
      isolatedHost.stop();
    }
  });
});
