import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { readSession } from '#shared/session/format.ts';
import { battle } from '#worker/battle/world.ts';
import { cells } from '#worker/cells/world.ts';
import { worldIn } from '../testing/one-file.ts';
import { PAIR } from '../testing/pair.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

const SNAKE = readFileSync(new URL('../../../samples/sessions/snake-1.rgby', import.meta.url));

const FILES = {
  'pair.txt': PAIR,
  'game.rgby': SNAKE,
  'cut.rgby': SNAKE.subarray(0, -1),
  'bad.txt': PAIR.replace(/ r\b/, ' purple'),
  'roster.json': writeRoster({
    ...STANDARD_ROSTER,
    field: { ...STANDARD_ROSTER.field, width: 77 },
  }),
  'bad.json': '{ "field": 7 }',
};

function exportFrom(...words) {
  const cwd = scratchFolder(FILES);
  expect(rgby(['export', ...words, '--out', 'world.html'], { cwd })).toMatchObject({ status: 0 });
  const html = readFileSync(join(cwd, 'world.html'), 'utf8');
  return { html, ...worldIn(html) };
}

test('without a world the file is under 3 MB, and refers to no other', () => {
  const { html, session } = exportFrom();
  expect(session).toBeUndefined();
  expect(Buffer.byteLength(html)).toBeLessThan(3e6);
  expect(html).not.toMatch(/<(script|link) [^>]*(src|href)="(?!data:)/);
});

test('a scene goes in with its queries, its rule and its name', () => {
  const { title, session } = exportFrom('pair.txt', '--rule', '2-60-1-20');
  const { queries, rule } = cells.readState(readSession('', session).start);
  expect(title).toBe('pair.txt');
  expect(Object.values(rule)).toEqual([2, 60, 1, 20]);
  expect(queries.id.length).toBeGreaterThan(0);
});

test('a session goes in as it is, and a roster as a battle', () => {
  expect(exportFrom('game.rgby')).toMatchObject({ world: 'snake', session: SNAKE });
  const { start } = readSession('', exportFrom('roster.json').session);
  expect(JSON.stringify(battle.readState(start))).toContain('"width":77');
});

test.each([
  ['bad.txt --out world.html', /bad.txt.*line \d.*purple/],
  ['cut.rgby --out world.html', /cut.rgby.*cut off/],
  ['bad.json --out world.html', /bad.json: version is missing/],
  ['game.rgby --rule 2-60-1-20 --out world.html', /only for a scene/],
  ['--title Lab --out world.html', /--title.*needs a FILE/],
  ['roster.json --out roster.json', /roster.json/],
  ['--out pair.txt', /pair.txt.*scene/],
])('rgby export %s is refused, and writes nothing', (words, reason) => {
  const cwd = scratchFolder(FILES);
  const { status, stderr } = rgby(['export', ...words.split(' ')], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(reason)]);
  expect(existsSync(join(cwd, 'world.html'))).toBe(false);
  for (const name of ['pair.txt', 'roster.json']) {
    expect(readFileSync(join(cwd, name), 'utf8')).toBe(FILES[name]);
  }
});
