/** From AssemblyScript to an optimised WebAssembly binary. */
import { main } from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { readSource } from './sources.js';

const COMPILER_FLAGS = [
  ...['--optimizeLevel', '3', '--noAssert', '--runtime', 'stub', '--debug'],
  ...['--enable', 'simd,threads'],
  // Warns of vectors in the exports of any file, though only the entry's leave the module.
  ...['--disableWarning', '112'],
];

/** Node 20 does not inline WebAssembly calls, so functions up to this size are inlined here. */
const INLINE_SIZE = 250;

/**
 * @param {string} entry From the project's root.
 * @param {string[]} flags
 * @returns {Promise<Uint8Array>}
 */
export async function compile(entry, flags) {
  /** @type {Uint8Array} */
  let binary = new Uint8Array();
  const { error } = await main([entry, '--outFile', 'kernel.wasm', ...COMPILER_FLAGS, ...flags], {
    stderr: process.stderr,
    readFile: (file) => readSource(file),
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error) throw error;

  const module = binaryen.readBinary(binary);
  inlineSmallFunctions(module);
  if (flags.includes('--importMemory')) refuseStaticState(entry, module);
  return module.emitBinary();
}

/** @param {binaryen.Module} module */
function inlineSmallFunctions(module) {
  const { Atomics, SIMD128, SignExt, NontrappingFPToInt, BulkMemory, MutableGlobals } =
    binaryen.Features;
  module.setFeatures(
    Atomics | SIMD128 | SignExt | NontrappingFPToInt | BulkMemory | MutableGlobals,
  );
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFlexibleInlineMaxSize(INLINE_SIZE);
  binaryen.setOneCallerInlineMaxSize(INLINE_SIZE);
  // Function names cost little, and make profiles readable.
  binaryen.setDebugInfo(true);
  module.optimize();
  module.optimize();
}

/**
 * A kernel that is given its memory lays all of it out itself. The compiler would put static data
 * on top of that, again whenever a thread joins.
 * @param {string} entry
 * @param {binaryen.Module} module
 */
function refuseStaticState(entry, module) {
  if (/^ \(data /m.test(module.emitText())) {
    throw new Error(`${entry} has a string or an array. Give the data a place in its memory map.`);
  }
}
