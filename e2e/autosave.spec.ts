import { readFile } from 'node:fs/promises';
import {
  SLOW,
  alert,
  button,
  expect,
  field,
  goToTick,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';
import {
  crash,
  doSomeWork,
  expectQuestionOnReload,
  expectStored,
  expectWork,
  refuseEntries,
} from './testing/stored-work.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

test(
  'work and its history survive a reload, a visit to another world and a crash',
  SLOW,
  async ({ page, context }) => {
    await doSomeWork(page);
    await page.reload();
    await expectWork(page);
    await switchWorld(page, 'Snake');
    await switchWorld(page, 'Cell Life');
    await goToTick(page, 11);
    await expectStored(page, { tick: 11, edited: true });

    await crash(page, await context.newCDPSession(page));
    const next = await context.newPage();
    await visit(next);
    await expectWork(next, 11);
    await button(next, 'Undo').click();
    await expect(cellCount(next)).toHaveText('3');
  },
);

test('a page that dies half-way through an autosave leaves the one before', async ({
  page,
  context,
}) => {
  await doSomeWork(page);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Debugger.enable');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.putAndStop = function (...values) {
      return put.apply(this, values);
    };
  });
  // The breakpoint is at the last of a save's writes.
  const { result } = await devtools.send('Runtime.evaluate', { expression: 'putAndStop' });
  await devtools.send('Debugger.setBreakpointOnFunctionCall', {
    objectId: result.objectId,
    condition: 'values[1].startsWith("entry/")',
  });
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.putAndStop));
  const stopped = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  await button(page, 'Step').evaluate((step) => step.click());
  await stopped;
  await crash(page, devtools);

  const next = await context.newPage();
  await visit(next);
  await expectWork(next);
  await expect(alert(next)).toHaveCount(0);
});

test('two tabs on the same work each keep their own', async ({ page, context }) => {
  await doSomeWork(page);
  const second = await context.newPage();
  await visit(second);
  await goToTick(second, 77);
  await expectStored(second, { tick: 77 });
  await page.bringToFront();
  await goToTick(page, 33);
  await expectStored(page, { tick: 33 });

  await page.reload();
  await expectWork(page, 33);
  await second.reload();
  await expectWork(second, 77);
});

test('the edits of a replaced world can be got back, at once or after a reload', async ({
  page,
}) => {
  await doSomeWork(page);
  await openTrio(page, 'second.txt');
  await button(page, 'Get them back').click();
  await expectWork(page);

  await visit(page, '?sample=four');
  await expect(cellCount(page)).toHaveText('4');
  await button(page, 'Recent work').click();
  await page.getByRole('button', { name: 'trio.txt' }).click();
  await expectWork(page);
});

test('a full store says so, and keeps what it held', async ({ page, context, baseURL }) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL);
  await page.goto('third-party-notices.txt');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 });
  await doSomeWork(page);
  await visit(page, '?sample=whirlpools');
  await expect(alert(page)).toContainText('storage is full');
  await visit(page);
  await expectWork(page);
});

test('a store that fails keeps the last good save, and the page holds newer work', async ({
  page,
}) => {
  await doSomeWork(page);
  await refuseEntries(page, 'UnknownError');
  await goToTick(page, 50);
  await expect(alert(page)).toContainText('Autosave failed');
  await openTrio(page, 'second.txt');
  await button(page, 'Get them back').click();
  await expectWork(page, 50);

  await expectQuestionOnReload(page);
  await expectWork(page, 10);
});

test(
  'a link opens its scene, and a reload there keeps both the link and the work',
  SLOW,
  async ({ page, context }) => {
    await visit(page, '?sample=four');
    await openTrio(page);
    await button(page, 'Export').click();
    await button(page, 'Link to this world').click();
    const link = await field(page, 'Link address').inputValue();

    const reader = await context.newPage();
    await visit(reader, link);
    await deleteLargeCell(reader);
    await expectStored(reader, { edited: true });
    await reader.reload();
    await expect(cellCount(reader)).toHaveText('2');
    expect(reader.url()).toBe(link);

    await reader.goto(link.slice(0, -5));
    await expect(alert(reader)).toContainText('cut off');
    await expect(cellCount(reader)).toHaveText('2');
    await reader.goto(link);
    await expect(cellCount(reader)).toHaveText('3');
  },
);

for (const form of ['bytes', 'a Blob']) {
  test(`an autosave of version 1 opens from ${form}, and takes edits`, async ({ page }) => {
    const session = [...(await readFile('samples/sessions/snake-1.rgby'))];
    const entry = {
      version: 1,
      id: 'sample',
      world: 'snake',
      title: 'Kept for years',
      edited: true,
      fromFile: false,
      over: false,
      tick: 1,
      savedAtMs: 1_800_000_000_000,
      byteLength: session.length,
    };
    await page.goto('third-party-notices.txt');
    await page.evaluate(
      ([stored, bytes, isBlob]) =>
        new Promise((resolve) => {
          const request = indexedDB.open('rgby-autosave');
          request.onupgradeneeded = () => {
            const store = request.result.createObjectStore('work');
            store.put(stored, 'entry/sample');
            const file = new Uint8Array(bytes);
            store.put(isBlob ? new Blob([file]) : file, 'session/sample');
          };
          request.onsuccess = () => resolve(request.result.close());
        }),
      [entry, session, form === 'a Blob'],
    );
    await visit(page);
    await expect(page.getByRole('banner')).toContainText('Kept for years');
    await expect(readout(page, 'Score')).toBeVisible();
    await button(page, 'Undo').click();
    await expectStored(page, { id: 'sample', version: 2 });
    await page.reload();
    await expect(button(page, 'Redo')).toBeEnabled();
  });
}
