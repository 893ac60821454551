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
 * @param {string} words As they would be typed.
 */
export function runNpm(words) {
  // On Windows npm is a batch file, which only a shell can start.
  return run(`npm ${words}`, [], { stdio: ['ignore', 2, 2], shell: true, env: npmEnvironment() });
}

/**
 * The environment for an npm that runs under another. Some versions copy `allow-scripts` into it
 * from the user's npmrc, and then refuse to find it there. The inner npm reads that file anyway.
 */
export function npmEnvironment() {
  const entries = Object.entries(process.env);
  return Object.fromEntries(entries.filter(([name]) => !/^npm_config_allow_scripts$/i.test(name)));
}
