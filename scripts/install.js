/** Installs the development dependencies, unless those in the lock file are already here. */
import { existsSync, readFileSync } from 'node:fs';
import { ROOT, runNpm } from './run.js';

/** @typedef {{ version?: string, optional?: boolean }} Package */

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(new URL(path, ROOT), 'utf8'));
}

/** @param {[string, Package]} entry A folder, and what the lock file puts in it. */
function isInstalled([folder, { version, optional }]) {
  if (folder === '') return true;
  const manifest = `${folder}/package.json`;
  // Optional packages are the binaries for other systems.
  if (!existsSync(new URL(manifest, ROOT))) return optional === true;
  return readJson(manifest).version === version;
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.error('Installing the dependencies');
  // Under `npm install -g` of a git URL, or `npm pack --dry-run`, those settings are inherited.
  const local = '--no-global --location=project --no-dry-run --include=dev';
  process.exitCode = runNpm(`ci ${local} --ignore-scripts --no-audit --no-fund`);
}
