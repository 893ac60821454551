import { sayMessage } from '#messages/say.ts';
import { describeMisplaced } from '#shared/cells/explanation.ts';
import { readScene as readColumns } from '#shared/cells/files/read-scene.ts';
import { writeScene as writeColumns } from '#shared/cells/files/write-scene.ts';
import { generateScene as generateColumns } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import {
  NameOptionSchema,
  PatternOptionsSchema,
  PatternSchema,
  TextSchema,
  checked,
} from './arguments.ts';
import { withEngine } from './open-engine.ts';
import { fromInnerScene, toInnerScene } from './plain-data.ts';
import type { Pattern, Scene } from './types.ts';

/**
 * Reads a scene file in any of its forms. Bytes are UTF-8, or as their byte-order mark says.
 * @param options.name What messages call the file.
 * @throws {InputError} with the line, what was found and what was expected.
 */
export function readScene(
  text: string | Uint8Array,
  options: { name?: string } = {},
): { scene: Required<Scene>; warnings: string[] } {
  const source = checked(TextSchema, text, 'text');
  const { scene, warnings } = readColumns(source, checked(NameOptionSchema, options, 'options'));

  const misplaced = withEngine({ ...scene, rule: DEFAULT_RULE }, 1, (engine) => engine.misplaced());
  const warning = describeMisplaced(misplaced);
  if (warning) warnings.push(warning);
  return { scene: fromInnerScene(scene), warnings: warnings.map(sayMessage) };
}

/**
 * The scene that `rgby generate` writes for the same pattern, count and seed.
 * @param options.cells Exactly this many cells. By default the pattern chooses.
 * @param options.seed 1 by default.
 */
export function generateScene(
  pattern: Pattern,
  options: { cells?: number; seed?: number } = {},
): Required<Scene> {
  const name = checked(PatternSchema, pattern, 'pattern');
  const recipe = { pattern: name, ...checked(PatternOptionsSchema, options, 'options') };
  return fromInnerScene(generateColumns(recipe, 0));
}

/** The text of a scene file, in the clean form. Every number reads back to the same bits. */
export function writeScene(scene: Scene): string {
  return writeColumns(toInnerScene(scene));
}
