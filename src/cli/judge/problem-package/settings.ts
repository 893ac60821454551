/** What a package keeps from one run of `rgby tests` to the next. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRule, ruleText } from '#shared/cells/rule-numbers.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { writeOutput } from '../../conventions/output.ts';
import { asInputError, systemCode } from '../../conventions/system-error.ts';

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
  throw new InputError(
    `${path} should hold a seed, a rule and a uuid. Mend it, or delete it to get new secret tests`,
  );
}

/** So that the same seed and rule give the same package. It has the form of version 8. */
export function uuidOf(seed: number, rule: Rule): string {
  const hex = createHash('sha256')
    .update(`${seed} ${ruleText(rule)}`)
    .digest('hex');
  return hex.replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

export function writeSettings(folder: string, { seed, rule, uuid }: Settings): Promise<void> {
  const text = `seed: ${seed}\nrule: ${ruleText(rule)}\nuuid: ${uuid}\n`;
  return writeOutput([text], join(folder, SETTINGS_PATH));
}

function textIfAny(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw asInputError(error, `read ${path}`);
  }
}
