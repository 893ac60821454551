import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Recipe } from '#shared/cells/patterns/recipe.ts';
import type { Arena } from '#shared/cells/scene.ts';
import type { Shareable } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINKED_CELLS } from '#shared/limits.ts';
import { packLinkContent } from '#shared/link.ts';
import { attempt } from '#worker/runtime/attempt.ts';
import type { When } from '#worker/runtime/world.ts';
import type { CellEngine } from './engine/engine.ts';

/**
 * What a link to a world should hold. A recipe outlives no edit but a change of rule, and a link's
 * rule holds from the start, so the two give this very world only if nothing was edited later.
 */
export function shareable(
  engine: CellEngine,
  { recipe, start }: { recipe: Recipe | null; start: Arena },
  { tick, lastEditTick }: When,
): Shareable {
  const { rule, count } = engine;
  if (recipe && (lastEditTick ?? 0) === 0) return { rule, recipe };

  const scene = count <= MAX_LINKED_CELLS ? writeScene(engine.view()) : undefined;
  if (scene !== undefined && fitsInLink(scene)) return { rule, scene, tick };
  if (recipe) return { rule, recipe, ruleChangedAtTick: lastEditTick };
  if (scene === undefined) {
    throw new InputError(
      `A link holds an unedited generated world, or up to ${MAX_LINKED_CELLS} cells. ` +
        'Use Save, and share the file.',
    );
  }
  if (lastEditTick !== undefined) return { rule, scene, tick };

  // Round numbers grow long as cells move, so a world that has outgrown a link may fit as it began.
  const { width, height, cells } = start;
  return { rule, scene: writeScene({ width, height, cells }) };
}

function fitsInLink(scene: string): boolean {
  return attempt(() => packLinkContent(new TextEncoder().encode(scene))).ok;
}
