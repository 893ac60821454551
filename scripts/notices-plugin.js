import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGES = join(import.meta.dirname, '../node_modules');

/**
 * Writes `third-party-notices.txt` with the licence of every library in a build. Workers are built
 * apart, so `collect` goes in their plugins and `write` in the main build's.
 * @param {string[]} copied Packages whose code arrives some other way than by an import.
 * @returns {{ collect: import('vite').Plugin, write: import('vite').Plugin }}
 */
export function thirdPartyNotices(copied) {
  const names = new Set(copied);

  /** @param {Iterable<string>} moduleIds */
  function note(moduleIds) {
    for (const id of moduleIds) {
      const name = /.*node_modules\/((?:@[^/]+\/)?[^/.][^/]*)\//.exec(id)?.[1];
      if (name) names.add(name);
    }
  }

  return {
    collect: {
      name: 'collect-third-party-notices',
      generateBundle() {
        note(this.getModuleIds());
      },
    },
    write: {
      name: 'write-third-party-notices',
      generateBundle() {
        note(this.getModuleIds());
        const notices = [...names].sort().map(noticeOf);
        const source = ['RGBY Cell Life includes these libraries.', ...notices].join('\n\n\n');
        this.emitFile({
          type: 'asset',
          fileName: 'third-party-notices.txt',
          source: `${source}\n`,
        });
      },
    },
  };
}

/** @param {string} name */
function noticeOf(name) {
  const folder = join(PACKAGES, name);
  /** @param {string} file */
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { version, license, repository } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  const title = `${name} ${version} (${license})`;
  // The Mozilla Public License asks that recipients be told where to get the source.
  const source = license === 'MPL-2.0' ? [`Its source is at ${addressOf(repository)}.`] : [];
  return [`${title}\n${'='.repeat(title.length)}`, ...source, ...files.map(read)].join('\n\n');
}

/** @param {{ url: string }} repository As in a `package.json`. */
function addressOf({ url }) {
  return url.replace(/^git\+|\.git$/g, '');
}
