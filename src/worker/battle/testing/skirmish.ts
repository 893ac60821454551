import { message } from '#messages/message.ts';
import { checkRoster } from '#shared/battle/roster-file.ts';
import { Random } from '#shared/random.ts';
import { Match, createUnits } from '../match.ts';

/** Does nothing unless it is given a speed. */
const DUMMY = {
  name: 'Dummy',
  figure: 'toad',
  health: 100,
  attack: 10,
  defence: 0,
  heal: 0,
  moveSpeed: 0,
  attackSpeed: 0,
  stride: 1,
  range: 20,
  dodge: 0,
  absorb: 0,
};

/** A roster whose units are a dummy's numbers, with the given ones on top. */
export function rosterOf(brothers, demons, rest = {}) {
  const army = (units) => ({
    formation: 'long-snake',
    units: units.map((unit) => ({ ...DUMMY, ...unit })),
  });
  const rules = { bulletSpeed: 10, homingSpeed: 6, ultimateChance: 0 };
  const field = { width: 10, height: 5 };
  const roster = { version: 1, field, ...rules, brothers: army(brothers), demons: army(demons) };
  return checkRoster({ ...roster, ...rest }, message('roster.given'));
}

/**
 * A match laid out by a map. Capitals are the brothers' side and small letters demons, with their
 * numbers in `kinds`; `#` is a tombstone. Whoever has a speed first acts on tick 1.
 */
export function skirmish(map, kinds = {}, { seed = 1, ...rules } = {}) {
  const marks = map
    .flatMap((row, y) => [...row].map((name, x) => ({ name, x, y })))
    .filter(({ name }) => name !== '.');
  const isBrother = ({ name }) => /[A-Z]/.test(name);
  const sides = [marks.filter(isBrother), marks.filter((mark) => !isBrother(mark))];
  const [brothers, demons] = sides.map((side) =>
    side.map(({ name }) => ({ name, ...kinds[name] })),
  );
  const field = { width: map[0].length, height: map.length };
  const roster = rosterOf(brothers, demons, { field, ...rules });

  const units = createUnits(roster);
  for (const unit of units) if (unit.kind.name === '#') unit.health = 0;
  const match = new Match(roster, units, Random.fromSeed(seed));
  sides.flat().forEach(({ x, y }, id) => {
    const unit = units[id];
    match.field.place(unit, match.field.squareAt(x, y));
    unit.moveDue = unit.kind.moveSpeed > 0 ? 1 : Infinity;
    unit.shotDue = unit.kind.attackSpeed > 0 ? 1 : Infinity;
  });
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) match.step();
  };
  return { match, run, ...Object.fromEntries(units.map((unit) => [unit.kind.name, unit])) };
}

export const squareOf = (unit) => [Math.floor(unit.location.x), Math.floor(unit.location.y)];
