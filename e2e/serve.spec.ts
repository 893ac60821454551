import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PAIR } from '#cli/testing/pair.ts';
import { button, expect, readout, test } from './testing/page.ts';

test('the older spelling opens a piped scene, isolated, running, with its tool', async ({
  page,
}) => {
  const server = spawn(process.execPath, ['dist/node/rgby.js', '--gui', 'playerModeDelete'], {
    env: { ...process.env, BROWSER: 'none' },
  });
  try {
    server.stdin.end(PAIR);
    const [address] = await once(server.stdout, 'data');
    await page.goto(String(address).trim());
    await expect(readout(page, 'Cells')).toHaveText('2');
    await expect(readout(page, 'Tick')).not.toHaveText('0');
    await expect(button(page, 'Delete')).toHaveAttribute('aria-pressed', 'true');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  } finally {
    server.kill();
  }
});
