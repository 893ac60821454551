/** What would be built and started. `commands/grade.test.ts` builds for real. */
import { expect, test } from 'vitest';
import { findEntryPoints, placeOfCommand } from './entry-points.ts';
import { makePortable } from './languages.ts';

const MAIN = 'public static void main(String[] args) { new Scanner(System.in); }';

const filesOf = (texts) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

function entriesOf(texts) {
  const files = filesOf(texts);
  makePortable(files);
  return findEntryPoints(files, new Set(files.keys()));
}

function firstWay(texts) {
  const [{ folder, ways }] = entriesOf(texts);
  const [{ build = [], run }] = ways();
  return {
    folder,
    start: run.at(-1),
    compiled: build.filter((word) => /\.(java|c|cpp)$/.test(word)),
  };
}

test('Java gets the files whose classes it uses, wherever they lie, and no dead one', () => {
  expect(
    firstWay({
      'P/src/app/Main.java': `package app; import tree.*; import lib.Queue;
        // Draft
        public class Main { Tree tree; Queue queue; Cell cell; Tree.Draft draft; String s = """
/*"""; ${MAIN} }`,
      'P/src/app/Shapes.java': 'package app; class Cell {} class Wall {}',
      'P/src/app/Draft.java': 'package app; class Draft {',
      'P/src/app/Queue.java': 'package app; class Queue {',
      'P/src/Tree.java': 'package tree; public class Tree { class Node {} Node root; }',
      'P/src/Node.java': 'package tree; class Node {',
      'P/backup/src/Tree.java': 'package tree; public class Tree {',
    }),
  ).toEqual({
    folder: 'P/',
    start: 'app.Main',
    compiled: ['./src/app/Main.java', './src/Tree.java', './src/app/Shapes.java'],
  });
});

test.each([
  ['a second class', `class Cell {} class Life { ${MAIN} }`, 'Life', './A.java'],
  ['a renamed file', `\ufeffpublic final class Life { ${MAIN} }`, 'Life', './Life.java'],
  ['a nested class', `class A { static class B { ${MAIN} } }`, 'A$B', './A.java'],
])('Java starts from %s', (_, text, start, file) => {
  expect(firstWay({ 'A.java': text })).toMatchObject({ start, compiled: [file] });
});

test('C++ gets the files that go with its headers, as Windows would find them', () => {
  const { compiled } = firstWay({
    'src/main.cpp': '#include "..\\include\\Tree.h"\n#include "rule.cpp"\nvoid main() {}',
    'include/tree.h': '',
    'src/tree.cpp': '',
    'src/rule.cpp': '',
    'src/dead.cpp': 'int f(',
  });
  expect(compiled).toEqual(['./main.cpp', './tree.cpp']);
});

test.each([
  ['GBK', '# \xd5\xc5\xc8\xfd\npass'],
  ['Windows-1252', '# caf\xe9\npass'],
])('a Python comment in %s becomes UTF-8, and the lines keep their numbers', (_, bytes) => {
  const files = new Map([['main.py', Buffer.from(bytes, 'latin1')]]);
  makePortable(files);
  expect(new TextDecoder('utf-8', { fatal: true }).decode(files.get('main.py'))).toMatch(
    /^# .+\npass$/,
  );
});

test('Python in GBK keeps its strings, even one whose last byte is that of a backslash', () => {
  const files = new Map([['main.py', Buffer.from('["\xba\xec", "\xc2\xcc", "\xd5\\"]', 'latin1')]]);
  makePortable(files);
  expect(files.get('main.py').toString()).toBe('["红", "绿", "誠"]');
});

test("the likeliest entry comes first, and libraries' programs are none", () => {
  const entries = entriesOf({
    'Viewer.java': 'class Viewer { static void main(String[] args) {} }',
    'Tree.java': 'class Tree { /* void main() {} */ }',
    'old/Main.java': `class Main { ${MAIN} }`,
    'src/Life.java': `class Life { ${MAIN} }`,
    'venv/lib/site-packages/pip/__main__.py': 'input()',
    'life.jar': '',
  });
  expect(entries.map(({ path }) => path)).toEqual([
    'src/Life.java',
    'Viewer.java',
    'old/Main.java',
  ]);
});

test.each([
  [['node', 'main.mjs'], ['a.zip/P/main.mjs', 'a.zip/P/old/main.mjs'], 'a.zip/P/'],
  [['java', '-cp', 'bin', 'app.Main'], ['bin/app/Main.class'], ''],
  [['java', 'app.Main'], ['P/bin/app/Main.class'], 'P/bin/'],
  [['java', 'Life'], ['Life.java', 'bin/Life.class'], ''],
  [['sh', '/course/run.sh'], ['P/main.mjs'], ''],
])('the command %s runs beside what it names', (command, paths, folder) => {
  const files = new Map(paths.map((path) => [path, Buffer.alloc(0)]));
  expect(placeOfCommand(command, files).folder).toBe(folder);
});
