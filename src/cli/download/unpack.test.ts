import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { IS_WINDOWS } from '../testing/files.ts';
import { scratchFolder } from '../testing/rgby.ts';
import { zip } from '../testing/zip.ts';
import { folderEntries } from './entries.ts';
import { unpack } from './unpack.ts';

async function unpackFolder(folder) {
  const options = { encoding: 'utf-8', skipped: [], followsTop: false, opensZips: true };
  const { files, unopened, remarks } = await unpack(folderEntries(folder, options), options);
  const notes = { unopened: unopened.map(sayMessage), remarks: remarks.map(sayMessage) };
  const texts = [...files].filter(([path]) => !path.endsWith('/'));
  return { files: Object.fromEntries(texts.map(([path, bytes]) => [path, `${bytes}`])), ...notes };
}

const unpackZip = (archive) => unpackFolder(scratchFolder({ 'a.zip': archive }));

/** Changes the size that the zip's directory states for its first file. */
function stating(bytes, archive) {
  archive.writeUInt32LE(bytes, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}

test('zips within zips are opened, whatever their slashes and names, and litter is left out', async () => {
  const inner = zip({ 'src\\A.java': 'a', './b.py': 'b', '__MACOSX/._b.py': '', '.git/HEAD': '' });
  const { files } = await unpackZip(zip({ 'in.ZIP': inner, '{0}.c': 'c', '{1}.c': 'd' }));
  expect(files).toEqual({
    'a.zip/in.ZIP/src/A.java': 'a',
    'a.zip/in.ZIP/b.py': 'b',
    'a.zip/%D5%C5%C8%FD.c': 'c',
    'a.zip/%C0%EE%CB%C4.c': 'd',
  });
});

const nested = (depth) => zip(depth > 1 ? { 'a.zip': nested(depth - 1) } : { a: '' });

test.each([
  ['climbs out', zip({ 'src/../../x': '' }), 'bad-archive', 'names a path outside itself'],
  ['climbs out on Windows', zip({ '..\\x': '' }), 'bad-archive', 'names a path outside itself'],
  ['is absolute', zip({ '/x': '' }), 'bad-archive', 'names a path outside itself'],
  ['names a drive', zip({ 'C:\\x': '' }), 'bad-archive', 'names a path outside itself'],
  ['is too large', stating(2 ** 31, zip({ a: 'a' })), 'too-large', 'over 256 MB'],
  ['nests zips', nested(5), 'too-large', 'zips over 4 deep'],
  ['nests folders', zip({ ['a/'.repeat(60) + 'a']: '' }), 'too-large', 'folders over 50 deep'],
])('a zip that %s is refused', async (_, archive, status, words) => {
  const refusal = { status, message: expect.stringContaining(words) };
  await expect(unpackZip(archive)).rejects.toMatchObject(refusal);
});

test.each([
  ['understates a size', stating(10, zip({ a: 'a'.repeat(9999) })), 'too many bytes'],
  ['is cut short', zip({ a: 'a' }).subarray(0, 40), 'it is not a zip, or it is cut short'],
  [
    'has a changed byte',
    Buffer.from(
      zip({ first: 'a', second: [Buffer.from('right'), { level: 0 }] })
        .toString('latin1')
        .replace('right', 'wrong'),
      'latin1',
    ),
    'it is damaged',
  ],
])('a zip that %s gives no files, and says why', async (_, archive, words) => {
  const wanted = { files: {}, unopened: [expect.stringContaining(words)], remarks: [] };
  expect(await unpackZip(archive)).toEqual(wanted);
});

test.skipIf(IS_WINDOWS)('a link is followed only within the submission', async () => {
  const folder = scratchFolder({ 'li/src/a': 'own', secret: 'private' });
  const links = { same: 'src/a', code: join(folder, 'li/src'), 'src/loop': '..', out: '../secret' };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, 'li', path));
  expect(await unpackFolder(join(folder, 'li'))).toEqual({
    files: { 'src/a': 'own', same: 'own', 'code/a': 'own' },
    unopened: [],
    remarks: ['The link "out" leads out of the submission, and is not followed.'],
  });
});
