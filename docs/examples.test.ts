/**
 * Runs the manual's examples. In a `console` block, each `$` line is followed by what it prints;
 * `cat` of a file that is not there yet makes it. They keep to what `sh` and PowerShell both have:
 * `cat`, `rgby` and a pipe between them. In a `js` block, a comment after each
 * `console.log` says what that prints. The manual's links are checked too.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { openForTest } from '#cli/testing/files.ts';
import { skipWithoutParallel } from '#cli/testing/parallel.ts';
import { skipWithoutSandbox } from '#cli/testing/programs.ts';
import { RGBY, rgby, scratchFolder } from '#cli/testing/rgby.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { TESTS } from '#worker/cells/judge/topics.ts';

function textOf(page) {
  return readFileSync(join(import.meta.dirname, page), 'utf8');
}

function blocksOf(page, language) {
  const blocks = [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))];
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
const studentWith = (mistakes) => `
  import { readFileSync } from 'node:fs';
  import { answer } from '${new URL('../src/cli/judge/testing/students/student.js', import.meta.url)}';
  const output = answer(readFileSync(0, 'utf8'), ${JSON.stringify(mistakes)});
  console.log(output.replace(/[0-9]+[.][0-9]+/g, (number) => Number(number).toFixed(4)));`;

test.each([
  ['../README.md', ['wall-ignores-radius']],
  ['../README.zh-CN.md', ['wall-ignores-radius']],
  ['my-answers-differ.md', ['moves-at-once', 'stale-index']],
  ['file-format.md', []],
  ['commands.md', []],
])('%s', (page, mistakes) => {
  const cwd = scratchFolder({ 'cells.mjs': studentWith(mistakes) });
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

test("the Chinese README's line marks a class, into the files that it names", ({ skip }) => {
  skipWithoutSandbox(skip);
  const page = textOf('../README.zh-CN.md');
  // It gives every cell the same answer, so it is marked in a few runs.
  const program = `const lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n');
    for (const line of lines.slice(Number(lines[1]) + 3)) console.log('1.5 1.5 r');`;
  const cwd = scratchFolder({ 'class/张三/cells.js': program });
  expect(runCommand(/^rgby grade .*/m.exec(page)[0], cwd)).toContain('1/1 张三');
  const named = page.match(/(?<=`)marked\/[^`]+/g);
  expect(named.filter((path) => !existsSync(join(cwd, path)))).toEqual([]);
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
  const listed = textOf('my-answers-differ.md').match(/(?<=^- `)[\w-]+/gm);
  expect(listed).toEqual(MISTAKES.map(({ id }) => id));
  expect(textOf('teachers.md')).toContain(`there are ${Object.values(TESTS).flat().length} tests`);
});

test('the reference lists every command with its options', () => {
  const rows = textOf('reference.md').split('\n');
  const names = rgby(['--help']).stdout.match(/(?<=^ {2})\w+(?= \[options\])/gm);
  expect(names).toContain('run');
  for (const name of names) {
    const options = rgby([name, '--help']).stdout.match(/(?<=^ {2})--[\w-]+/gm);
    const row = rows.find((line) => line.startsWith(`| \`${name}`));
    expect([...row.match(/--[\w-]+/g), '--lang'].sort(), name).toEqual(options.sort());
  }
});

test.each(['library.md', 'geometry.md'])('%s', (page) => {
  for (const code of blocksOf(page, 'js')) {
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

const PAGES = ['.', '..'].flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

/** The anchors that GitHub makes from a page's headings. */
function anchorsOf(page) {
  const headings = textOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('every link in %s leads to a file or a heading', (page) => {
  const links = textOf(page).match(/(?<=\]\()(?!https:)[^)]+/g) ?? [];
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(import.meta.dirname, target))) return true;
    return anchor !== undefined && !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});
