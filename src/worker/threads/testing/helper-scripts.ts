import { spawnNodeHelper } from '../node/node-pool.ts';

/** Node cannot start a TypeScript file as a thread, so tests use the built script. */
const HELPER_SCRIPT = new URL('../../../../dist/node/helper.js', import.meta.url);

export const spawnRealHelper = (events) => spawnNodeHelper(HELPER_SCRIPT, events);

export const scriptOf = (source) => new URL(`data:text/javascript,${encodeURIComponent(source)}`);

/**
 * The real helper, but the first task of `pass` that it claims goes wrong. It `dies` before doing
 * the task, `diesAfter` doing it but before saying so, or `stalls` and does it far too late.
 */
export function faultyHelperScript(pass, fault) {
  const source = `
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module, imports) {
      const { runTask } = new Instance(module, imports).exports;
      const faulty = (...args) => {
        if (args[0] !== ${pass}) return runTask(...args);
        if ('${fault}' === 'stalls') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
        if ('${fault}' !== 'dies') runTask(...args);
        process.exit(1);
      };
      return { exports: { runTask: faulty } };
    };
    await import(${JSON.stringify(HELPER_SCRIPT)});`;
  return scriptOf(source);
}
