import { spawnSync } from 'node:child_process';

const SOURCE = 'bench/native/grid.cpp';
const PROGRAM = 'build/bench/grid';

const FLAGS = [
  ...['-std=c++17', '-O3', '-march=native', '-fopenmp'],
  // A fused multiply and add would round once where the rules round twice.
  '-ffp-contract=off',
  // These change no result, and let the compiler vectorise.
  ...['-fno-math-errno', '-fno-trapping-math'],
];

/** Builds the native grid program with `CXX` or a usual compiler, or else says why it cannot. */
export function compileGrid(): { program: string; compiler: string } | { skipped: string } {
  const compilers = process.env.CXX ? [process.env.CXX] : ['g++', 'clang++', 'c++'];
  let skipped = `no C++ compiler was found (${compilers.join(', ')})`;
  for (const compiler of compilers) {
    const { error, status, stderr } = spawnSync(compiler, [...FLAGS, SOURCE, '-o', PROGRAM], {
      encoding: 'utf8',
    });
    if (status === 0) return { program: PROGRAM, compiler };
    if (!error) skipped = `${compiler} could not build it: ${stderr.trim()}`;
  }
  return { skipped };
}
