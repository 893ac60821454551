/**
 * What a link says about a cell world. It names a `sample`, or gives a generator's `pattern`,
 * `seed`, `cells`, `version`, `density` and `sight`, or carries a scene file as its content. `rule`
 * may go with any, and takes the place of a sample's own. Beside content, `sample` only gives the
 * world its title, which each reader then sees in their own language.
 */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINK_CHARACTERS } from '#shared/limits.ts';
import {
  packEdits,
  packLinkContent,
  type LinkChoice,
  type LinkedWorld,
  type WorldParameters,
} from '#shared/link.ts';
import { quote } from '#shared/quote.ts';
import type { Edit } from '#shared/session/session.ts';
import { crowdingOf, type Recipe } from './patterns/recipe.ts';
import { DEFAULT_SAMPLE, SAMPLES, sampleWith, type Sample } from './patterns/samples.ts';
import { isDefaultRule, parseRule, ruleText } from './rule.ts';
import type { Rule } from './scene.ts';
import type { CellSetup, LinkedStart, Shareable } from './types.ts';

interface CellLink {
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

export function readCellLink(
  parameters: URLSearchParams,
  content?: Uint8Array,
): { title: Message; setup: CellSetup } {
  const rule = readRule(parameters.get('rule'));
  if (content) {
    const sample = SAMPLES.find(({ name }) => name === parameters.get('sample'));
    return {
      title: message(sample ? `sample.${sample.name}` : 'link.sharedScene'),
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
  return { title: titleOf(recipe), setup: { from: 'recipe', recipe, rule } };
}

function titleOf(recipe: Recipe): Message {
  const sample = sampleWith(recipe);
  if (sample) return message(`sample.${sample.name}`);
  if (recipe.pattern === 'random') return message('gallery.randomTitle', recipe.seed);
  return message('common.verbatim', `${recipe.pattern} ${recipe.seed}`);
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

/**
 * The links that reproduce a world exactly: from its start, from the current tick, or both. Throws
 * `InputError` if no link can hold it.
 */
export function linkChoices(shareable: Shareable): LinkChoice[] {
  const { tick, run } = shareable;
  const whole = run && pack(run, run.edits);
  if (!whole) {
    const cells = cellsChoice(shareable, tick > 0);
    if (!cells) throw new InputError(message('link.worldTooLarge'));
    return [cells];
  }

  const editTicks = run.edits.map((edit) => edit.tick);
  const hasEdits = editTicks.length > 0;
  // A link to the cells opens at once, however late the tick, and reveals no history. But it would
  // lose any later edits, and an unedited recipe makes a far shorter link.
  const prefersCells = (hasEdits || 'scene' in run) && editTicks.every((at) => at <= tick);
  const cells = prefersCells ? cellsChoice(shareable, false) : undefined;
  const present = cells ?? runChoice(whole, hasEdits, tick);
  if (tick === 0) return [present];
  // Someone who has edited a running world most likely wants to share the result.
  const isUsual = editTicks.some((at) => at > 0 && at <= tick);
  return [runChoice(whole, hasEdits, 0), { ...present, isUsual }];
}

function runChoice(whole: LinkedWorld, hasEdits: boolean, tick: number): LinkChoice {
  const summary = message('link.holdsRun', hasEdits, tick);
  if (tick === 0) return { ...whole, name: message('link.fromStart'), summary };
  const parameters = { ...whole.parameters, tick: String(tick) };
  return { ...whole, parameters, name: message('link.fromTick', tick), summary };
}

function cellsChoice(
  { tick, rule, scene, run }: Shareable,
  isStartTooLarge: boolean,
): LinkChoice | undefined {
  const linked = scene === undefined ? undefined : pack({ rule, scene }, []);
  const sample = run && 'recipe' in run && sampleWith(run.recipe);
  if (linked && sample) linked.parameters.sample = sample.name;
  const summary = message('link.holdsCells', tick, isStartTooLarge);
  return linked && { ...linked, name: message('link.fromTick', tick), summary };
}

/** Undefined if it does not fit. */
function pack(start: LinkedStart, edits: readonly Edit[]): LinkedWorld | undefined {
  const { parameters, content } = writeLink(start);
  try {
    const fragment = content ? packLinkContent(content) : '';
    if (edits.length === 0) return { parameters, fragment };
    const packed = packEdits(edits);
    if (fragment.length + packed.length > MAX_LINK_CHARACTERS) return undefined;
    return { parameters: { ...parameters, edits: packed }, fragment };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
