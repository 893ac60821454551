import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { readFile } from 'node:fs/promises';

export { expect };

/** Playwright's `test`, failing as well if the page throws an error that nothing catches. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** For a test that takes many seconds. `npm test` leaves it to `npm run test:slow`. */
export const SLOW = { tag: '@slow' };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const readout = (page, name) => page.getByRole('status', { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const alert = (page) => page.getByRole('alert');

/** Goes to an address such as `?sample=four`, and waits for the first frame. */
export async function visit(page, address = './') {
  await page.goto(address);
  await expect(readout(page, 'Tick')).toHaveText(/^\d+$/);
}

export async function currentTick(page) {
  return Number(await readout(page, 'Tick').textContent());
}

/** Gives text or bytes to Open file. It does not wait, since the file may be refused. */
export async function chooseFile(page, name, content) {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  await field(page, 'Open file').setInputFiles(file);
}

/** Opens a scene or a session, and waits until it is the open world. */
export async function openFile(page, name, content) {
  await chooseFile(page, name, content);
  await expect(page.getByRole('banner')).toContainText(name);
}

export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

export async function paste(page, text) {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    const init = { clipboardData, bubbles: true, cancelable: true };
    document.body.dispatchEvent(new ClipboardEvent('paste', init));
  }, text);
}

export async function enter(page, name, value) {
  await field(page, name).fill(String(value));
  await field(page, name).press('Enter');
}

export async function goToTick(page, tick) {
  await enter(page, 'Go to tick', tick);
  await expect(readout(page, 'Tick')).toHaveText(String(tick));
}

/** Runs the action, and returns the name and bytes of the download that it starts. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function expectNoSeriousAxeFaults(page) {
  const { violations } = await new AxeBuilder({ page }).options({ iframes: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
}

export async function switchWorld(page, title) {
  const link = page.getByRole('link', { name: title });
  await link.click();
  await expect(link).toHaveAttribute('aria-current', 'page');
}

/** The living worker of this name: `main`, `helper` or `match-thread`. */
export async function findWorker(page, name) {
  for (const worker of page.workers()) {
    if ((await worker.evaluate(() => self.name).catch(() => '')) === name) return worker;
  }
  throw new Error(`The page has no worker called ${name}.`);
}
