/** Reading a roster from JSON, and saying where and why one is wrong. */
import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_BATTLE_UNITS, MAX_UNIT_KINDS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { parseJsonFile } from './json-file.ts';
import {
  BOUNDS,
  FIGURES,
  FORMATIONS,
  SIDES,
  armySize,
  rosterSchema,
  unitCount,
  type Roster,
} from './roster.ts';

/** What each field must hold. A place that is not listed must hold an object. */
const EXPECTED = new Map<unknown, Message>([
  ...Object.entries(BOUNDS).map(([key, range]) => [key, message('roster.aNumber', range)] as const),
  ['version', message('roster.aVersion')],
  ['formation', message('roster.oneOf', FORMATIONS)],
  ['units', message('roster.aUnitList', MAX_UNIT_KINDS)],
  ['name', message('roster.aName')],
  ['figure', message('roster.oneOf', FIGURES)],
  ['homing', message('roster.aBoolean')],
]);

export function readRoster(bytes: Uint8Array, fileName: string): Roster {
  return checkRoster(parseJsonFile(bytes, fileName), message('common.verbatim', fileName));
}

export function writeRoster(roster: Roster): string {
  return `${JSON.stringify(roster, null, 2)}\n`;
}

/** Gives the roster with its defaults filled in, or an `InputError` naming the unit and field. */
export function checkRoster(data: unknown, source: Message): Roster {
  const refusal = (fault: Message): Error => new InputError(message('roster.wrong', source, fault));
  const result = v.safeParse(rosterSchema, data, { abortEarly: true });
  if (!result.success) throw refusal(faultOf(result.issues[0]));

  const roster = result.output;
  const total = unitCount(roster);
  if (total > MAX_BATTLE_UNITS) throw refusal(message('roster.tooMany', total, MAX_BATTLE_UNITS));
  const room = Math.floor(roster.field.width / 2) * roster.field.height;
  const side = SIDES.find((each) => armySize(roster[each]) > room);
  if (side) throw refusal(message('roster.noRoom', side, armySize(roster[side]), room));
  return roster;
}

function faultOf({ path, expected, input }: v.BaseIssue<unknown>): Message {
  const place = path ? placeOf(path) : message('roster.whole');
  const last = path?.at(-1);
  if (last?.origin === 'key') {
    return message(expected === 'never' ? 'roster.unknownField' : 'roster.missingField', place);
  }
  const wanted = EXPECTED.get(last?.key) ?? message('roster.anObject');
  return message('roster.wrongValue', place, wanted, shown(input));
}

/** Such as `field.width`, or `demons, unit 2 ("Scorpion"): dodge`. */
function placeOf(path: readonly v.IssuePathItem[]): Message {
  const keys = path
    .map(({ key }) => String(key))
    .map((key) => (/^\w{1,40}$/.test(key) ? key : quote(key)));
  const unit = path.find((step) => step.type === 'array');
  if (!unit) return message('common.verbatim', keys.join('.'));
  const name = v.is(v.object({ name: v.string() }), unit.value)
    ? quote(unit.value.name)
    : undefined;
  const field = path.at(-1) === unit ? undefined : keys.at(-1);
  return message('roster.unit', keys[0], unit.key + 1, name, field);
}

function shown(value: unknown): Message {
  if (Array.isArray(value)) return message('roster.aList', value.length);
  if (typeof value === 'object' && value !== null) return message('roster.anObject');
  return message('common.verbatim', typeof value === 'string' ? quote(value) : String(value));
}
