/** What the engine answers, to set a program's answers beside. */
import type { Answers } from '#shared/cells/answers.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import { answerQueries } from '../answer-queries.ts';
import { CellEngine } from '../engine/engine.ts';
import { timeInTick, type Question } from './examinee.ts';
import { toScene, type Layout } from './layout.ts';

export function rightAnswers(scene: Scene, rule: Rule): Answers {
  const engine = new CellEngine({ ...scene, rule });
  const answers = answerQueries(engine, scene.queries);
  engine.dispose();
  return answers;
}

/** The answers at the ticks that the queries stand for, even if the program was given other times. */
export function rightAnswersTo(
  { layout, queries }: { layout: Layout; queries: Question[] },
  rule: Rule,
): Answers {
  const meant = queries.map(({ tick, id }) => ({ seconds: timeInTick(tick), id }));
  return rightAnswers(toScene(layout, meant), rule);
}
