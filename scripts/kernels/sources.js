/** The files of a kernel. Their names are from the project's root, with forward slashes. */
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { ROOT } from '../run.js';

/**
 * A file as AssemblyScript must see it, or null if there is none. That compiler knows nothing of
 * `imports` in package.json, so `#shared/` is spelt out for it.
 * @param {string} file
 */
export function readSource(file) {
  const url = new URL(file, ROOT);
  if (!existsSync(url)) return null;
  const shared = posix.relative(posix.dirname(file), 'src/shared');
  return readFileSync(url, 'utf8').replace(/ from '#shared(.*)\.ts';/g, ` from './${shared}$1';`);
}

/**
 * A file and all that it imports, each with its text.
 * @param {string} file
 * @param {Map<string, string>} sources
 */
export function sourcesOf(file, sources = new Map()) {
  if (sources.has(file)) return sources;
  const text = readSource(file) ?? '';
  sources.set(file, text);
  for (const [, path] of text.matchAll(/ from '(\..*)';/g)) {
    sourcesOf(posix.join(posix.dirname(file), `${path}.ts`), sources);
  }
  return sources;
}
