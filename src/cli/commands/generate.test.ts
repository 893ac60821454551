import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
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
