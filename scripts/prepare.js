/** npm runs this before it packs the project or installs it from git, with or without its tools. */
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT, npmEnvironment, run, runNpm } from './run.js';

const { env } = process;

/**
 * Works around a fault in `npm install -g GIT_URL`. npm clones into its cache and runs a second npm
 * there, which inherits `-g` and links the clone where the first is about to unpack. The package
 * would vanish with the clone, so this gives the first npm its empty folder back.
 */
function unlinkTemporaryClone() {
  const clone = realpathSync(ROOT);
  const { npm_config_cache: cache, npm_package_name: name, INIT_CWD: startedIn } = env;
  if (!cache || !name || !startedIn || !existsSync(cache)) return;
  if (!clone.startsWith(realpathSync(cache) + sep) || realpathSync(startedIn) === clone) return;
  const modules = execSync('npm root --global', { encoding: 'utf8', env: npmEnvironment() });
  const place = join(modules.trim(), name);
  if (!existsSync(place) || realpathSync(place) !== clone) return;
  unlinkSync(place);
  mkdirSync(place);
}

// In a checkout, every `npx rgby` runs `prepare` first.
const isRunningBuilt =
  env.npm_command === 'exec' && existsSync(new URL('dist/page/index.html', ROOT));

// npm 10 runs `prepare` even under `npm pack --ignore-scripts`.
if (env.npm_config_ignore_scripts !== 'true' && !isRunningBuilt) {
  unlinkTemporaryClone();
  process.exitCode =
    run(process.execPath, ['scripts/install.js']) ||
    runNpm('run build --no-global --location=project');
}
