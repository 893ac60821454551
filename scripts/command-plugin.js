import { chmodSync } from 'node:fs';

/**
 * Makes the built scripts a command that Node can run.
 * @returns {import('vite').Plugin}
 */
export function runnableCommand() {
  return {
    name: 'runnable-command',
    generateBundle() {
      const source = '{ "type": "commonjs" }\n';
      this.emitFile({ type: 'asset', fileName: 'package.json', source });
    },
    // npm sets this mode only when it first links the command, and each build writes a new file.
    writeBundle: ({ dir = '.' }) => chmodSync(`${dir}/rgby.js`, 0o755),
  };
}
