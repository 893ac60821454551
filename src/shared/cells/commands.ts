/** The edits of Cell Life. Saved sessions hold them, so each must keep its meaning for good. */
import * as v from 'valibot';
import { MAX_IDS, MAX_LENGTH, MAX_PASTED_CELLS } from '#shared/limits.ts';
import { between, wholeBetween } from '#shared/schemas.ts';
import { RULE_MAXIMA } from './rule.ts';
import { COLOUR_NAMES } from './scene.ts';

export const ruleSchema = v.object({
  ownAtLeast: wholeBetween(0, RULE_MAXIMA.ownAtLeast),
  ownOverPercent: wholeBetween(0, RULE_MAXIMA.ownOverPercent),
  previousAtLeast: wholeBetween(0, RULE_MAXIMA.previousAtLeast),
  previousUnderPercent: wholeBetween(0, RULE_MAXIMA.previousUnderPercent),
});

const id = wholeBetween(0, MAX_IDS - 1);
const colour = wholeBetween(0, COLOUR_NAMES.length - 1);
const length = between(0, MAX_LENGTH);
const range = between(0, Number.MAX_VALUE);
const coordinate = between(-MAX_LENGTH, MAX_LENGTH);
const point = v.object({ x: coordinate, y: coordinate });
const stroke = v.object({ from: point, to: point, reach: length });
const box = v.object({ minX: coordinate, minY: coordinate, maxX: coordinate, maxY: coordinate });
export const cellSchema = v.object({ x: coordinate, y: coordinate, radius: length, range, colour });

export const commandSchema = v.variant('type', [
  v.object({ type: v.literal('recolour'), id, colour }),
  // Steps along the cycle give a different colour, whatever the cell has become since the click.
  v.object({ type: v.literal('shiftColour'), id, steps: wholeBetween(1, COLOUR_NAMES.length - 1) }),
  v.object({ type: v.literal('move'), id, to: point }),
  v.object({ type: v.literal('resize'), id, radius: length, range }),
  v.object({ type: v.literal('remove'), id }),
  // Removes the cells whose centres are in the box. A cut also gives them back, as its receipt.
  v.object({ type: v.literal('clear'), box, isCut: v.optional(v.literal(true)) }),
  // Removes the cells that the stroke touches.
  v.object({ type: v.literal('erase'), stroke }),
  // Adds all of the cells, or none.
  v.object({
    type: v.literal('add'),
    cells: v.pipe(v.array(cellSchema), v.minLength(1), v.maxLength(MAX_PASTED_CELLS)),
  }),
  // Adds a cell at each free point under the stroke of a square grid, in one colour or at random.
  v.object({
    type: v.literal('brush'),
    stroke,
    pitch: between(1e-6, MAX_LENGTH),
    radius: length,
    range,
    ink: v.union([v.object({ colour }), v.object({ seed: wholeBetween(0, 2 ** 32 - 1) })]),
  }),
  v.object({ type: v.literal('setRule'), rule: ruleSchema }),
]);

export type CellCommand = v.InferOutput<typeof commandSchema>;
export type CommandOf<Type extends CellCommand['type']> = Extract<CellCommand, { type: Type }>;
