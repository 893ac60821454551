import { spawnSync } from 'node:child_process';

/** In CI its absence is a failure. */
export function skipWithoutParallel(skip) {
  const version = spawnSync('parallel', ['--version'], { encoding: 'utf8' }).stdout ?? '';
  skip(!version.includes('GNU parallel') && !process.env.CI, 'GNU parallel is not installed');
}
