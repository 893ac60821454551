import { spawnSync } from 'node:child_process';

export const ROOT = new URL('..', import.meta.url);

/**
 * Runs a program in the project's folder, and returns its exit status.
 * @param {string} program
 * @param {string[]} words
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, words, options) {
  return spawnSync(program, words, { cwd: ROOT, stdio: 'inherit', ...options }).status ?? 1;
}

/**
 * Runs npm, with its output on standard error, so that `npm pack` prints only the tarball's name.
 * @param {string[]} words
 */
export function runNpm(words) {
  // On Windows npm is a batch file, which only a shell can start.
  return run('npm', words, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}
