/** The two ways in that the manual gives, from a fresh copy, with the Node and npm on the PATH. */
import { exec, execFileSync, execSync, spawn } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { PAIR, PAIR_ANSWERS } from '#cli/testing/pair.ts';
import { scratchFolder } from '#cli/testing/rgby.ts';
import { npmEnvironment } from '../../scripts/run.js';

const ROOT = join(import.meta.dirname, '../..');
const NOT_SOURCE = ['.git', 'node_modules', 'build', 'dist', 'test-results'];

const env = { ...npmEnvironment(), BROWSER: 'none' };

function freshCopy() {
  const folder = scratchFolder();
  const filter = (path) => !NOT_SOURCE.includes(relative(ROOT, path));
  cpSync(ROOT, folder, { recursive: true, filter });
  return folder;
}

test('npm start installs, builds and serves, with allow-scripts in an npmrc', async () => {
  const cwd = freshCopy();
  appendFileSync(join(cwd, '.npmrc'), 'allow-scripts=another-package\n');
  // In a process group of its own, so that the server ends with it.
  const npm = spawn('npm', ['start', '--', '--port', '0'], { cwd, env, detached: true });
  onTestFinished(() => npm.exitCode === null && process.kill(-npm.pid));

  let output = '';
  const address = await new Promise((resolve, reject) => {
    npm.on('close', () => reject(new Error(`npm start ended:\n${output}`)));
    for (const stream of [npm.stdout, npm.stderr]) {
      stream.on('data', (text) => {
        output += text;
        const printed = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
        if (printed) resolve(printed[0]);
      });
    }
  });
  expect(await (await fetch(address)).text()).toContain('<title>');
  expect(output).not.toContain('DeprecationWarning');
});

test('a git URL installs the command', async () => {
  const [repository, prefix] = [freshCopy(), scratchFolder()];
  const commit = 'git -c user.name=Test -c user.email=test@example.invalid commit -qm Test';
  execSync(`git init -q && git add -A && ${commit}`, { cwd: repository });

  const url = `git+${pathToFileURL(repository)}`;
  const install = `npm install -g --allow-git=root "${url}" --prefix "${prefix}"`;
  await promisify(exec)(install, { cwd: prefix, env });
  const command = join(prefix, 'bin/rgby');
  const answers = execFileSync(command, ['run'], { input: PAIR, encoding: 'utf8' });
  expect(answers).toBe(PAIR_ANSWERS);
});
