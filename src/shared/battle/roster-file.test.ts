import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError } from '#shared/input-error.ts';
import { readRoster, writeRoster } from './roster-file.ts';
import { GRAND_ROSTER, STANDARD_ROSTER } from './roster.ts';

const read = (text) => readRoster(Buffer.from(text), 'mine.json');

function refusal(change) {
  const roster = structuredClone(STANDARD_ROSTER);
  change(roster);
  return () => read(JSON.stringify(roster));
}

test('the stored roster of version 1 opens, with its defaults filled in', () => {
  const roster = read(readFileSync(new URL('testing/roster-v1.json', import.meta.url)));
  expect(roster.field).toEqual({ width: 10, height: 5 });
  expect(roster.brothers.units[0]).toMatchObject({
    name: 'Grandfather',
    count: 1,
    aura: 2,
    homing: false,
  });
  expect(roster.demons.units[1]).toMatchObject({ figure: 'toad', count: 2, aura: 0 });
});

test.each([STANDARD_ROSTER, GRAND_ROSTER])(
  'a shipped roster reads back as it was written',
  (roster) => {
    expect(read(writeRoster(roster))).toEqual(roster);
  },
);

test.each(['utf8', 'utf16le'])('a roster saved as %s with a byte order mark opens', (encoding) => {
  expect(read(Buffer.from(`\ufeff${writeRoster(STANDARD_ROSTER)}`, encoding))).toEqual(
    STANDARD_ROSTER,
  );
});

test.each([
  [
    (r) => (r.demons.units[1].dodge = 1.5),
    'demons, unit 2 ("Scorpion"): dodge must be a number from 0 to 1, not 1.5',
  ],
  [
    (r) => (r.brothers.units[1].attack = '9'),
    'brothers, unit 2 ("Red Brother"): attack must be a whole number from 0 to 10000, not "9"',
  ],
  [
    (r) => (r.brothers.units[0].stride = 1.5),
    'brothers, unit 1 ("Grandfather"): stride must be a whole number from 1 to 4, not 1.5',
  ],
  [(r) => delete r.demons.units[0].health, 'demons, unit 1 ("Snake Spirit"): health is missing'],
  [
    (r) => (r.demons.units[0].defense = 1),
    'demons, unit 1 ("Snake Spirit"): defense is not a field of a roster',
  ],
  [
    (r) => (r.demons.units[0].name = 'a\nb'),
    'demons, unit 1 ("a\ufffdb"): name must be one line of 1 to 40 characters, not "a\ufffdb"',
  ],
  [(r) => (r.demons.units[2] = null), 'demons, unit 3 must be an object, not null'],
  [(r) => (r.demons.units = []), 'demons.units must be a list of 1 to 32 units, not a list of 0'],
  [
    (r) => (r.field.width = 1e9),
    'field.width must be a whole number from 2 to 400, not 1000000000',
  ],
  [(r) => (r.version = 2), 'version must be 1, the only version that this release reads, not 2'],
  [
    (r) => (r.field = { width: 5, height: 5 }),
    'the demons are 12, and their half of the field has 10 squares',
  ],
  [
    (r) => (r.demons.units[0].count = 20_000),
    "the units' counts add up to 20019, and the limit is 20000",
  ],
])('a wrong roster is refused: %#', (change, reason) => {
  expect(refusal(change)).toThrow(InputError);
  expect(refusal(change)).toThrow(expect.objectContaining({ message: `mine.json: ${reason}` }));
});

test('a file that is not JSON is refused with its line', () => {
  expect(() => read('{\n"version": 1,\n}')).toThrow(/^mine.json, line 3: not JSON/);
  expect(() => read(' ')).toThrow('mine.json is empty');
});
