/** Callers may not use TypeScript, and the engine trusts its input, so all of it is checked here. */
import * as v from 'valibot';
import { message, type Code, type Message, type Values } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { PATTERN_NAMES } from '#shared/cells/patterns/recipe.ts';
import { RULE_MAXIMA } from '#shared/cells/rule.ts';
import { COLOUR_NAMES, MAX_TICKS } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import {
  MAX_CELLS,
  MAX_LENGTH,
  MAX_QUERIES,
  MAX_SEED,
  MAX_SIDE,
  MAX_THREADS,
  MAX_TIME_SECONDS,
} from '#shared/limits.ts';
import { printable, quote } from '#shared/quote.ts';
import { between, wholeBetween } from '#shared/schemas.ts';
import { sideSchema } from '#worker/cells/saved-state.ts';

const SHOWN_FIELDS = 4;

/** The rows are checked one by one as they are copied, so that no second copy is made. */
export function rowsUpTo(max: number): v.GenericSchema<unknown[]> {
  return v.pipe(
    v.custom<unknown[]>(Array.isArray, expected('expected.array')),
    v.maxLength(max, expected('expected.shortArray', max)),
  );
}

const Side = v.message(sideSchema, expected('expected.side', MAX_SIDE));
const Coordinate = numberFrom(-MAX_LENGTH, MAX_LENGTH);
const Amount = v.message(between(0, Number.MAX_VALUE), expected('expected.amount'));
const Finite = v.message(v.pipe(v.number(), v.finite()), expected('expected.finite'));
const Colour = oneOf(COLOUR_NAMES);

export const IdSchema = wholeFrom(0, Number.MAX_SAFE_INTEGER);
export const TicksSchema = wholeFrom(0, MAX_TICKS);

export const CellSchema = having({
  x: Coordinate,
  y: Coordinate,
  radius: numberFrom(0, MAX_LENGTH),
  range: Amount,
  colour: Colour,
});

export const CellChangesSchema = v.partial(only(CellSchema.entries));

export const SceneSchema = having({
  width: Side,
  height: Side,
  cells: rowsUpTo(MAX_CELLS),
  queries: v.optional(rowsUpTo(MAX_QUERIES), []),
});

export function querySchema(cellCount: number): v.GenericSchema<{ seconds: number; id: number }> {
  const id = cellCount > 0 ? wholeFrom(0, cellCount - 1) : v.never(expected('expected.noQuery'));
  return having({ seconds: numberFrom(0, MAX_TIME_SECONDS), id });
}

export const AnswerSchema = having({ x: Finite, y: Finite, colour: Colour });

export const RuleSchema = only({
  ownAtLeast: wholeFrom(0, RULE_MAXIMA.ownAtLeast),
  ownOverPercent: wholeFrom(0, RULE_MAXIMA.ownOverPercent),
  previousAtLeast: wholeFrom(0, RULE_MAXIMA.previousAtLeast),
  previousUnderPercent: wholeFrom(0, RULE_MAXIMA.previousUnderPercent),
});

export const WorldOptionsSchema = only({
  rule: v.optional(v.partial(RuleSchema), {}),
  threads: v.optional(wholeFrom(1, MAX_THREADS), 1),
});

export const PatternSchema = oneOf(PATTERN_NAMES);
export const PatternOptionsSchema = only({
  cells: v.optional(wholeFrom(0, MAX_CELLS)),
  seed: v.optional(wholeFrom(0, MAX_SEED), 1),
});

export const ToleranceSchema = v.union(
  [only({ percent: Amount }), only({ absolute: Amount })],
  expected('expected.tolerance'),
);

export const BytesSchema = v.instance(Uint8Array, expected('expected.bytes'));
export const TextSchema = v.union([v.string(), BytesSchema], expected('expected.stringOrBytes'));
export const NameOptionSchema = only({ name: v.optional(v.string(expected('expected.string'))) });

/** The value as the schema gives it, or an `InputError` that names the argument and the field. */
export function checked<Output>(
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
  name: string,
): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  throw new InputError(describeIssue(field === null ? name : `${name}.${field}`, issue));
}

function describeIssue(place: string, issue: v.BaseIssue<unknown>): Message {
  if (issue.path?.at(-1)?.origin !== 'key') {
    return message('argument.wrong', place, issue.message, describeValue(issue.input));
  }
  const code = issue.expected === 'never' ? 'argument.unknownField' : 'argument.missingField';
  return message(code, place, issue.message);
}

function describeValue(value: unknown): Message {
  if (typeof value === 'string') return message('found.text', quote(value));
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) {
    return message('common.verbatim', `${value}`);
  }
  if (value === undefined) return message('found.nothing');
  if (Array.isArray(value)) return message('found.array', value.length);
  // Such as a Promise that was not awaited, or an ArrayBuffer.
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (type !== Object.name) return message('found.type', type);
  const fields = Object.entries(value).slice(0, SHOWN_FIELDS);
  const shown = fields.map(([key, inner]) => `${key}: ${typeof inner === 'number' ? inner : '…'}`);
  return message('common.verbatim', `{ ${printable(shown.join(', '))} }`);
}

/** What a schema says that it expects. Valibot asks only when a value fails. */
function expected<Key extends Code>(code: Key, ...values: Values<Key>): () => string {
  return () => say(code, ...values);
}

function numberFrom(min: number, max: number): v.GenericSchema<number> {
  return v.message(between(min, max), expected('expected.number', min, max));
}

function wholeFrom(min: number, max: number): v.GenericSchema<number> {
  return v.message(wholeBetween(min, max), expected('expected.whole', min, max));
}

function oneOf<const Names extends readonly string[]>(
  names: Names,
): v.GenericSchema<Names[number]> {
  return v.picklist(names, expected('expected.oneOf', names.map(quote)));
}

/** An object with these fields, and any others. */
function having<Fields extends v.ObjectEntries>(fields: Fields): v.ObjectSchema<Fields, string> {
  return v.object(fields, shapeOf(fields));
}

/** An object with no others, so that a misspelt field is not passed over. */
function only<Fields extends v.ObjectEntries>(
  fields: Fields,
): v.StrictObjectSchema<Fields, string> {
  return v.strictObject(fields, shapeOf(fields));
}

function shapeOf(fields: v.ObjectEntries): string {
  return `{ ${Object.keys(fields).join(', ')} }`;
}
