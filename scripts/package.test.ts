import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { IS_WINDOWS } from '#cli/testing/files.ts';
import { PAIR, PAIR_ANSWERS } from '#cli/testing/pair.ts';
import { scratchFolder, startRgby } from '#cli/testing/rgby.ts';
import { installTarball, shell as shellAnywhere } from './testing/tarball.ts';

const PROGRAM = `
import { World, answerQueries, generateScene, readScene, writeAnswers } from 'rgby-cell-life';
globalThis.undisposed = new World(generateScene('loom', { cells: 100 }), { threads: 2 });
console.log(undisposed.threads);
console.log(writeAnswers(answerQueries(readScene(${JSON.stringify(PAIR)}).scene)).trim());
`;

const TYPED_PROGRAM = `
import { Location, World, readScene, type Cell } from 'rgby-cell-life';
const world = new World(readScene('').scene);
export const cell: Cell | undefined = world.cell(new Location(1, 2).x);
// @ts-expect-error There is no such colour.
world.update(0, { colour: 'purple' });
// @ts-expect-error Only a step changes the tick.
world.tick = 1;
world.columns().x.sort()[0] = 1;
world[Symbol.dispose]();
export const file = World.load(world.save()).save() satisfies Uint8Array<ArrayBuffer>;
`;

let folder;
let packed;

function run(program, words, options) {
  return execFileSync(program, words, { cwd: folder, encoding: 'utf8', ...options });
}

function shell(line, options) {
  return shellAnywhere(line, { cwd: folder, ...options });
}

beforeAll(() => {
  let install;
  ({ folder, packed, install } = installTarball());
  writeFileSync(join(folder, 'program.js'), PROGRAM);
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

test.each(INSTALLS)('%s runs, exports and serves', async (command, modules) => {
  expect(shell(`"${join(folder, command)}" run --threads 2`, { input: PAIR })).toBe(PAIR_ANSWERS);
  expect(
    shell(`"${join(folder, command)}" export - --out -`, { input: PAIR, maxBuffer: 2 ** 22 }),
  ).toContain('"title":"scene.txt"');
  const script = join(folder, modules, 'rgby-cell-life/dist/node/rgby.js');
  const { firstLine } = startRgby(['serve', '--port', '0', '--no-open'], { script, cwd: folder });
  expect(await (await fetch(await firstLine('stdout'))).text()).toContain('<title>');
});

test('a program that uses the library exits by itself, though its world has threads', () => {
  expect(run(process.execPath, ['program.js'], { timeout: 30_000 })).toBe(`2\n${PAIR_ANSWERS}`);
});

test('the library goes through a bundler for browsers', async () => {
  const lib = { entry: 'program.js', formats: ['es'], fileName: 'bundle' };
  await build({ root: folder, configFile: false, logLevel: 'silent', build: { lib } });
  expect(run(process.execPath, ['dist/bundle.js'])).toBe(`2\n${PAIR_ANSWERS}`);
});

test('its types compile strictly, with no others installed', () => {
  writeFileSync(join(folder, 'typed.ts'), TYPED_PROGRAM);
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2022'];
  expect(run(process.execPath, [tsc, ...flags, 'typed.ts'])).toBe('');
});
