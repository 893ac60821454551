/**
 * Runs the manual's examples. In a `console` block, each `$` line is followed by what it prints;
 * `cat` of a file that is not there yet makes it. They keep to what `sh` and PowerShell both have:
 * `cat`, `rgby` and a pipe between them. In a `js` block, a comment after each
 * `console.log` says what that prints.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { openForTest } from '#cli/testing/files.ts';
import { skipWithoutParallel } from '#cli/testing/parallel.ts';
import { RGBY, rgby, scratchFolder } from '#cli/testing/rgby.ts';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { TESTS } from '#worker/cells/judge/topics.ts';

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
  return readFileSync(screen, 'utf8').replaceAll(sep, '/');
}

/** The student's program that the manual judges. */
const STUDENT = `
  import { readFileSync } from 'node:fs';
  import { answer } from '${new URL('../src/cli/judge/testing/students/student.js', import.meta.url)}';
  const output = answer(readFileSync(0, 'utf8'), ['moves-at-once', 'stale-index']);
  console.log(output.replace(/[0-9]+[.][0-9]+/g, (number) => Number(number).toFixed(4)));`;

test.each(['file-format.md', 'commands.md', 'my-answers-differ.md'])('%s', (page) => {
  const cwd = scratchFolder({ 'cells.mjs': STUDENT });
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

test('a sweep under GNU parallel gives what each run does alone', ({ skip }) => {
  skipWithoutParallel(skip);
  const cwd = scratchFolder();
  symlinkSync(RGBY, join(cwd, 'rgby'));
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH, PARALLEL_HOME: cwd };
  const line = blocksOf('commands.md', 'sh').find((block) => block.startsWith('parallel'));
  expect(spawnSync('sh', ['-c', line], { cwd, env }).status).toBe(0);

  const results = ['1', '2'].flatMap((seed) =>
    ['3-70-1-10', '2-40-1-20'].map((rule) =>
      readFileSync(join(cwd, `${seed}_${rule}.json`), 'utf8'),
    ),
  );
  expect(new Set(results).size).toBe(4);
  const input = rgby(['generate', '--cells', '500', '--seed', '2']).stdout;
  const alone = rgby(['stats', '-', '--ticks', '900', '--rule', '2-40-1-20', '--json'], { input });
  expect(results[3]).toBe(alone.stdout);
});

test('the manual lists the known mistakes, and counts the tests', () => {
  const text = (page) => readFileSync(join(import.meta.dirname, page), 'utf8');
  const listed = text('my-answers-differ.md').match(/(?<=^\| `)[\w-]+/gm);
  expect(listed).toEqual(MISTAKES.map(({ id }) => id));
  expect(text('teachers.md')).toContain(`There are ${Object.values(TESTS).flat().length},`);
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
