import { createServer } from 'node:http';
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
  test,
  visit,
} from './testing/page.ts';
import { startStaticHost } from './testing/static-host.ts';

let host;
let blog;

test.beforeAll(async () => {
  host = await startStaticHost();
  blog = createServer((request, response) => {
    const html = new URL(request.url, 'http://blog').searchParams.get('html');
    response.setHeader('Content-Type', 'text/html');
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
async function readBlog(page, html, name = 'localhost') {
  await page.goto(`http://${name}:${blog.address().port}/?${new URLSearchParams({ html })}`);
  const frame = page.frameLocator('iframe >> nth=0');
  await expect(button(frame, 'Restart')).toBeVisible();
  return frame;
}

const scrolled = (page) => page.evaluate(() => scrollY);

async function floorOf(page) {
  const png = await page.locator('iframe').screenshot({ scale: 'css' });
  return (await page.frames()[1].evaluate(findColours, { base64: png.toString('base64') })).field;
}

test("the link dialog's HTML shows the world in another site, and leads back", async ({ page }) => {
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

  const opening = page.context().waitForEvent('page');
  await frame.getByRole('link', { name: 'Open the full page' }).click();
  await expect(readout(await opening, 'Cells')).toHaveText('20000');
});

test('the wheel is the blog’s until a click on the world', async ({ page }) => {
  const frame = await readBlog(page, frameFor('sample=four'));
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

test('the world waits while it is out of sight', async ({ page }) => {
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

test('it neither reads nor writes what the visitor has stored', async ({ page }) => {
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
  await visit(page, address.replaceAll('&amp;', '&'));
  await expect(page).toHaveTitle(/Shared scene/);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(0);
  await expectNoSeriousAxeFaults(page);

  const frame = await readBlog(page, frameFor('sample=nonesuch'));
  await expect(alert(frame)).toContainText('The link\'s sample is "nonesuch"');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a swipe over the frame scrolls the blog', async ({ page }) => {
    const frame = await readBlog(page, frameFor('sample=four'), '127.0.0.1');
    await expect(readout(frame, 'Tick')).toHaveText(/\d/);
    await expect(frame.getByRole('link')).toBeInViewport({ ratio: 1 });
    const touch = await page.context().newCDPSession(page);
    for (const y of [300, 250, 200, 150]) {
      const type = y === 300 ? 'touchStart' : 'touchMove';
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: 200, y }] });
    }
    await expect.poll(() => scrolled(page)).toBeGreaterThan(50);
  });
});
