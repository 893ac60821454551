/** npm runs this before it packs the project or installs it from git, with or without its tools. */
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT, run, runNpm } from './run.js';

const { env } = process;

/**
 * For `npm install -g GIT_URL`, npm runs a second npm in a temporary clone. That one inherits `-g`,
 * and puts a link to the clone where the first is about to unpack, so the package would vanish with
 * the clone. Once the second has ended, this gives the first its empty folder back.
 */
function removeLinkToTemporaryClone() {
  const clone = realpathSync(ROOT);
  const isSecondNpm = env._PACOTE_NO_PREPARE_ !== undefined;
  if (!basename(clone).startsWith('git-clone') || isSecondNpm) return;
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const place = join(env.npm_config_global_prefix ?? '', modules, 'rgby-cell-life');
  if (!existsSync(place) || realpathSync(place) !== clone) return;
  unlinkSync(place);
  mkdirSync(place);
}

// In a checkout, every `npx rgby` runs `prepare` first.
const isRunningBuilt =
  env.npm_command === 'exec' && existsSync(new URL('dist/page/index.html', ROOT));

// npm 10 runs `prepare` even under `npm pack --ignore-scripts`.
if (env.npm_config_ignore_scripts !== 'true' && !isRunningBuilt) {
  removeLinkToTemporaryClone();
  process.exitCode =
    run(process.execPath, ['scripts/install.js']) ||
    runNpm('run build --no-global --location=project');
}
