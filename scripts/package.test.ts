/** The tarball, installed outside the checkout. It packs what `npm run build` has left in dist/. */
import { execFileSync, execSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { IS_WINDOWS } from '#cli/testing/files.ts';
import { PAIR, PAIR_ANSWERS } from '#cli/testing/pair.ts';
import { scratchFolder, startRgby } from '#cli/testing/rgby.ts';
import { npmEnvironment } from './run.js';

const PROGRAM = `
import { answerQueries, readScene, writeAnswers } from 'rgby-cell-life';
console.log(writeAnswers(answerQueries(readScene(${JSON.stringify(PAIR)}).scene)).trim());
`;

const TYPED_PROGRAM = `
import { Location, World, readScene, type Cell } from 'rgby-cell-life';
const world = new World(readScene('').scene);
export const cell: Cell | undefined = world.cell(new Location(1, 2).x);
// @ts-expect-error There is no such colour.
world.update(0, { colour: 'purple' });
`;

let folder;
let packed;

function run(program, words, options) {
  return execFileSync(program, words, { cwd: folder, encoding: 'utf8', ...options });
}

/** On Windows npm and the commands that it installs are batch files, which only a shell starts. */
function shell(line, options) {
  return execSync(line, { cwd: folder, encoding: 'utf8', env: npmEnvironment(), ...options });
}

beforeAll(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'rgby-')));
  const pack = `npm pack --json --ignore-scripts --pack-destination "${folder}"`;
  // npm prints an array, or from version 12 an object by package name.
  [packed] = Object.values(JSON.parse(shell(pack, { cwd: join(import.meta.dirname, '..') })));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'program.js'), PROGRAM);
  const install = `npm install --offline --no-audit --loglevel=error ./${packed.filename}`;
  shell(`${install} --prefix "${folder}"`);
  shell(`${install} --global --prefix "${join(folder, 'global')}"`);
}, 60_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a checkout that has its dependencies does not install them again', () => {
  const env = { ...process.env, PATH: '' };
  expect(run(process.execPath, [join(import.meta.dirname, 'install.js')], { env })).toBe('');
});

test('one that lacks them installs them, even with allow-scripts in an npmrc', () => {
  const manifest = {
    dependencies: { part: 'file:part' },
    scripts: { start: 'node scripts/install.js' },
  };
  const cwd = scratchFolder({
    'package.json': JSON.stringify({ type: 'module', ...manifest }),
    '.npmrc': 'allow-scripts=another\noffline=true\n',
  });
  for (const name of ['install.js', 'run.js'])
    cpSync(join(import.meta.dirname, name), join(cwd, 'scripts', name));
  mkdirSync(join(cwd, 'part'));
  writeFileSync(join(cwd, 'part/package.json'), '{ "version": "1.0.0" }');
  shell('npm install --package-lock-only --silent', { cwd });
  shell('npm start --silent', { cwd, stdio: 'pipe' });
  expect(existsSync(join(cwd, 'node_modules/part'))).toBe(true);
});

test('it holds the build and nothing of the sources', () => {
  const others = packed.files.map(({ path }) => path).filter((path) => !path.startsWith('dist/'));
  expect(others.filter((path) => !/^(README|LICENSE|package\.json)/.test(path))).toEqual([]);
});

/** The command, and the folder that holds the package. */
const INSTALLS = [
  ['node_modules/.bin/rgby', 'node_modules'],
  IS_WINDOWS
    ? ['global/rgby', 'global/node_modules']
    : ['global/bin/rgby', 'global/lib/node_modules'],
];

test.each(INSTALLS)('%s runs and serves', async (command, modules) => {
  expect(shell(`"${join(folder, command)}" run --threads 2`, { input: PAIR })).toBe(PAIR_ANSWERS);
  const script = join(folder, modules, 'rgby-cell-life/dist/node/rgby.js');
  const { firstLine } = startRgby(['serve', '--port', '0', '--no-open'], { script, cwd: folder });
  expect(await (await fetch(await firstLine('stdout'))).text()).toContain('<title>');
});

test('a program that uses the library exits by itself', () => {
  expect(run(process.execPath, ['program.js'], { timeout: 30_000 })).toBe(PAIR_ANSWERS);
});

test('the library goes through a bundler for browsers', async () => {
  const lib = { entry: 'program.js', formats: ['es'], fileName: 'bundle' };
  await build({ root: folder, configFile: false, logLevel: 'silent', build: { lib } });
  expect(run(process.execPath, ['dist/bundle.js'])).toBe(PAIR_ANSWERS);
});

test('its types compile strictly, with no others installed', () => {
  writeFileSync(join(folder, 'typed.ts'), TYPED_PROGRAM);
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2022'];
  expect(run(process.execPath, [tsc, ...flags, 'typed.ts'])).toBe('');
});
