/**
 * Runs the manual's examples. In a `console` block, each `$` line is followed by what it prints;
 * `cat` of a file that is not there yet makes it. They keep to what `sh` and PowerShell both have:
 * `cat`, `rgby` and a pipe between them. In a `js` block, a comment after each
 * `console.log` says what that prints.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openForTest } from '#cli/testing/files.ts';
import { rgby, scratchFolder } from '#cli/testing/rgby.ts';

function blocksOf(page, language) {
  const text = readFileSync(join(import.meta.dirname, page), 'utf8');
  const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))];
  expect(blocks.length).toBeGreaterThan(0);
  return blocks.map(([, body]) => body);
}

/** What a terminal would show, without needing a shell. */
function runCommand(command, cwd) {
  const [, file, words] = /^(?:cat (\S+))?(?: \| )?(?:rgby ([\w .%-]+))?$/.exec(command);
  const input = file ? readFileSync(join(cwd, file), 'utf8') : '';
  if (!words) return input;
  const screen = join(scratchFolder(), 'screen');
  const both = openForTest(screen, 'w');
  rgby(words.split(' '), { cwd, input, stdio: ['pipe', both, both] });
  return readFileSync(screen, 'utf8');
}

test.each(['file-format.md', 'commands.md', 'my-answers-differ.md'])('%s', (page) => {
  const cwd = scratchFolder();
  const steps = blocksOf(page, 'console').join('').split(/^\$ /m).slice(1);
  for (const step of steps) {
    const [, command, output] = /^(.*)\n([^]*)$/.exec(step);
    const shown = /^cat (\S+)$/.exec(command)?.[1];
    if (shown && !existsSync(join(cwd, shown))) {
      writeFileSync(join(cwd, shown), output);
      continue;
    }
    expect(runCommand(command, cwd), command).toBe(output);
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
