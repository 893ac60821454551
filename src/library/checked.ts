/** Schemas that can say in plain words what they expect, and the error for a value that fails one. */
import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { between, wholeBetween } from '#shared/number-schemas.ts';
import { printable, quote } from '#shared/quote.ts';

const SHOWN_FIELDS = 4;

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
  throw new InputError(`${name}${field === null ? '' : `.${field}`}: ${describeFault(issue)}`);
}

export function numberFrom(min: number, max: number): v.GenericSchema<number> {
  return v.message(between(min, max), `a number from ${min} to ${max}`);
}

export function wholeFrom(min: number, max: number): v.GenericSchema<number> {
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  return v.message(wholeBetween(min, max), `a whole number ${range}`);
}

export function oneOf<const Names extends readonly string[]>(
  names: Names,
): v.GenericSchema<Names[number]> {
  return v.picklist(names, `one of ${names.map(quote).join(', ')}`);
}

/** An object with these fields, and any others. */
export function having<Fields extends v.ObjectEntries>(
  fields: Fields,
): v.ObjectSchema<Fields, string> {
  return v.object(fields, shapeOf(fields));
}

/** An object with no others, so that a misspelt field is not passed over. */
export function only<Fields extends v.ObjectEntries>(
  fields: Fields,
): v.StrictObjectSchema<Fields, string> {
  return v.strictObject(fields, shapeOf(fields));
}

function shapeOf(fields: v.ObjectEntries): string {
  return `{ ${Object.keys(fields).join(', ')} }`;
}

function describeFault({ expected, input, message, path }: v.BaseIssue<unknown>): string {
  if (path?.at(-1)?.origin !== 'key') return `expected ${message}, found ${describeValue(input)}`;
  if (expected === 'never') return `there is no such field in ${message}`;
  return `this field is missing; expected ${message}`;
}

function describeValue(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return `${value}`;
  if (value === undefined) return 'nothing';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  // Such as a Promise that was not awaited, or an ArrayBuffer.
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind !== 'Object') return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
  const fields = Object.entries(value).slice(0, SHOWN_FIELDS);
  const shown = fields.map(([key, inner]) => `${key}: ${typeof inner === 'number' ? inner : '…'}`);
  return `{ ${printable(shown.join(', '))} }`;
}
