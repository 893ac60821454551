/**
 * The tests as a problem package, in the ICPC subset of the legacy format that DOMjudge and Kattis
 * share: https://icpc.io/problem-package-format/spec/legacy-icpc
 */
import { answerChunks } from '#shared/cells/answers.ts';
import { RULE_KEYS, ruleNumbers } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import domjudgeSettings from './problem-package/domjudge-problem.ini?raw';
import statementTemplate from './problem-package/problem.en.tex?raw';
import metadataTemplate from './problem-package/problem.yaml?raw';
import solution from './problem-package/solution.py?raw';
import validator from './problem-package/validate.py?raw';
import { DEFAULT_TOLERANCE, type Test } from './test-case.ts';

export const SOLUTION_PATH = 'submissions/accepted/solution.py';
export const SAMPLE_FOLDER = 'data/sample';
export const SECRET_FOLDER = 'data/secret';

const SAMPLE_NAMES = ['lone-cell', 'order'];

/** The text of each file, by its path in the package. */
export function problemPackage(tests: Test[], rule: Rule): Map<string, string> {
  const statement = RULE_KEYS.reduce(
    (text, key) => text.replace(key, String(rule[key])),
    withTolerance(statementTemplate),
  );
  const files = new Map([
    ['problem.yaml', withTolerance(metadataTemplate)],
    ['problem_statement/problem.en.tex', statement],
    ['input_validators/validate.py', validator],
    [SOLUTION_PATH, solution.replace('3, 70, 1, 10', ruleNumbers(rule).join(', '))],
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

function withTolerance(template: string): string {
  return template.replaceAll('TOLERANCE', String(DEFAULT_TOLERANCE.absolute));
}

/** Knows only the few commands that the statement uses. */
function withoutLatex(statement: string): string {
  return statement
    .replace(/^\\(begin|end)\{verbatim\}\n/gm, '')
    .replace(/\\(?:problemname|section\*|texttt)\{(.*?)\}/g, '$1')
    .replaceAll('$', '');
}
