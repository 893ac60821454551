import { createAnswers } from '#shared/cells/answers.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { PlainProgram } from '../plain/program.ts';
import { Quirks } from '../plain/quirks.ts';

/** What the plain program prints for a scene, with these variants. */
export function plainAnswers(scene, variants = []) {
  const quirks = new Quirks(DEFAULT_RULE, variants);
  const program = new PlainProgram(scene);
  const rows = program.printedRows(quirks);
  const answers = createAnswers(rows.length);
  for (const { due, states } of program.run(quirks)) {
    for (const query of due.flatMap(({ queries }) => queries)) {
      for (const column of ['x', 'y', 'colour']) {
        answers[column][rows[query]] = states[0][column][scene.queries.id[query]];
      }
    }
  }
  return answers;
}
