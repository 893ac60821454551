/** Lint and the type check need the kernels' modules too, and do not go through Vite. */
import { buildKernels } from './build.js';

await buildKernels();
