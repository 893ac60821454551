import type { ExplainedTick, Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, DEFAULT_RULE, type Rule, type Scene } from '#shared/cells/scene.ts';
import { describeExplanation } from '#shared/cells/wording.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { printWarning } from '../conventions/print.ts';
import { startEngine } from './open-scene.ts';

const LISTED_IDS = 20;

/** What a cell of the scene does in the tick that ends at `tick`, which is at least 1. */
export function explainTick(scene: Scene, id: number, tick: number, rule?: Rule): ExplainedTick {
  const pool = createNodePool(printWarning);
  const { engine, progress } = startEngine(scene, { pool, rule });
  engine.advance(tick, (ticksDone) => progress.update(ticksDone, tick));
  progress.finish();
  pool.stop();

  const explanation = engine.explainInFull(id);
  if (!explanation) throw new RangeError(`There is no cell ${id}`);
  return { ...explanation, tick };
}

export function explainedTickText(explained: ExplainedTick, numbers: Rule = DEFAULT_RULE): string {
  const { id, tick, radius, range, before, after, seenIds } = explained;
  const { move, sight, rule } = describeExplanation(explained, numbers);
  const lists = seenIds.flatMap((ids, colour) =>
    ids.length > 0 ? [`  ${COLOUR_NAMES[colour]}: ${idList(ids)}`] : [],
  );
  const lines = [`Before: ${poseText(before)}`, move, sight, ...lists, rule];
  lines.push(`After: ${poseText(after)}`);
  const heading = `Cell ${id} (radius ${radius}, range ${range}) in tick ${tick}:`;
  return `${[heading, ...lines].join('\n  ')}\n`;
}

export function poseText({ x, y, colour }: Pose): string {
  return `${COLOUR_NAMES[colour]} at (${x}, ${y})`;
}

function idList(ids: number[]): string {
  const more = ids.length > LISTED_IDS ? ` and ${ids.length - LISTED_IDS} more` : '';
  return `${ids.length === 1 ? 'cell' : 'cells'} ${ids.slice(0, LISTED_IDS).join(', ')}${more}`;
}
