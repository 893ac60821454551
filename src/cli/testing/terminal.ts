import { spawnSync } from 'node:child_process';
import { RGBY } from './rgby.ts';

/** What `rgby WORDS` sends to a terminal. The test is skipped where none can be made. */
export function onTerminal(words, cwd, skip) {
  const hasScript = spawnSync('script', ['--version']).status === 0;
  skip(!hasScript, "util-linux's script, which makes the terminal, is not installed");
  const env = { ...process.env, NODE: process.execPath, RGBY };
  const command = `"$NODE" "$RGBY" ${words}`;
  return spawnSync('script', ['-qec', command, '/dev/null'], { cwd, env, encoding: 'utf8' }).stdout;
}
