import type { Answers } from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { DEFAULT_RULE, type Scene } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { answerQueries } from '#worker/cells/answer-queries.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';

/** Three decimals pass. */
export const DEFAULT_TOLERANCE = { absolute: 0.001 } satisfies Tolerance;

export interface Test {
  name: string;
  /** The scene file, as the program gets it. */
  input: Uint8Array;
  scene: Scene;
  expected: Answers;
}

export function createTest(name: string, scene: Scene): Test {
  return { name, input: Buffer.from(writeScene(scene)), scene, expected: rightAnswers(scene) };
}

function rightAnswers(scene: Scene): Answers {
  const engine = new CellEngine({ ...scene, rule: DEFAULT_RULE });
  const answers = answerQueries(engine, scene.queries);
  engine.dispose();
  return answers;
}
