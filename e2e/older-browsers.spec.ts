/** Chromium, with features taken away. */
import { parse } from 'acorn';
import { alert, button, expect, readout, switchWorld, test, visit } from './testing/page.ts';
import { deleteLargeCell, openTrio } from './testing/trio.ts';

/** Runs the code first in the page and in each of its workers, whose scripts are Blobs. */
async function runEverywhere(page, code) {
  await page.addInitScript((code) => {
    globalThis.eval(code);
    window.Blob = new Proxy(Blob, {
      construct: (Blob, [parts, options]) =>
        new Blob(options?.type?.includes('javascript') ? [code, ...parts] : parts, options),
    });
  }, code);
}

test('isolated but without SharedArrayBuffer, the page runs on one thread and says why', async ({
  page,
}) => {
  await runEverywhere(page, 'delete globalThis.SharedArrayBuffer; delete globalThis.Atomics;');
  await visit(page, '?sample=four');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect(page.getByText('This browser has no shared memory')).toBeVisible();
  await expect(readout(page, 'Threads')).toHaveText('1 thread (no shared memory)');
  await openTrio(page);
  await button(page, 'Play').click();
  await deleteLargeCell(page);
  await expect(readout(page, 'Tick')).not.toHaveText('0');

  await switchWorld(page, 'Calabash Battle');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
});

const LACKS = [
  ['popovers', 'delete HTMLElement.prototype.showPopover', /too old\. Use Safari 17/],
  ['WebAssembly', 'delete globalThis.WebAssembly', /WebAssembly is switched off/],
  ['SIMD', 'WebAssembly.validate = () => false', /too old for WebAssembly SIMD/],
];

for (const [feature, removal, message] of LACKS) {
  test(`a browser without ${feature} is told so, and nothing starts`, async ({ page }) => {
    await page.addInitScript(removal);
    await page.goto('./');
    await expect(alert(page)).toContainText(message);
    await expect(page.getByRole('button')).toHaveCount(0);
    expect(page.workers()).toEqual([]);
  });
}

test('a browser that can read neither the bundle nor the styles is told so', async ({
  context,
}) => {
  // The usual page would fail the test for the syntax error.
  const page = await context.newPage();
  await page.route('**/assets/*.{js,css}', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'syntax of the future' }),
  );
  await page.goto('./');
  await expect(alert(page)).toContainText('too old to read it');
  await expect(alert(page)).toBeInViewport();

  const check = await page.locator('script:not([src])').textContent();
  expect(() => parse(check, { ecmaVersion: 5 })).not.toThrow();
});

test('opened from a file, the page says how to serve it', async ({ page }) => {
  await page.goto(new URL('../dist/page/index.html', import.meta.url).href);
  await expect(alert(page)).toContainText('rgby serve');
});
