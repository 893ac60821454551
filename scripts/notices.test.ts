import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

const noticesOf = (build) => readFileSync(`dist/${build}/third-party-notices.txt`, 'utf8');

function packagesImportedIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter(
    (file) => file.endsWith('.ts') && !/\.test\.ts$|\.d\.ts$|testing/.test(file),
  );
  const imports = /^import (?!type)[^;]*?from '((?:@[\w-]+\/)?\w[\w.-]*)['/]/gm;
  return files.flatMap((file) =>
    Array.from(readFileSync(`${folder}/${file}`, 'utf8').matchAll(imports), ([, name]) => name),
  );
}

test.each([
  ['page', ['src/ui', 'src/worker', 'src/shared']],
  ['node', ['src/cli']],
  ['library', ['src/library']],
])('dist/%s credits every library that its source imports', (build, folders) => {
  const names = new Set(['assemblyscript', ...folders.flatMap(packagesImportedIn)]);
  expect(names.size).toBeGreaterThan(1);
  expect([...names].filter((name) => !noticesOf(build).includes(`## ${name} - `))).toEqual([]);
});

test('a nested package is credited at its own version', () => {
  const { version } = JSON.parse(
    readFileSync('node_modules/cross-spawn/node_modules/which/package.json', 'utf8'),
  );
  expect(noticesOf('node')).toContain(`## which - ${version} `);
});
