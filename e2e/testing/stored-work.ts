import { expect, goToTick, readout, visit } from './page.ts';
import { ENTRIES, readStored } from './read-stored.ts';
import { cellCount, deleteLargeCell, openTrio } from './trio.ts';

/** Waits until the store, read as any later release will read it, has an entry like this. */
export async function expectStored(page, wanted) {
  await expect
    .poll(() => page.evaluate(readStored, ENTRIES))
    .toContainEqual(expect.objectContaining(wanted));
}

/** Waits until this many edits, undos and redos are stored apart from any whole save. */
export async function expectChangesStored(page, count) {
  await expect
    .poll(() => page.evaluate(readStored, ['rgby-changes', 'changes']))
    .toHaveLength(count);
}

/** Waits until the store has these attachments, and no others. */
export async function expectAttachmentsStored(page, wanted) {
  await expect
    .poll(() => page.evaluate(readStored, ['rgby-autosave', 'work', 'attachment/', 'attachment0']))
    .toMatchObject(wanted);
}

export async function expectPreviewStored(page, wanted) {
  await expect
    .poll(() => page.evaluate(readStored, ['rgby-autosave', 'work', 'preview/', 'preview0']))
    .toContainEqual(expect.objectContaining(wanted));
}

/** Stores older likenesses of the entry with this title, called `World 0` and so on. */
export function multiplyStored(page, title, count) {
  return page.evaluate(
    async ([wanted, length]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
      const result = async (request) => (await done(request)).target.result;
      const database = await result(indexedDB.open('rgby-autosave'));
      const store = database.transaction('work', 'readwrite').objectStore('work');
      const entry = (await result(store.getAll())).find((value) => value.title === wanted);
      const journal = await result(store.get(`journal/${entry.id}`));
      const file = await result(store.get(`${journal.slices}0000`));
      for (let at = 0; at < length; at++) {
        const [id, savedAtMs] = [`like${at}`, entry.savedAtMs - 60_000 * (at + 1)];
        store.put({ ...entry, id, savedAtMs, title: `World ${at}` }, `entry/${id}`);
        store.put({ ...journal, slices: `file/${id}/1/` }, `journal/${id}`);
        store.put(file, `file/${id}/1/0000`);
      }
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
      database.close();
    },
    [title, count],
  );
}

/** Serves the page at an address that is no secure context, and returns that. */
export async function overPlainHttp(context, baseURL) {
  const plain = 'http://plain.test/';
  await context.route(`${plain}**`, async (route) => {
    const url = route.request().url().replace(plain, baseURL);
    // Playwright's own fetch fails if the tab closes meanwhile.
    const response = await fetch(url);
    const [contentType, body] = [
      response.headers.get('content-type'),
      await response.arrayBuffer(),
    ];
    await route.fulfill({ status: response.status, contentType, body: Buffer.from(body) });
  });
  return plain;
}

/** Moves the first stored change to a later tick, as if the world had run that long before it. */
export function postponeStoredChange(page, tick) {
  return page.evaluate(async (later) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const database = (await done(indexedDB.open('rgby-changes'))).target.result;
    const store = database.transaction('changes', 'readwrite').objectStore('changes');
    const cursor = (await done(store.openCursor())).target.result;
    const change = { ...cursor.value.change, tick: later, lastTick: later };
    cursor.update({ ...cursor.value, change });
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  }, tick);
}

/** The worker never hears of a request to save the world with this title, as if that took for ever. */
export async function stopWholeSaves(context, title) {
  await context.addInitScript((stopped) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const isStopped = message.path?.[0] === 'save' && document.title.includes(stopped);
      if (!isStopped) postMessage.call(this, message, ...rest);
    };
  }, title);
}

/** Leaves the trio with one cell deleted, at tick 10, safely stored. */
export async function doSomeWork(page, host = '') {
  await visit(page, `${host}?sample=four`);
  await openTrio(page);
  await deleteLargeCell(page);
  await goToTick(page, 10);
  await expectStored(page, { title: 'trio.txt', edited: true, tick: 10 });
}

export async function expectWork(page, tick = 10) {
  await expect(cellCount(page)).toHaveText('2');
  await expect(readout(page, 'Tick')).toHaveText(String(tick));
}

export async function expectQuestionOnReload(page) {
  const questions = [];
  page.on('dialog', (dialog) => {
    questions.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  expect(questions).toEqual(['beforeunload']);
}

export async function crash(page, devtools) {
  const crashed = page.waitForEvent('crash');
  devtools.send('Page.crash').catch(() => 'A crashed page never replies.');
  await crashed;
}

/** Makes the last of a save's writes fail, for all work or for that with this title. Returns its undoing. */
export async function refuseEntries(page, errorName, title) {
  const relent = await page.evaluateHandle(
    ([refused, name]) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        const isRefused = refused ? value.title === refused : String(key).startsWith('entry/');
        if (isRefused) throw new DOMException('Refused', name);
        return put.call(this, value, key);
      };
      return () => void (IDBObjectStore.prototype.put = put);
    },
    [title, errorName],
  );
  return () => relent.evaluate((undo) => undo());
}
