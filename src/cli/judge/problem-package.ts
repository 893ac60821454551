/**
 * The tests as a problem package, in the ICPC subset of the legacy format that DOMjudge and Kattis
 * share: https://icpc.io/problem-package-format/spec/legacy-icpc
 */
import { answerChunks } from '#shared/cells/answers.ts';
import { ruleNumbers } from '#shared/cells/rule-numbers.ts';
import { tickAt, type Scene } from '#shared/cells/scene.ts';
import domjudgeSettings from './problem-package/domjudge-problem.ini?raw';
import statementTemplate from './problem-package/problem.en.tex?raw';
import metadataTemplate from './problem-package/problem.yaml?raw';
import { SOLUTION_PATH, type Settings } from './problem-package/settings.ts';
import solutionTemplate from './problem-package/solution.py?raw';
import timeLimitTemplate from './problem-package/time-limit.py?raw';
import validatorTemplate from './problem-package/validate.py?raw';
import { DEFAULT_TOLERANCE, type Test } from './test-case.ts';

export const SAMPLE_FOLDER = 'data/sample';
export const SECRET_FOLDER = 'data/secret';

const SAMPLE_NAMES = ['lone-cell', 'order'];

/** The text of each file, by its path in the package. */
export function problemPackage(tests: Test[], { rule, uuid }: Settings): Map<string, string> {
  const values = { ...rule, ...limitsOf(tests), TOLERANCE: DEFAULT_TOLERANCE.absolute, UUID: uuid };
  const filled = (template: string): string =>
    Object.entries(values).reduce(
      (text, [name, value]) => text.replaceAll(name, String(value)),
      template,
    );
  const statement = filled(statementTemplate);
  const solution = solutionTemplate.replace('3, 70, 1, 10', ruleNumbers(rule).join(', '));
  const files = new Map([
    ['problem.yaml', filled(metadataTemplate)],
    ['problem_statement/problem.en.tex', statement],
    ['input_validators/validate.py', filled(validatorTemplate)],
    [SOLUTION_PATH, solution],
    ['submissions/accepted/time_limit.py', solution + filled(timeLimitTemplate)],
    // Only DOMjudge reads these two. It neither typesets LaTeX nor works out a time limit.
    ['problem.txt', withoutLatex(statement)],
    ['domjudge-problem.ini', domjudgeSettings],
  ]);
  for (const { name, input, expected } of tests) {
    const folder = SAMPLE_NAMES.includes(name) ? SAMPLE_FOLDER : SECRET_FOLDER;
    files.set(`${folder}/${name}.in`, new TextDecoder().decode(input));
    files.set(`${folder}/${name}.ans`, [...answerChunks(expected)].join(''));
  }
  return files;
}

/** The format allows only these characters in the name of a package's folder. */
export function isPackageName(name: string): boolean {
  return /^[a-z0-9]+$/.test(name);
}

/** The statement and the validator allow what the tests reach, which depends on the rule. */
function limitsOf(tests: Test[]): Record<string, number> {
  const most = (measure: (scene: Scene) => number): number =>
    Math.ceil(Math.max(...tests.map(({ scene }) => measure(scene))));
  const lastTime = ({ queries }: Scene): number => Math.max(...queries.seconds);
  return {
    MOST_SIZE: most(({ width, height, cells }) => Math.max(width, height, ...cells.range)),
    MOST_CELLS: most(({ cells }) => cells.x.length),
    MOST_QUERIES: most(({ queries }) => queries.id.length),
    MOST_SECONDS: most(lastTime),
    MOST_PAIRS: most((scene) => scene.cells.x.length ** 2 * tickAt(lastTime(scene))),
  };
}

/** Knows only the few commands that the statement uses. */
function withoutLatex(statement: string): string {
  return statement
    .replace(/^\\(begin|end)\{verbatim\}\n/gm, '')
    .replace(/\\(?:problemname|section\*|texttt)\{(.*?)\}/g, '$1')
    .replaceAll('$', '');
}
