/**
 * Compiles each AssemblyScript kernel into a TypeScript module under build/, which holds its
 * binaries, its constants and the types of its functions. Source imports it as `#build/NAME.ts`.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ROOT } from '../run.js';
import { readSource, sourcesOf } from './sources.js';

const MAX_PAGES = 2 ** 16;
const GIVEN_MEMORY = [
  ...['--importMemory', '--noExportMemory'],
  ...['--initialMemory', '1', '--maximumMemory', String(MAX_PAGES)],
];

/** @typedef {{ entry: string, builds: Record<string, string[]> }} Kernel Flags, by build. */

/** @type {Record<string, Kernel>} */
const KERNELS = {
  'cells-kernel': {
    entry: 'src/worker/cells/kernel/index.ts',
    // A module takes shared memory or unshared, never either, and some hosts have no shared.
    builds: { UNSHARED_BINARY: GIVEN_MEMORY, SHARED_BINARY: [...GIVEN_MEMORY, '--sharedMemory'] },
  },
  'rows-kernel': {
    entry: 'src/shared/cells/files/kernel/index.ts',
    builds: { BINARY: [] },
  },
  'ease-kernel': {
    entry: 'src/ui/cells/render/kernel/index.ts',
    builds: { BINARY: [] },
  },
};

const TOOLS = [
  ...['build', 'bindings', 'compile', 'sources'].map((name) => `scripts/kernels/${name}.js`),
  'node_modules/assemblyscript/package.json',
];

await buildKernels();

/** Compiling takes seconds, so only the kernels whose sources have changed are built. */
async function buildKernels() {
  for (const [name, kernel] of Object.entries(KERNELS)) {
    const sources = sourcesOf(kernel.entry);
    const inputs = [...sources.values(), ...TOOLS.map(readSource)].join('\n');
    const hash = createHash('sha256').update(inputs).digest('hex');
    const heading = `// Generated from ${kernel.entry}. Do not edit.\n// ${hash}\n\n`;

    const path = fileURLToPath(new URL(`build/${name}.ts`, ROOT));
    if (existsSync(path) && readFileSync(path, 'utf8').startsWith(heading)) continue;
    mkdirSync(new URL('build', ROOT), { recursive: true });
    // Several builds may run at once, and none must read half a file.
    writeFileSync(`${path}.${process.pid}`, `${heading}${await moduleFor(kernel, sources)}\n`);
    renameSync(`${path}.${process.pid}`, path);
  }
}

/**
 * @param {Kernel} kernel
 * @param {Map<string, string>} sources
 */
async function moduleFor({ entry, builds }, sources) {
  // The compilers take seconds to load, and most calls need neither.
  const [{ compile }, { writeBindings }] = await Promise.all([
    import('./compile.js'),
    import('./bindings.js'),
  ]);
  /** @type {Record<string, Uint8Array>} */
  const binaries = {};
  for (const [name, flags] of Object.entries(builds)) binaries[name] = await compile(entry, flags);

  const module = new WebAssembly.Module(Uint8Array.from(Object.values(binaries)[0]));
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return writeBindings(sources, binaries, exports);
}
