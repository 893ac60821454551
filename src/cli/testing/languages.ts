import { spawnSync } from 'node:child_process';

/** The interpreter itself, since a version manager's wrapper is slow to start. */
export const PYTHON = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], {
  encoding: 'utf8',
}).stdout?.trim();
