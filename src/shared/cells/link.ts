/**
 * What a link says about a cell world. It names a `sample`, or gives a generator's `pattern`,
 * `seed`, `cells` and `version`, or carries a scene file as its content. `rule` may go with any.
 */
import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { ruleSchema } from './commands.ts';
import { DEFAULT_SAMPLE, SAMPLES } from './patterns/samples.ts';
import { RULE_KEYS, isDefaultRule, ruleNumbers } from './rule-numbers.ts';
import type { Rule } from './scene.ts';
import type { CellSetup, Shareable } from './types.ts';

export interface CellLink {
  parameters: Record<string, string>;
  content?: Uint8Array;
}

export function writeLink(shareable: Shareable): CellLink {
  const parameters: Record<string, string> = {};
  if (!isDefaultRule(shareable.rule)) parameters.rule = ruleNumbers(shareable.rule).join('-');
  if ('scene' in shareable) {
    return { parameters, content: new TextEncoder().encode(shareable.scene) };
  }
  const { pattern, seed, cells, version } = shareable.recipe;
  Object.assign(parameters, { pattern, seed: String(seed), version: String(version ?? 1) });
  if (cells !== undefined) parameters.cells = String(cells);
  return { parameters };
}

export function readLink(
  parameters: URLSearchParams,
  content?: Uint8Array,
): { title: string; setup: CellSetup } {
  const rule = readRule(parameters.get('rule'));
  if (content) {
    return { title: 'Shared scene', setup: { from: 'file', name: 'link', bytes: content, rule } };
  }

  const pattern = parameters.get('pattern');
  if (pattern === null) {
    const { title, recipe } = findSample(parameters.get('sample'));
    return { title, setup: { from: 'recipe', recipe, rule } };
  }
  const recipe = {
    pattern,
    seed: readWhole(parameters, 'seed') ?? 1,
    cells: readWhole(parameters, 'cells'),
    version: readWhole(parameters, 'version'),
  };
  return { title: `${pattern} ${recipe.seed}`, setup: { from: 'recipe', recipe, rule } };
}

function findSample(name: string | null): (typeof SAMPLES)[number] {
  const sample = name === null ? DEFAULT_SAMPLE : SAMPLES.find((each) => each.name === name);
  if (sample) return sample;
  const names = SAMPLES.map((each) => each.name).join(', ');
  throw refusal('sample', name ?? '', `one of ${names}`);
}

function readWhole(parameters: URLSearchParams, name: string): number | undefined {
  const text = parameters.get(name);
  if (text === null) return undefined;
  if (!/^\d{1,16}$/.test(text)) throw refusal(name, text, 'a whole number');
  return Number(text);
}

function readRule(text: string | null): Rule | undefined {
  if (text === null) return undefined;
  const digits = /^(\d+)-(\d+)-(\d+)-(\d+)$/.exec(text)?.slice(1) ?? [];
  const rule = Object.fromEntries(RULE_KEYS.map((key, at) => [key, Number(digits[at])]));
  if (v.is(ruleSchema, rule)) return rule;
  throw refusal('rule', text, 'a count, a percentage, a count and a percentage, like 3-70-1-10');
}

function refusal(name: string, found: string, expected: string): InputError {
  return new InputError(`The link's ${name} is ${quote(found)}, but it should be ${expected}.`);
}
