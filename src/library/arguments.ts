/** Callers may not use TypeScript, and the engine trusts its input, so all of it is checked here. */
import * as v from 'valibot';
import { PATTERN_NAMES } from '#shared/cells/patterns/recipe.ts';
import { RULE_MAXIMA } from '#shared/cells/rule-numbers.ts';
import { COLOUR_NAMES, MAX_TICKS } from '#shared/cells/scene.ts';
import {
  MAX_CELLS,
  MAX_LENGTH,
  MAX_QUERIES,
  MAX_SEED,
  MAX_SIDE,
  MAX_THREADS,
  MAX_TIME_SECONDS,
} from '#shared/limits.ts';
import { between } from '#shared/number-schemas.ts';
import { sideSchema } from '#worker/cells/saved-state.ts';
import { having, numberFrom, oneOf, only, wholeFrom } from './checked.ts';

/** The rows are checked one by one as they are copied, so that no second copy is made. */
export function rowsUpTo(max: number): v.GenericSchema<unknown[]> {
  return v.pipe(
    v.custom<unknown[]>(Array.isArray, 'an array'),
    v.maxLength(max, `an array of at most ${max}`),
  );
}

const Side = v.message(sideSchema, `a number above 0 and up to ${MAX_SIDE}`);
const Coordinate = numberFrom(-MAX_LENGTH, MAX_LENGTH);
const Amount = v.message(between(0, Number.MAX_VALUE), 'a finite number of 0 or more');
const Finite = v.message(v.pipe(v.number(), v.finite()), 'a finite number');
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
  const id =
    cellCount > 0 ? wholeFrom(0, cellCount - 1) : v.never('no query in a scene with no cells');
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
  '{ percent } or { absolute }, with a number of 0 or more',
);

export const BytesSchema = v.instance(Uint8Array, "a file's bytes in a Uint8Array");
export const TextSchema = v.union([v.string(), BytesSchema], 'a string or a Uint8Array');
export const NameOptionSchema = only({ name: v.optional(v.string('a string')) });
