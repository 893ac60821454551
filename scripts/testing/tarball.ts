/** The tarball, installed outside the checkout. It packs what `npm run build` has left in dist/. */
import { execSync } from 'node:child_process';
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npmEnvironment } from '../run.js';

/** On Windows npm and the commands that it installs are batch files, which only a shell starts. */
export function shell(line, options) {
  return execSync(line, { encoding: 'utf8', env: npmEnvironment(), ...options });
}

/** Makes a project in a new folder, for the caller to remove. `install` is the line that it ran. */
export function installTarball() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'rgby-')));
  const pack = `npm pack --json --ignore-scripts --pack-destination "${folder}"`;
  // npm prints an array, or from version 12 an object by package name.
  const report = JSON.parse(shell(pack, { cwd: join(import.meta.dirname, '../..') }));
  const [packed] = Object.values(report);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const install = `npm install --offline --no-audit --loglevel=error ./${packed.filename}`;
  shell(`${install} --prefix "${folder}"`, { cwd: folder });
  return { folder, packed, install };
}
