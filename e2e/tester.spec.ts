import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mistakes as chinese } from '#messages/zh/mistakes.ts';
import { outputsFor, scenesIn } from './testing/outputs.ts';
import {
  SLOW,
  alert,
  button,
  downloaded,
  dropFile,
  expect,
  expectNoSeriousAxeFaults,
  field,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';

/** Drags a folder from the desktop, which a made-up event cannot do. */
async function dropFolder(page, folder) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await browser.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  }
}

const mistakesIn = (report) => report.getByRole('button').locator('strong');

function noteLabels() {
  window.labels = new Set();
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { fillText } = prototype;
    prototype.fillText = function (text, ...place) {
      window.labels.add(text);
      fillText.call(this, text, ...place);
    };
  }
}

test.describe('with a Chinese browser, no network and only the one file', () => {
  test.use({ locale: 'zh-CN', offline: true });

  test(
    'a student tests a program with three mistakes, and sees each in the world',
    SLOW,
    async ({ page }, { outputDir }) => {
      test.skip(process.platform === 'win32', 'it runs the line for a Unix shell');
      const work = join(outputDir, '我的 作业');
      mkdirSync(work, { recursive: true });
      cpSync('src/cli/judge/testing/students/student.js', join(work, 'cells.mjs'));
      const html = join(outputDir, 'rgby.html');
      execFileSync(process.execPath, ['dist/node/rgby.js', 'export', '--out', html]);
      await page.addInitScript(noteLabels);
      await page.goto(pathToFileURL(html).href);

      await button(page.getByRole('dialog'), '测试我的程序').click();
      const scenes = await downloaded(page, () => button(page, '下载场景').click());
      for (const [path, text] of scenesIn(scenes.bytes)) {
        mkdirSync(dirname(join(work, path)), { recursive: true });
        writeFileSync(join(work, path), text);
      }
      await field(page, '运行命令').fill('node cells.mjs query-order stops-short sees-in-circle');
      execFileSync('sh', ['-c', await field(page, '要粘贴的命令').inputValue()], { cwd: work });
      await dropFolder(page, work);

      const report = page.getByRole('region', { name: '评测报告' });
      await expect(mistakesIn(report)).toHaveText(
        ['query-order', 'stops-short', 'sees-in-circle'].map((id) => chinese[`mistake.${id}.does`]),
      );
      await expect(report).not.toContainText('待定');
      await expectNoSeriousAxeFaults(page);
      await report.getByRole('button').first().click();
      const mistake = page.getByRole('region', { name: '错误', exact: true });
      for (const [title, tick, label] of [
        ['错误 1：时间与顺序', '12', '你的答案：红色，相差 9.92'],
        ['错误 2：移动与碰撞', '12', '你的答案：红色，相差 0.034'],
        ['错误 3：感知范围', '1', '正确答案：绿色'],
      ]) {
        await expect(page.getByRole('banner')).toContainText(title);
        await expect(mistake).not.toContainText(/[a-z]{2}-[a-z]{2}/);
        await expect(readout(page, '步数')).toHaveText(tick);
        await expect.poll(() => page.evaluate(() => [...window.labels])).toContain(label);
        await button(mistake, '下一个错误').click();
      }
    },
  );
});

test('a second round, a reload and a fix, with outputs in any form', SLOW, async ({ page }) => {
  const report = page.getByRole('region', { name: 'Report' });
  const choose = (files) => field(page, 'Choose files').setInputFiles(files);
  await visit(page, '?sample=four');
  await button(page, 'Test my program').click();
  const first = await downloaded(page, () => button(page, 'Download scenes').click());

  await choose({
    name: 'answers-0.rgby.out',
    mimeType: 'text/plain',
    buffer: Buffer.from('1 1 r'),
  });
  await expect(alert(page)).toContainText('answers-0.rgby.out answers no scene of this test.');
  const asPowerShell = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const outputs = outputsFor(first.bytes, ['counts-itself', 'square-corners'], asPowerShell);
  await choose(outputs.slice(0, -1).reverse());
  await expect(report).toContainText(`1 output is missing: ${outputs.at(-1).name}.`);
  await expect(alert(page)).toBeHidden();
  await choose(outputs.at(-1));
  await expect(report).toContainText('A second round of scenes is needed');
  await expect(report).toContainText('outputs that you dropped earlier');
  await expect(mistakesIn(report)).toHaveText([/count themselves/]);

  await report.getByText('Show it in the world').click();
  const mistake = page.getByRole('region', { name: 'Mistake', exact: true });
  await expect(mistake).toContainText('Your cells count themselves');
  await page.reload();
  await button(mistake, 'Report').click();
  const second = await downloaded(page, () => button(report, 'Download round 2').click());
  await page.keyboard.press('Escape');

  await switchWorld(page, 'Snake');
  const again = outputsFor(second.bytes, ['counts-itself', 'square-corners']);
  await dropFile(
    page,
    'all.zip',
    zipSync(Object.fromEntries(again.map(({ name, buffer }) => [name, buffer]))),
  );
  await expect(mistakesIn(report)).toHaveText([/count themselves/, /corner|square/]);
  await expect(report).toContainText('The score is');

  await choose(outputsFor(first.bytes, []));
  await expect(report).toContainText('Passed 57 of 57 tests');
});
