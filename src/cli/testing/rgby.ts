import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** The built command. `npm run build:node` makes it. */
export const RGBY = fileURLToPath(new URL('../../../dist/node/rgby.js', import.meta.url));

/** Runs the built command to its end. `options` are those of `spawnSync`, such as `input`. */
export function rgby(words, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [RGBY, ...words], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 50_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** A folder that holds the given files, by path, until the current test ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'rgby-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * Starts the command, and ends it with the current test at the latest. `firstLine(stream)` waits
 * for a line on 'stdout' or 'stderr', and `ended` for the exit.
 */
export function startRgby(words, { input = '', script = RGBY, ...options } = {}) {
  const child = spawn(process.execPath, [script, ...words], options);
  child.stdin.end(input);
  const text = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (data) => (text[stream] += data));
  }
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...text }));
  // Windows cannot remove a folder in which a process still runs.
  onTestFinished(() => {
    child.kill('SIGKILL');
    return ended;
  });
  async function firstLine(stream) {
    while (!text[stream].includes('\n')) {
      const exit = await Promise.race([ended, once(child[stream], 'data').then(() => undefined)]);
      if (exit) throw new Error(`rgby ended early: ${exit.stderr}`);
    }
    return text[stream].split('\n')[0];
  }
  return { child, ended, firstLine };
}
