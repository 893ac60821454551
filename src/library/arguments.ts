/** Callers may not use TypeScript, and the engine trusts its input, so all of it is checked here. */
import * as v from 'valibot';
import { cellSchema, ruleSchema } from '#shared/cells/commands.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { between, wholeBetween } from '#shared/number-schemas.ts';

/** The rows are checked one by one as they are copied, so that no second copy is made. */
export function rowsUpTo(max: number): v.GenericSchema<unknown[]> {
  return v.pipe(v.custom<unknown[]>(Array.isArray, 'Expected an array'), v.maxLength(max));
}

const Side = v.pipe(between(0, MAX_SIDE), v.gtValue(0));
const Amount = between(0, Number.MAX_VALUE);
const Colour = v.picklist(COLOUR_NAMES);

export const CellSchema = v.object({ ...cellSchema.entries, colour: Colour });

export const CellChangesSchema = v.partial(v.strictObject(CellSchema.entries));

export const SceneSchema = v.object({
  width: Side,
  height: Side,
  cells: rowsUpTo(MAX_CELLS),
  queries: v.optional(rowsUpTo(MAX_QUERIES), []),
});

export function querySchema(cellCount: number): v.GenericSchema<{ seconds: number; id: number }> {
  return v.object({ seconds: between(0, MAX_TIME_SECONDS), id: wholeBetween(0, cellCount - 1) });
}

const Finite = v.pipe(v.number(), v.finite());

export const AnswerSchema = v.object({ x: Finite, y: Finite, colour: Colour });

export const RuleSchema = v.strictObject(ruleSchema.entries);

export const RuleOptionSchema = v.strictObject({ rule: v.optional(v.partial(RuleSchema)) });

export const ToleranceSchema = v.union(
  [v.strictObject({ percent: Amount }), v.strictObject({ absolute: Amount })],
  'Expected { percent } or { absolute }, with a number of 0 or more',
);

export const TextSchema = v.union([v.string(), v.instance(Uint8Array)]);
export const NameOptionSchema = v.strictObject({ name: v.optional(v.string()) });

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
  throw new InputError(`${name}${field === null ? '' : `.${field}`}: ${issue.message}`);
}
