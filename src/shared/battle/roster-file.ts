import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { MAX_BATTLE_UNITS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { parseJsonFile } from './json-file.ts';
import { SIDES, armySize, rosterSchema, type Roster } from './roster.ts';

export function readRoster(bytes: Uint8Array, fileName: string): Roster {
  return checkRoster(parseJsonFile(bytes, fileName), fileName);
}

export function writeRoster(roster: Roster): string {
  return `${JSON.stringify(roster, null, 2)}\n`;
}

/** Gives the roster with its defaults filled in, or an `InputError` naming the unit and field. */
export function checkRoster(data: unknown, source: string): Roster {
  const result = v.safeParse(rosterSchema, data, { abortEarly: true });
  if (!result.success) throw new InputError(`${source}: ${describeIssue(result.issues[0])}`);
  const crowding = describeCrowding(result.output);
  if (crowding) throw new InputError(`${source}: ${crowding}`);
  return result.output;
}

function describeCrowding(roster: Roster): string | undefined {
  const total = armySize(roster.brothers) + armySize(roster.demons);
  if (total > MAX_BATTLE_UNITS) {
    return `the units' counts add up to ${total}, and the limit is ${MAX_BATTLE_UNITS}`;
  }
  const room = Math.floor(roster.field.width / 2) * roster.field.height;
  const side = SIDES.find((name) => armySize(roster[name]) > room);
  if (!side) return undefined;
  return `the ${side} are ${armySize(roster[side])}, and their half of the field has ${room} squares`;
}

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const place = describePlace(issue.path ?? []);
  if (issue.path?.at(-1)?.origin === 'key') {
    return `${place} is ${issue.expected === 'never' ? 'not a field of a roster' : 'missing'}`;
  }
  return `${place} must be ${issue.message}, not ${show(issue.input)}`;
}

/** Such as `field.width`, or `demons, unit 2 ("Scorpion"): dodge`. */
function describePlace(path: readonly v.IssuePathItem[]): string {
  if (path.length === 0) return 'a roster';
  const keys = path
    .map(({ key }) => String(key))
    .map((key) => (/^\w{1,40}$/.test(key) ? key : show(key)));
  const unit = path.find((step) => step.type === 'array');
  if (!unit) return keys.join('.');
  const name = v.is(v.object({ name: v.string() }), unit.value)
    ? ` (${show(unit.value.name)})`
    : '';
  const field = path.at(-1) === unit ? '' : `: ${keys[keys.length - 1]}`;
  return `${keys[0]}, unit ${unit.key + 1}${name}${field}`;
}

function show(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'object' && value !== null) return 'an object';
  return typeof value === 'string' ? quote(value) : String(value);
}
