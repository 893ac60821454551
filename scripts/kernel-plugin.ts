import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const SUFFIX = '?wasm';
const PLUGIN_FILE = fileURLToPath(import.meta.url);
const ROOT = join(dirname(PLUGIN_FILE), '..');

/** Every kernel imports its memory. A kernel with threads says more in its `asconfig.json`. */
const COMPILER_FLAGS = [
  ...['--optimizeLevel', '3', '--noAssert', '--runtime', 'stub', '--debug'],
  ...['--enable', 'simd,threads', '--importMemory', '--noExportMemory'],
  // Warns of vectors in the exports of any file, though only the entry's leave the module.
  ...['--disableWarning', '112'],
];

/** Node 20 does not inline WebAssembly calls, so functions up to this size are inlined here. */
const INLINE_SIZE = 250;

/** Makes `import base64 from './kernel/index.ts?wasm'` compile that AssemblyScript file. */
export function kernelPlugin(): Plugin {
  return {
    name: 'kernel',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const entry = id.slice(0, -SUFFIX.length);
      const sources = [...addImports(entry, new Set()), configOf(entry)].filter(existsSync);
      for (const source of sources) this.addWatchFile(source);
      return `export default '${(await cachedKernel(entry, sources)).toString('base64')}';`;
    },
  };
}

function configOf(entry: string): string {
  return join(dirname(entry), 'asconfig.json');
}

function addImports(file: string, files: Set<string>): Set<string> {
  if (files.has(file)) return files;
  files.add(file);
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/ from '(\..*)';/g)) {
    addImports(join(dirname(file), `${path}.ts`), files);
  }
  return files;
}

/** Compiling takes seconds, and the page, the command and the tests each ask for the result. */
async function cachedKernel(entry: string, sources: string[]): Promise<Buffer> {
  const hash = createHash('sha256');
  const compiler = join(ROOT, 'node_modules/assemblyscript/package.json');
  for (const file of [...sources, PLUGIN_FILE, compiler]) hash.update(readFileSync(file));
  const path = join(ROOT, 'node_modules/.cache/kernel', `${hash.digest('hex')}.wasm`);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await inlineSmallFunctions(await compile(entry)));
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

async function compile(entry: string): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  const args = [relative(ROOT, entry), '--baseDir', ROOT, '--outFile', 'kernel.wasm'];
  if (existsSync(configOf(entry))) args.push('--config', relative(ROOT, configOf(entry)));
  let binary: Uint8Array = new Uint8Array();
  const { error } = await main([...args, ...COMPILER_FLAGS], {
    stderr: process.stderr,
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error) throw error;
  return binary;
}

async function inlineSmallFunctions(binary: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const module = binaryen.readBinary(binary);
  const { Atomics, SIMD128, SignExt, NontrappingFPToInt, BulkMemory } = binaryen.Features;
  module.setFeatures(Atomics | SIMD128 | SignExt | NontrappingFPToInt | BulkMemory);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFlexibleInlineMaxSize(INLINE_SIZE);
  binaryen.setOneCallerInlineMaxSize(INLINE_SIZE);
  // Function names cost little, and make profiles readable.
  binaryen.setDebugInfo(true);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}
