import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openForTest } from './testing/files.ts';
import { PAIR, PAIR_ANSWERS, pairAsking } from './testing/pair.ts';
import { rgby, scratchFolder, startRgby } from './testing/rgby.ts';

async function opened(words, input) {
  const { firstLine } = startRgby(words, { input, env: { ...process.env, BROWSER: 'none' } });
  const address = new URL(await firstLine('stdout'));
  const parameters = Object.fromEntries(address.searchParams);
  return {
    parameters,
    file: await (await fetch(new URL(`file/${parameters.file}`, address))).text(),
  };
}

test('--terminal prints the answers and writes result/result.txt, with words in any order', () => {
  const cwd = scratchFolder();
  const run = rgby(['brute', 'showFrameRate', '--terminal', 'benchmark'], { cwd, input: PAIR });
  expect(run).toEqual({
    status: 0,
    stdout: PAIR_ANSWERS,
    stderr: expect.stringContaining('ticks/s'),
  });
  expect(readFileSync(join(cwd, 'result/result.txt'), 'utf8')).toBe(PAIR_ANSWERS);
});

test('answers that are printed into result/result.txt stand there once', () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'result'));
  const stdio = ['pipe', openForTest(join(cwd, 'result/result.txt'), 'w'), 'pipe'];
  rgby(['--terminal', 'benchmark'], { cwd, input: PAIR, stdio });
  expect(readFileSync(join(cwd, 'result/result.txt'), 'utf8')).toBe(PAIR_ANSWERS);
});

test('without benchmark it runs at 15 ticks/s at most', () => {
  const options = { cwd: scratchFolder(), input: pairAsking(['0.2 0']) };
  const { stderr } = rgby(['--terminal', 'showFrameRate'], options);
  expect(Number(/([\d.]+) ticks\/s/.exec(stderr)[1])).toBeLessThanOrEqual(15);
});

test('a piped scene opens in the page, running, even with no words at all', async () => {
  const parameters = { file: 'scene.txt', play: '', speed: '1' };
  expect(await opened([], PAIR)).toEqual({ parameters, file: PAIR });
});

test('the player modes choose a random scene and a click tool', async () => {
  const { parameters, file } = await opened([
    'playerModeRandomGen',
    'playerModeDelete',
    'benchmark',
  ]);
  expect(parameters).toMatchObject({ tool: 'delete', speed: 'full' });
  expect(file).toMatch(/^\S+ \S+\n\d+\n(\S+ ){4}[rgby]\n/);
});

test('a misspelt word is refused with the right ones', () => {
  const run = rgby(['--terminal', 'benchmrak']);
  expect(run).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/"benchmrak".* benchmark/),
  });
});

test('plain rgby, with no scene, prints the help', () => {
  expect(rgby([])).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage: rgby') });
});
