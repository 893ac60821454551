/** What one cell of a scene does in one tick, and why. */
import { say, sayMessage } from '#messages/say.ts';
import {
  describeExplanation,
  describePose,
  type ExplainedTick,
} from '#shared/cells/explanation.ts';
import { colourName, type Rule, type Scene } from '#shared/cells/scene.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { printWarning } from '../conventions/print.ts';
import { startEngine } from './run-scene.ts';

const LISTED_IDS = 20;

/** Runs the scene to `tick`, which is at least 1, and explains the tick that ends there. */
export function explainTick(scene: Scene, id: number, tick: number, rule: Rule): ExplainedTick {
  const pool = createNodePool(printWarning);
  const { engine, progress } = startEngine(scene, pool, { rule });
  engine.advance(tick, (ticksDone) => progress.update(ticksDone, tick));
  progress.finish();
  pool.stop();

  const explanation = engine.explainInFull(id);
  if (!explanation) throw new Error(`There is no cell ${id}`);
  return { ...explanation, tick };
}

export function explainedTickText(explained: ExplainedTick, numbers: Rule): string {
  const { id, tick, radius, range, before, after, seenIds } = explained;
  const { move, sight, rule } = describeExplanation(explained, numbers);
  const seen = seenIds.flatMap((ids, colour) => {
    if (ids.length === 0) return [];
    const listed = ids.slice(0, LISTED_IDS);
    return `  ${say('explain.seen', colourName(colour), listed, ids.length - listed.length)}`;
  });
  const lines = [
    say('explain.heading', id, radius, range, tick),
    say('explain.before', describePose(before)),
    sayMessage(move),
    sayMessage(sight),
    ...seen,
    sayMessage(rule),
    say('explain.after', describePose(after)),
  ];
  return `${lines.join('\n  ')}\n`;
}
