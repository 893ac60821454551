import { run } from './run.js';

/**
 * Builds the kernels before Vite needs them, and again when the dev server sees a file change. It
 * takes a process of its own, because Vite would load the compilers with its config, needed or not.
 * @returns {import('vite').Plugin}
 */
export function kernels() {
  const build = () => run(process.execPath, ['scripts/kernels/build.js']);
  return {
    name: 'kernels',
    buildStart() {
      if (build() !== 0) this.error('A kernel did not compile.');
    },
    // A kernel that is half written prints its errors, and the dev server goes on.
    watchChange: () => void build(),
  };
}
