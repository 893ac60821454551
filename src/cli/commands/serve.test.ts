import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPage } from '../page-server.ts';
import { PAIR } from '../testing/pair.ts';
import { rgby, scratchFolder, startRgby } from '../testing/rgby.ts';

const NAME = 'lab 3 #1 场景.html';

async function serve() {
  const cwd = scratchFolder({ [NAME]: PAIR, 'private.txt': 'private' });
  const { firstLine } = startRgby(['serve', NAME, '--port', '0', '--no-open'], { cwd });
  return new URL(await firstLine('stdout'));
}

/** Unlike `fetch`, this sends the path and the headers exactly as given. */
async function statusOf({ port }, options) {
  const [response] = await once(request({ host: '127.0.0.1', port, ...options }).end(), 'response');
  response.resume();
  return response.statusCode;
}

test('it serves the page, isolated, with the file that it was given', async () => {
  const address = await serve();
  expect([address.hostname, address.searchParams.get('file')]).toEqual(['127.0.0.1', NAME]);

  const page = await fetch(address.origin);
  expect(page.url).toBe(address.href);
  const [, script] = /src="([^"]*assets[^"]*\.js)"/.exec(await page.text());
  const asset = await fetch(new URL(script, address));
  expect(asset.headers.get('content-type')).toContain('javascript');

  const file = await fetch(new URL(`file/${encodeURIComponent(NAME)}`, address));
  expect(await file.text()).toBe(PAIR);
  expect(file.headers.get('content-type')).toBe('application/octet-stream');

  for (const { headers } of [page, asset, file, await fetch(new URL('absent', address))]) {
    expect(headers.get('cross-origin-opener-policy')).toBe('same-origin');
    expect(headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  }
});

test('it serves nothing else, to nobody else, and explains a busy port', async () => {
  const address = await serve();
  const paths = ['/private.txt', '/file/private.txt', '/../node/rgby.js', '/%2e%2e/node/rgby.js'];
  for (const path of [...paths, '/assets/', '/%', '//']) {
    expect(await statusOf(address, { path }), path).toBe(404);
  }
  expect(await statusOf(address, { method: 'POST' })).toBe(405);
  expect(await statusOf(address, { headers: { host: 'rebound.invalid' } })).toBe(403);

  const second = rgby(['serve', '--port', address.port, '--no-open']);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining('already in use') });
});

// Elsewhere BROWSER names an application, which a script cannot stand in for.
test.runIf(process.platform === 'linux')(
  'it opens its address in BROWSER, and serves on without one',
  async () => {
    const cwd = scratchFolder({ browser: '#!/bin/sh\nprintf %s "$1" > opened.txt\n' });
    chmodSync(join(cwd, 'browser'), 0o755);
    const serveWith = (name) =>
      startRgby(['serve', '--port', '0'], {
        cwd,
        env: { ...process.env, BROWSER: join(cwd, name) },
      });

    const address = await serveWith('browser').firstLine('stdout');
    const opened = () => readFileSync(join(cwd, 'opened.txt'), 'utf8');
    await expect.poll(opened, { timeout: 30_000 }).toBe(address);

    const { child, firstLine } = serveWith('absent');
    let notes = '';
    child.stderr.on('data', (text) => (notes += text));
    await expect.poll(() => notes, { timeout: 30_000 }).toContain('no browser could be started');
    expect((await fetch(await firstLine('stdout'))).ok).toBe(true);
  },
);

test('a bad scene is refused before anything is served', () => {
  const run = rgby(['serve', '-', '--port', '0', '--no-open'], { input: '9 6\n1\n1 2 r\n' });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('line 3') });
});

test('so is a session that is cut off', () => {
  const input = readFileSync('samples/sessions/cells-1.rgby').subarray(0, 200);
  const run = rgby(['serve', '-', '--port', '0', '--no-open'], { input });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('cut off') });
});

test('a page that was never built is explained', () => {
  expect(() => readPage(scratchFolder())).toThrow('npm run build');
});
