import { readFileSync, readdirSync } from 'node:fs';

export const NOTICES = { fileName: 'third-party-notices.txt' };

/** The Mozilla Public License asks that recipients be told this. */
const SOURCES = "\nEach library's source is in the npm package of that name and version.\n";

/**
 * Adds to the notices that Vite's `build.license` writes. It does not see a library that is compiled
 * into a kernel, or that only a worker imports.
 * @param {string[]} names
 * @returns {import('vite').Plugin}
 */
export function alsoCredit(...names) {
  return {
    name: 'also-credit',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const notices = bundle[NOTICES.fileName];
        if (notices.type !== 'asset') return;
        notices.source = [notices.source, ...names.map(noticeOf), SOURCES].join('');
      },
    },
  };
}

/** @param {string} name */
function noticeOf(name) {
  /** @param {string} file */
  const read = (file) => readFileSync(`node_modules/${name}/${file}`, 'utf8');
  const { version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(`node_modules/${name}`).filter((file) =>
    /^(LICENSE|NOTICE)/.test(file),
  );
  return `\n## ${name} - ${version} (${license})\n\n${files.map(read).join('\n')}`;
}
