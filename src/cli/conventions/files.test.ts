import * as fs from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, openForTest, symlinkOrSkip } from '../testing/files.ts';
import { PAIR, PAIR_ANSWERS } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

function expectRefusal(run, path, text = PAIR) {
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('is being read') });
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
}

const OTHER_NAMES = {
  'its own name': () => 's.txt',
  'its whole path': (scene) => scene,
  'a hard link': (scene) => {
    fs.linkSync(scene, `${scene}.link`);
    return 's.txt.link';
  },
  'a symbolic link': (scene, skip) => {
    symlinkOrSkip('s.txt', `${scene}.link`, skip);
    return 's.txt.link';
  },
  'its name in capitals': (scene, skip) => {
    skip(!fs.existsSync(join(scene, '../S.TXT')), 'this disk tells capitals from small letters');
    return 'S.TXT';
  },
};

test.for(Object.keys(OTHER_NAMES))('--out refuses the scene by %s', (kind, { skip }) => {
  const cwd = scratchFolder({ 's.txt': PAIR });
  const scene = join(cwd, 's.txt');
  expectRefusal(rgby(['run', 's.txt', '--out', OTHER_NAMES[kind](scene, skip)], { cwd }), scene);
});

test.each([[['run', '--out', 'result/result.txt']], [['--terminal', 'benchmark']]])(
  '%j refuses to write the file that standard input comes from',
  (words) => {
    const cwd = scratchFolder();
    const scene = join(cwd, 'result/result.txt');
    fs.mkdirSync(join(cwd, 'result'));
    fs.writeFileSync(scene, PAIR);
    expectRefusal(rgby(words, { cwd, stdio: [openForTest(scene, 'r'), 'pipe', 'pipe'] }), scene);
  },
);

test.each([
  'run s.txt',
  'compare answers.txt s.txt',
  'compare answers.txt answers.txt --scene s.txt',
  'explain s.txt --cell 0 --tick 1',
  'bench s.txt',
  'serve s.txt --port 0 --no-open',
  'replay s.txt',
  'battle --print-roster --roster s.txt',
  'battle --merge s.txt',
])('%s >> s.txt is refused', (line) => {
  const cwd = scratchFolder({ 's.txt': PAIR, 'answers.txt': PAIR_ANSWERS });
  const stdio = ['pipe', openForTest(join(cwd, 's.txt'), 'a'), 'pipe'];
  expectRefusal(rgby(line.split(' '), { cwd, stdio }), join(cwd, 's.txt'));
});

test('a scene that > has emptied is said to be so', () => {
  const cwd = scratchFolder({ 's.txt': PAIR });
  const stdio = ['pipe', openForTest(join(cwd, 's.txt'), 'w'), 'pipe'];
  expect(rgby(['run', 's.txt'], { cwd, stdio }).stderr).toContain('> empties a file');
});

test('not even the refusal is added to the scene', () => {
  const cwd = scratchFolder({ 's.txt': PAIR });
  const scene = openForTest(join(cwd, 's.txt'), 'a');
  expect(rgby(['run', 's.txt'], { cwd, stdio: ['pipe', scene, scene] }).status).toBe(2);
  expect(contentsOf(cwd)).toEqual({ 's.txt': PAIR });
});

test.each([
  ['a scene', PAIR],
  ['a scene', Buffer.from(`\ufeff${'# A long preface.\n'.repeat(70_000)}${PAIR}`, 'utf16le')],
  ['a saved session', fs.readFileSync('samples/sessions/cells-1.rgby')],
])('answers do not replace %s, whatever a pipe hides', (kind, content) => {
  const cwd = scratchFolder({ 'result/result.txt': content });
  for (const line of ['run --out result/result.txt', '--terminal benchmark']) {
    const run = rgby(line.split(' '), { cwd, input: PAIR });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(`it holds ${kind}.`) });
    expect(fs.readFileSync(join(cwd, 'result/result.txt')).equals(Buffer.from(content))).toBe(true);
  }
});

test.each(['', '1 2 r\n3 4 g\n', 'Notes\n', '\0\0\0'])(
  'answers replace a file that holds %j',
  (old) => {
    const cwd = scratchFolder({ 's.txt': PAIR, 'old.txt': old });
    expect(rgby(['run', 's.txt', '--out', 'old.txt'], { cwd }).status).toBe(0);
    expect(contentsOf(cwd)).toEqual({ 's.txt': PAIR, 'old.txt': PAIR_ANSWERS });
  },
);

test('a device may be both read and written', () => {
  const cwd = scratchFolder({ 'answers.txt': PAIR_ANSWERS });
  const device = openForTest(devNull, 'r+');
  const run = rgby(['compare', '-', 'answers.txt'], { cwd, stdio: [device, device, 'pipe'] });
  expect(run).toMatchObject({ status: 1, stderr: '' });
});
