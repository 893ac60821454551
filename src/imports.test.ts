import { readFileSync, readdirSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

const FILES = readdirSync(import.meta.dirname, { recursive: true })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|(^|\/)testing\//.test(file));

/** Each import of one source file by another, types and re-exports included. */
const IMPORTS = FILES.flatMap((file) => {
  const text = readFileSync(`${import.meta.dirname}/${file}`, 'utf8');
  return Array.from(text.matchAll(/ from '([.#][\w./-]*?)(?:\.ts)?';/g), ([, path]) => {
    const target = path.startsWith('#') ? path.slice(1) : posix.join(posix.dirname(file), path);
    return [file, `${target}.ts`];
  });
});

/** What is left once everything that imports nothing, or that nothing imports, is taken away. */
function inCircles(arrows) {
  const [tails, heads] = [0, 1].map((end) => new Set(arrows.map((arrow) => arrow[end])));
  const left = arrows.filter(([from, to]) => heads.has(from) && tails.has(to));
  if (left.length < arrows.length) return inCircles(left);
  return [...new Set(left.map((arrow) => arrow.join(' -> ')))];
}

/** The two folders, side by side in one parent, that an import crosses between, if it does. */
function betweenSiblings([from, to]) {
  const [ours, theirs] = [from, to].map((file) => file.split('/').slice(0, -1));
  const depth = ours.findIndex((name, at) => name !== theirs[at]);
  if (depth < 0 || depth >= theirs.length) return [];
  return [[ours, theirs].map((folders) => folders.slice(0, depth + 1).join('/'))];
}

test('a circle is found', () => {
  const arrows = ['ab', 'bc', 'cb', 'cd'].map((pair) => [...pair]);
  expect(inCircles(arrows)).toEqual(['b -> c', 'c -> b']);
});

test('no files import each other in a circle', () => {
  expect(IMPORTS.length).toBeGreaterThan(FILES.length);
  expect(inCircles(IMPORTS)).toEqual([]);
});

test('no folders import each other in a circle', () => {
  expect(inCircles(IMPORTS.flatMap(betweenSiblings))).toEqual([]);
});
