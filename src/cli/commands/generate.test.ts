import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { readCellLink } from '#shared/cells/link.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

const SAMPLES = fileURLToPath(new URL('../../../samples', import.meta.url));

describe('rgby generate', () => {
  it('writes a clean scene that runs without a warning', () => {
    const cwd = scratchFolder();
    const words = 'generate --cells 30 --seed 4 --queries 7 --out scene.txt'.split(' ');
    expect(rgby(words, { cwd })).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(readFileSync(join(cwd, 'scene.txt'), 'utf8')).toMatch(
      /^[\d.]+ [\d.]+\n30\n(([\d.]+ ){4}[rgby]\n){30}7\n([\d.]+ \d+\n){7}$/,
    );
    const { stdout, stderr } = rgby(['run', 'scene.txt'], { cwd });
    expect([stdout.trim().split('\n').length, stderr]).toEqual([7, '']);
  });

  it('names the seed that it chose, which gives the same file again', () => {
    const first = rgby(['generate']);
    const [, seed] = /--seed (\d+)/.exec(first.stderr);
    expect(rgby(['generate', 'random', '--seed', seed]).stdout).toBe(first.stdout);
  });

  it.each([
    ['--density 12.5 --sight 0', 'density=12.5&sight=0'],
    ['--sight 2.5', 'density=35&sight=2.5'],
  ])('with %s writes the cells of the link with %s', (flags, query) => {
    const link = new URLSearchParams(`pattern=random&seed=4&cells=30&${query}`);
    const { stdout } = rgby(`generate random --seed 4 --cells 30 ${flags}`.split(' '));
    expect(stdout).toBe(writeScene(generateArena(readCellLink(link).setup.recipe)));
  });

  it.each([
    ['--density 61', 'a number from 1 to 60'],
    ['--sight=', 'a number from 0 to 1000'],
    ['loom --sight 3', 'takes a density and a sight; loom does not'],
  ])('refuses %s', (words, advice) => {
    const stderr = expect.stringContaining(advice);
    expect(rgby(['generate', ...words.split(' ')])).toEqual({ status: 2, stdout: '', stderr });
  });

  it('lists the patterns when it does not know one', () => {
    const { status, stdout, stderr } = rgby(['generate', 'plaid']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('no pattern "plaid". Choose from: random, loom');
  });
});

it.each(readdirSync(SAMPLES).filter((name) => name.endsWith('.txt')))(
  'samples/%s gives the answers beside it',
  (name) => {
    const stdout = readFileSync(join(SAMPLES, name.replace('.txt', '.out')), 'utf8');
    expect(rgby(['run', name], { cwd: SAMPLES })).toEqual({ status: 0, stdout, stderr: '' });
  },
);
