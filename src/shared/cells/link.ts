/**
 * What a link says about a cell world. It names a `sample`, or gives a generator's `pattern`,
 * `seed`, `cells`, `version`, `density` and `sight`, or carries a scene file as its content. `rule`
 * may go with any, and takes the place of a sample's own.
 */
import { message, type Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import type { WorldParameters } from '#shared/link-address.ts';
import { quote } from '#shared/quote.ts';
import { crowdingOf } from './patterns/recipe.ts';
import { DEFAULT_SAMPLE, SAMPLES, type Sample } from './patterns/samples.ts';
import { isDefaultRule, parseRule, ruleText } from './rule-numbers.ts';
import type { Rule } from './scene.ts';
import type { CellSetup, LinkedStart } from './types.ts';

export interface CellLink {
  parameters: WorldParameters;
  content?: Uint8Array;
}

export function writeLink(start: LinkedStart): CellLink {
  const parameters: WorldParameters = {};
  if (!isDefaultRule(start.rule)) parameters.rule = ruleText(start.rule);
  if ('scene' in start) {
    return { parameters, content: new TextEncoder().encode(start.scene) };
  }
  const { pattern, seed, cells, version, crowding } = start.recipe;
  Object.assign(parameters, { pattern, seed: String(seed), version: String(version ?? 1) });
  if (cells !== undefined) parameters.cells = String(cells);
  if (crowding) {
    Object.assign(parameters, { density: String(crowding.density), sight: String(crowding.sight) });
  }
  return { parameters };
}

// TRANSITION
export function readLink(
  parameters: URLSearchParams,
  content?: Uint8Array,
): { title: string; setup: CellSetup } {
  const { title, setup } = readCellLink(parameters, content);
  return { title: sayMessage(title), setup };
}

export function readCellLink(
  parameters: URLSearchParams,
  content?: Uint8Array,
): { title: Message; setup: CellSetup } {
  const rule = readRule(parameters.get('rule'));
  if (content) {
    return {
      title: message('link.sharedScene'),
      setup: { from: 'file', name: 'link', bytes: content, rule },
    };
  }

  const pattern = parameters.get('pattern');
  if (pattern === null) {
    const { name, recipe, rule: own } = findSample(parameters.get('sample'));
    return {
      title: message(`sample.${name}`),
      setup: { from: 'recipe', recipe, rule: rule ?? own },
    };
  }
  const recipe = {
    pattern,
    seed: readWhole(parameters, 'seed') ?? 1,
    cells: readWhole(parameters, 'cells'),
    version: readWhole(parameters, 'version'),
    crowding: crowdingOf({
      density: readNumber(parameters, 'density'),
      sight: readNumber(parameters, 'sight'),
    }),
  };
  const title = message('common.verbatim', `${pattern} ${recipe.seed}`);
  return { title, setup: { from: 'recipe', recipe, rule } };
}

function findSample(name: string | null): Sample {
  const sample = name === null ? DEFAULT_SAMPLE : SAMPLES.find((each) => each.name === name);
  if (sample) return sample;
  const names = SAMPLES.map((each) => each.name);
  throw new InputError(message('link.unknownSample', quote(name ?? ''), names));
}

function readWhole(parameters: URLSearchParams, name: string): number | undefined {
  const text = parameters.get(name);
  if (text === null) return undefined;
  if (/^\d{1,16}$/.test(text)) return Number(text);
  throw new InputError(message('link.notWholeNumber', name, quote(text)));
}

function readNumber(parameters: URLSearchParams, name: string): number | undefined {
  const text = parameters.get(name);
  if (text === null) return undefined;
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InputError(message('link.notNumber', name, quote(text)));
}

function readRule(text: string | null): Rule | undefined {
  if (text === null) return undefined;
  const rule = parseRule(text);
  if (rule) return rule;
  throw new InputError(message('link.badRule', quote(text)));
}
