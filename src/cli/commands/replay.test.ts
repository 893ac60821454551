import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSession, writeSession } from '#shared/session/format.ts';
import { complete } from '#shared/steps.ts';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { WORLDS } from '#worker/worlds.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

/** Forty ticks of a small world, with a cell removed at tick 15 and a hash at every tenth tick. */
async function record() {
  const rig = new Rig(WORLDS, { tickMs: 10 });
  const recipe = { pattern: 'random', seed: 1, cells: 30 };
  await rig.call('create', 'cells', { from: 'recipe', recipe });
  await rig.call('seek', 15);
  await rig.call('send', { type: 'remove', id: 3 });
  await rig.call('seek', 40);
  return rig.call('save');
}

const FILE = await record();
const SESSION = readSession('a.rgby', FILE);

function replay(file, ...flags) {
  return rgby(['replay', 'a.rgby', ...flags], { cwd: scratchFolder({ 'a.rgby': file }) });
}

test('a session that replays gives status 0', () => {
  const { status, stdout } = replay(FILE, '--json');
  expect(JSON.parse(stdout)).toEqual({ world: 'cells', tick: 40, edits: 1, total: 4, wrong: 0 });
  expect(status).toBe(0);
});

test('a log that was changed gives status 1, and the ticks that differ', () => {
  const log = [{ ...SESSION.log[0], command: { type: 'remove', id: 4 } }];
  const { status, stdout } = replay(complete(writeSession({ ...SESSION, log })));
  expect(stdout.match(/^Tick \d+/gm)).toEqual(['Tick 20', 'Tick 30', 'Tick 40']);
  expect(stdout).toContain('Hashes that match: 1 of 4');
  expect(status).toBe(1);
});

test('a session that holds a wrong result is told where it leaves the right run', () => {
  // The cell that was removed at tick 15 should have made another turn at tick 16.
  const file = readFileSync(
    new URL('../../worker/cells/testing/missed-removal.rgby', import.meta.url),
  );
  const { status, stdout } = replay(file);
  expect(stdout).toContain('match at tick 10, and have parted by tick 16.');
  expect(status).toBe(1);
  expect(JSON.parse(replay(file, '--json').stdout)).toMatchObject({ partsAfter: 10, partsBy: 16 });
});

test.each([
  ['is cut off', FILE.subarray(0, 100)],
  ['was saved under other rules', complete(writeSession({ ...SESSION, rulesVersion: 0 }))],
  ['holds a world called "chess"', complete(writeSession({ ...SESSION, world: 'chess' }))],
  [
    'is damaged, in edit 1',
    complete(
      writeSession({ ...SESSION, log: [{ ...SESSION.log[0], command: { type: 'explode' } }] }),
    ),
  ],
])('a file that %s gives status 2', (problem, file) => {
  expect(replay(file)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`a.rgby ${problem}`),
  });
});
