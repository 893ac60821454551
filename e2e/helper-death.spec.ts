import { spawnSync } from 'node:child_process';
import {
  button,
  currentTick,
  downloaded,
  expect,
  findWorker,
  goToTick,
  openFile,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

const RGBY = 'dist/node/rgby.js';

async function openLargeScene(page, name = 'large.txt') {
  const scene = spawnSync(process.execPath, [RGBY, 'generate', '--cells', '20000', '--seed', '1']);
  await openFile(page, name, scene.stdout);
}

/** Runs in a helper before its own script: the thread ends with its tenth task in hand. */
function dieMidTick() {
  const { Instance } = WebAssembly;
  let tasks = 0;
  WebAssembly.Instance = function (...input) {
    const { runTask } = new Instance(...input).exports;
    const mortalRunTask = (...task) => {
      runTask(...task);
      if (++tasks < 10) return;
      self.close();
      // Closing takes effect only when the script returns, which this one must never do.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    };
    return { exports: { runTask: mortalRunTask } };
  };
}

/** Runs in the simulation worker: the next helper that it starts runs `prelude` first. */
function doomNextHelper(prelude) {
  const { Worker } = self;
  const scriptOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  self.Worker = function (url, options) {
    self.Worker = Worker;
    return new Worker(scriptOf(`importScripts('${scriptOf(prelude)}', '${url}');`), options);
  };
}

test(
  'a helper that dies in the middle of a tick is reported, and nothing is lost',
  SLOW,
  async ({ page }) => {
    await visit(page, '?sample=four');
    await (await findWorker(page, 'main')).evaluate(doomNextHelper, `(${dieMidTick})();`);
    await openLargeScene(page);

    await button(page, 'Full speed').click();
    await button(page, 'Play').click();
    await expect(page.getByText('A helper thread stopped answering')).toBeVisible();
    await button(page, 'Pause').click();
    await expect(button(page, 'Play')).toBeVisible();
    await goToTick(page, (await currentTick(page)) + 20);
    await expect(readout(page, 'Cells')).toHaveText('20000');

    // The command runs the same ticks from the start, with no death, and compares the states.
    const { bytes } = await downloaded(page, () => button(page, 'Save').click());
    const replay = spawnSync(process.execPath, [RGBY, 'replay', '-', '--json'], { input: bytes });
    expect(JSON.parse(replay.stdout)).toMatchObject({ world: 'cells', wrong: 0 });
  },
);

test(
  'a helper that fails to start, or ends while idle, is replaced, and the count is true',
  SLOW,
  async ({ page }) => {
    await visit(page, '?sample=four');
    // A world of this size opens with three threads, where there are cores for them.
    const threads = await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 3));
    const worker = await findWorker(page, 'main');
    await worker.evaluate(doomNextHelper, 'throw new Error("Broken");');
    await openLargeScene(page);
    await expect(page.getByText('A helper thread did not start')).toBeVisible();
    await expect(readout(page, 'Threads')).toHaveText(`${threads} threads`);

    // The next helper to be given work is ended, which raises no event, and no other will start.
    await worker.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.terminate();
      };
      self.Worker = class extends Worker {
        constructor() {
          super(URL.createObjectURL(new Blob(['throw new Error("Broken");'])));
        }
      };
    });
    await openLargeScene(page, 'again.txt');
    await button(page, 'Play').click();
    await expect(page.getByText('The work goes on without it')).toBeVisible();
    await expect(readout(page, 'Threads')).toHaveText(new RegExp(`^${threads - 1} thread`));
  },
);
