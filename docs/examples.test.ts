/**
 * Runs the manual's examples. In a `console` block, each `$` line is followed by what it prints;
 * `cat` of a file that is not there yet makes it. In a `js` block, a comment after each
 * `console.log` says what that prints.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RGBY, scratchFolder } from '#cli/testing/rgby.ts';

function blocksOf(page, language) {
  const text = readFileSync(join(import.meta.dirname, page), 'utf8');
  const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))];
  expect(blocks.length).toBeGreaterThan(0);
  return blocks.map(([, body]) => body);
}

test.each(['file-format.md', 'commands.md', 'my-answers-differ.md'])('%s', (page) => {
  const cwd = scratchFolder();
  const env = { ...process.env, NODE: process.execPath, RGBY };
  const steps = blocksOf(page, 'console').join('').split(/^\$ /m).slice(1);
  for (const step of steps) {
    const [, command, output] = /^(.*)\n([^]*)$/.exec(step);
    const shown = /^cat (\S+)$/.exec(command)?.[1];
    if (shown && !existsSync(join(cwd, shown))) {
      writeFileSync(join(cwd, shown), output);
      continue;
    }
    const script = `rgby() { "$NODE" "$RGBY" "$@"; }; ${command} 2>&1`;
    const { stdout } = spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' });
    expect(stdout, command).toBe(output);
  }
});

test('library.md', () => {
  for (const code of blocksOf('library.md', 'js')) {
    const printed = [...code.matchAll(/console\.log.*\/\/ (.*\n)/g)].map(([, line]) => line);
    // Inside the package, its own name resolves to the built library.
    const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], {
      cwd: import.meta.dirname,
      env: { ...process.env, FORCE_COLOR: '0' },
      input: code,
      encoding: 'utf8',
    });
    expect(stdout, stderr).toBe(printed.join(''));
  }
});
