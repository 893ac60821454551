/**
 * The tests as a problem package, in the ICPC subset of the legacy format that DOMjudge and Kattis
 * share: https://icpc.io/problem-package-format/spec/legacy-icpc
 */
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '#messages/languages.ts';
import { message } from '#messages/message.ts';
import { DEFAULT_TOLERANCE, answerChunks } from '#shared/cells/answers.ts';
import { parseRule, ruleNumbers, ruleText } from '#shared/cells/rule.ts';
import { DEFAULT_RULE, tickAt, type Rule, type Scene } from '#shared/cells/scene.ts';
import { decodeText } from '#shared/decode-text.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { fileAt } from '../../conventions/files.ts';
import { writeOutput } from '../../conventions/output.ts';
import { OwnFiles } from '../../conventions/own-files.ts';
import { cannot, systemCode, tryTo } from '../../conventions/system.ts';
import type { Test } from '../test-case.ts';
import domjudgeSettings from './domjudge-problem.ini?raw';
import englishStatement from './problem.en.tex?raw';
import metadataTemplate from './problem.yaml?raw';
import chineseStatement from './problem.zh.tex?raw';
import solutionTemplate from './solution.py?raw';
import timeLimitTemplate from './time-limit.py?raw';
import validatorTemplate from './validate.py?raw';

/** What a package keeps from one run of `rgby tests` to the next. */
export interface Settings {
  seed: number;
  rule: Rule;
  uuid: string;
}

/** A file of its own, because an edited `problem.yaml` is never written again. */
const SETTINGS_PATH = 'rgby-settings.yaml';
export const SOLUTION_PATH = 'submissions/accepted/solution.py';

const SETTINGS = /^seed: (\d+)\s+rule: (\S+)\s+uuid: ([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const RULE_IN_SOLUTION = /PREVIOUS_UNDER = (\d+), (\d+), (\d+), (\d+)/;

/** The format names a statement by its language's two letters. */
const STATEMENTS: Record<Language, { path: string; template: string }> = {
  en: { path: 'problem_statement/problem.en.tex', template: englishStatement },
  'zh-CN': { path: 'problem_statement/problem.zh.tex', template: chineseStatement },
};
const TITLE_IN_STATEMENT = /\\problemname\{(.*)\}/;

const SAMPLE_FOLDER = 'data/sample';
const SECRET_FOLDER = 'data/secret';
const SAMPLE_NAMES = ['lone-cell', 'order'];
const CHECKSUM_LIST = 'rgby-files.sha256';
const TEST_ENDING = /\.(in|ans)$/;

/** The text of each file, by its path in the package. */
export function problemPackage(
  tests: Test[],
  { rule, uuid }: Settings,
  language: Language,
): Map<string, string> {
  const { path, template } = STATEMENTS[language];
  const title = TITLE_IN_STATEMENT.exec(template)?.[1];
  const values = {
    ...rule,
    ...limitsOf(tests),
    TOLERANCE: DEFAULT_TOLERANCE.absolute,
    UUID: uuid,
    TITLE: title,
  };
  const filled = (blank: string): string =>
    Object.entries(values).reduce(
      (text, [name, value]) => text.replaceAll(name, String(value)),
      blank,
    );
  const statement = filled(template);
  const solution = solutionTemplate.replace('3, 70, 1, 10', ruleNumbers(rule).join(', '));
  const files = new Map([
    ['problem.yaml', filled(metadataTemplate)],
    [path, statement],
    ['input_validators/validate.py', filled(validatorTemplate)],
    [SOLUTION_PATH, solution],
    ['submissions/accepted/time_limit.py', solution + filled(timeLimitTemplate)],
    // Only DOMjudge reads these two. It neither typesets LaTeX nor works out a time limit.
    ['problem.txt', withoutLatex(statement)],
    ['domjudge-problem.ini', domjudgeSettings],
  ]);
  for (const { name, input, expected } of tests) {
    const folder = SAMPLE_NAMES.includes(name) ? SAMPLE_FOLDER : SECRET_FOLDER;
    files.set(`${folder}/${name}.in`, decodeText(input));
    files.set(`${folder}/${name}.ans`, [...answerChunks(expected)].join(''));
  }
  return files;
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

/** Knows only the few commands that the statements use. What comes before the title sets fonts. */
function withoutLatex(statement: string): string {
  return statement
    .slice(statement.search(TITLE_IN_STATEMENT))
    .replace(/^\\(begin|end)\{verbatim\}\n/gm, '')
    .replace(/\\(?:problemname|section\*|texttt)\{(.*?)\}/g, '$1')
    .replaceAll('~', ' ')
    .replaceAll('$', '');
}

/** Writes over an earlier package, but keeps what a teacher has edited, and returns those paths. */
export async function writePackage(folder: string, files: Map<string, string>): Promise<string[]> {
  if (tryTo('write', folder, () => fileAt(folder))?.isDirectory() === false) {
    throw new InputError(message('tests.isFile', folder));
  }
  const own = new OwnFiles(folder, CHECKSUM_LIST);
  for (const [path, text] of files) own.adopt(path, text);
  // A statement in another language goes too, since it may tell of another rule.
  const statements = Object.values(STATEMENTS).map(({ path }) => path);
  const paths = [...new Set([...files.keys(), ...statements, ...existingTests(folder)])];
  // An input and its answers are kept together, or they would no longer belong to each other.
  const keptStems = new Set(paths.filter((path) => own.isForeign(path)).map(stemOf));
  const isKept = (path: string): boolean => keptStems.has(stemOf(path));

  for (const path of paths.filter((path) => !isKept(path))) {
    const text = files.get(path);
    if (text === undefined) own.remove(path);
    else await own.write(path, text);
  }
  await own.saveList();
  return paths.filter((path) => isKept(path) && (files.has(path) || statements.includes(path)));
}

function stemOf(path: string): string {
  return path.replace(TEST_ENDING, '');
}

function existingTests(folder: string): string[] {
  return [SAMPLE_FOLDER, SECRET_FOLDER].flatMap((group) => {
    const path = join(folder, group);
    const names = tryTo('read', path, () => (fileAt(path) ? readdirSync(path) : []));
    return names.filter((name) => TEST_ENDING.test(name)).map((name) => `${group}/${name}`);
  });
}

/** Empty for a new package. An earlier one without the file still has its rule in its solution. */
export function readSettings(folder: string): Partial<Settings> {
  const path = join(folder, SETTINGS_PATH);
  const text = textIfAny(path);
  if (text === undefined) {
    const solution = textIfAny(join(folder, SOLUTION_PATH));
    if (solution === undefined) return {};
    const numbers = RULE_IN_SOLUTION.exec(solution)?.slice(1) ?? [];
    return { rule: parseRule(numbers.join('-')) ?? DEFAULT_RULE };
  }
  const fields = SETTINGS.exec(text.trim());
  const rule = fields && parseRule(fields[2]);
  if (rule && Number(fields[1]) <= MAX_SEED) {
    return { seed: Number(fields[1]), rule, uuid: fields[3] };
  }
  throw new InputError(message('tests.badSettings', path));
}

/** A version 8 UUID, made so that the same seed and rule give the same package. */
export function uuidOf(seed: number, rule: Rule): string {
  const hex = createHash('sha256')
    .update(`${seed} ${ruleText(rule)}`)
    .digest('hex');
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

export function writeSettings(folder: string, { seed, rule, uuid }: Settings): Promise<void> {
  const fields = Object.entries({ seed, rule: ruleText(rule), uuid });
  const lines = fields.map(([name, value]) => `${name}: ${value}\n`);
  return writeOutput(lines, join(folder, SETTINGS_PATH));
}

function textIfAny(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw cannot('read', path, error);
  }
}
