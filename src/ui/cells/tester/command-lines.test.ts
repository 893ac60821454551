import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { commandLine } from './command-lines.ts';

/** It prints a scene back with its length, and crashes on a short one. */
const ECHO = `
const text = require('fs').readFileSync(process.argv[2] ?? 0, 'utf8').trim();
if (text.length < 2) throw new Error('short');
console.log(text.length, text);`;

const STARTS = { unix: ['sh', '-c'], powershell: ['pwsh', '-Command'], cmd: ['cmd', '/c'] };

test.for([
  ['unix', 'node "my dir/echo.cjs"'],
  ['unix', 'node "my dir/echo.cjs" "{}"'],
  ['powershell', 'node "my dir/echo.cjs"'],
  ['powershell', '& node "my dir/echo.cjs" {}'],
  ['cmd', 'node "my dir/echo.cjs"'],
])('in %s, %s is run on every scene, and no old output stays', ([shell, command], { skip }) => {
  const [program, flag] = STARTS[shell];
  skip(!which.sync(program, { nothrow: true }), `this system has no ${program}`);
  const cwd = mkdtempSync(join(tmpdir(), 'rgby-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const scenes = join(cwd, '作业 [1]', 'rgby-tests (2)');
  for (const folder of [scenes, join(cwd, 'my dir')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(cwd, 'my dir', 'echo.cjs'), ECHO);
  const files = { 'a.rgby.in': '1\n', 'b.rgby.in': '2 3\n', 'old.rgby.out': '', 'a.out': 'mine' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scenes, name), text);

  spawnSync(program, [flag, commandLine(shell, command)], {
    cwd,
    windowsVerbatimArguments: shell === 'cmd',
  });
  const outputs = readdirSync(scenes)
    .filter((name) => name.endsWith('.out'))
    .sort();
  expect(outputs.map((name) => [name, readFileSync(join(scenes, name), 'utf8').trim()])).toEqual([
    ['a.out', 'mine'],
    ['a.rgby.out', ''],
    ['b.rgby.out', '3 2 3'],
  ]);
});
