/** The tarball, installed outside the checkout. It packs what `npm run build` has left in dist/. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PAIR, PAIR_ANSWERS } from '#cli/testing/pair.ts';
import { startRgby } from '#cli/testing/rgby.ts';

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

beforeAll(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'rgby-')));
  const pack = ['pack', '--json', '--ignore-scripts', '--pack-destination', folder];
  [packed] = JSON.parse(run('npm', pack, { cwd: join(import.meta.dirname, '..') }));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'program.js'), PROGRAM);
  const install = [
    'install',
    '--offline',
    '--no-audit',
    '--loglevel=error',
    `./${packed.filename}`,
  ];
  run('npm', [...install, '--prefix', folder]);
  run('npm', [...install, '--global', '--prefix', join(folder, 'global')]);
}, 60_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a checkout that has its dependencies does not install them again', () => {
  const env = { ...process.env, PATH: '' };
  expect(run(process.execPath, [join(import.meta.dirname, 'install.js')], { env })).toBe('');
});

test('it holds the build and nothing of the sources', () => {
  const others = packed.files.map(({ path }) => path).filter((path) => !path.startsWith('dist/'));
  expect(others.filter((path) => !/^(README|LICENSE|package\.json)/.test(path))).toEqual([]);
});

test.each(['node_modules/.bin/rgby', 'global/bin/rgby'])('%s runs and serves', async (path) => {
  const script = join(folder, path);
  expect(run(script, ['run', '--threads', '2'], { input: PAIR })).toBe(PAIR_ANSWERS);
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
