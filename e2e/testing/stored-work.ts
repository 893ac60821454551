import { expect, goToTick, readout, visit } from './page.ts';
import { cellCount, deleteLargeCell, openTrio } from './trio.ts';

/** Waits until the store, read as any later release will read it, has an entry like this. */
export async function expectStored(page, wanted) {
  const readEntries = () =>
    new Promise((resolve) => {
      indexedDB.open('rgby-autosave').onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction('work').objectStore('work');
        const request = store.getAll(IDBKeyRange.bound('entry/', 'entry0'));
        request.onsuccess = () => resolve(request.result);
        database.close();
      };
    });
  await expect
    .poll(() => page.evaluate(readEntries))
    .toContainEqual(expect.objectContaining(wanted));
}

/** Leaves the trio with one cell deleted, at tick 10, safely stored. */
export async function doSomeWork(page) {
  await visit(page, '?sample=four');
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

/** Makes the second of a save's two writes fail, for all work or for that with this title. */
export async function refuseEntries(page, errorName, title) {
  await page.evaluate(
    ([refused, name]) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        const isRefused = refused ? value.title === refused : key.startsWith('entry/');
        if (isRefused) throw new DOMException('Refused', name);
        return put.call(this, value, key);
      };
    },
    [title, errorName],
  );
}
