/** A large file is judged by its start, so an endless one is refused too. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { RGBY } from '../testing/rgby.ts';

const ZEROS = Buffer.alloc(2 ** 20);
const SESSION = readFileSync('samples/sessions/cells-1.rgby');
const SERVE = 'serve - --port 0 --no-open';

/** Pipes `start` and then zeros to the command, for as long as it reads. */
async function feedZeros(line, start) {
  const child = spawn(process.execPath, [RGBY, ...line.split(' ')]);
  const outcome = Promise.all([once(child, 'close'), text(child.stderr)]);
  child.stdin.on('error', () => {});
  const write = (bytes) => new Promise((resolve) => child.stdin.write(bytes, resolve));
  let megabytes = 0;
  for (let error = await write(start); !error; megabytes++) error = await write(ZEROS);
  const [[status], stderr] = await outcome;
  return { status, stderr, megabytes };
}

test.each([
  ['replay -', 'is not a saved session', ZEROS],
  ['replay -', 'its format version is 0', SESSION.subarray(0, 8)],
  ['replay -', 'do not match their checksum', SESSION],
  [SERVE, 'is not a text file', ZEROS],
  [SERVE, 'do not match their checksum', SESSION],
  ['--gui', 'is not a text file', ZEROS],
])('%s says "%s" within a few megabytes', async (line, cause, start) => {
  const { status, stderr, megabytes } = await feedZeros(line, start);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(megabytes).toBeLessThan(5);
});
