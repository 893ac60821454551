/** How many others cells must see for a rule to work, and the worlds in which they do. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { NAMED_RULES_NEED_SEEN, isDefaultRule, isSameRule, namedRule } from '#shared/cells/rule.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { button } from '#ui/kit/controls.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { throttled } from '#ui/kit/job.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { randomWorld, sampleWorld } from '../gallery/new-worlds.ts';

/** Cells see a little more than this many others in the usual random world. */
const SEEN_AT_USUAL_SIGHT = 20;
/** However far they see, a world of that size has too few cells for much more. */
const MOST_SEEN = 2000;

/** Cells crowd together as a world runs, so it is measured again, though no more often than this. */
const MEASURE_EVERY_MS = 1000;

interface SightNote {
  element: HTMLElement;
  /** Call as another world opens. */
  reset(): void;
  /** Without a rule, it says nothing. */
  setRule(rule: Rule | undefined): void;
  /** Call when the world may have changed. */
  measure(): void;
}

/** Says so if the open world's cells see too few others for the rule, and offers one that suits it. */
export function sightNote(shell: Shell<CellTypes>): SightNote {
  let rule: Rule | undefined;
  let seen: number | undefined;
  const text = element('p');
  const offer = button({
    label: say('sight.offer'),
    once: true,
    onClick: () => void (rule && shell.open(suitedWorld(rule))),
  });
  const box = element('div', { class: 'stack cells-sight', hidden: true }, text, offer);
  const measuring = throttled(shell.signal, measureOnce, () => MEASURE_EVERY_MS);

  async function measureOnce(signal: AbortSignal): Promise<void> {
    const answer = await shell.simulation.ask('meanSeen', null);
    if (!signal.aborted) show(rule, answer.ok ? answer.value : undefined);
  }

  function show(newRule: Rule | undefined, newSeen: number | undefined): void {
    [rule, seen] = [newRule, newSeen];
    const shortfall = rule && seen !== undefined ? describeShortfall(rule, seen) : undefined;
    setText(text, shortfall ? sayMessage(shortfall) : '');
    setAttribute(box, 'hidden', !shortfall);
    setAttribute(offer, 'hidden', !(rule && crowdingFor(rule)));
  }

  return {
    element: box,
    reset() {
      measuring.cancel();
      show(rule, undefined);
    },
    setRule: (newRule) => show(newRule, seen),
    measure: () => measuring.request(),
  };
}

function suitedWorld(rule: Rule): NewWorld<CellTypes> {
  const sample = SAMPLES.find((each) => each.rule && isSameRule(each.rule, rule));
  return sample ? sampleWorld(sample) : randomWorld(rule, crowdingFor(rule));
}

/** Undefined if cells that see `seen` others on average see enough. Every world suits the standard rule. */
export function describeShortfall(rule: Rule, seen: number): Message | undefined {
  if (isDefaultRule(rule)) return undefined;
  const named = namedRule(rule);
  const [first, second] = fewestSeen(rule);
  const needed = named ? NAMED_RULES_NEED_SEEN : Math.max(first, second);
  if (Math.round(seen) >= needed) return undefined;
  return named
    ? message('sight.tooFewForNamed', seen, message(`namedRule.${named.id}`), SEEN_AT_USUAL_SIGHT)
    : message('sight.tooFewForHalf', seen, first < second ? 2 : 1, needed);
}

/** The crowding of a random world whose cells see enough for a rule, unless it asks for thousands. */
export function crowdingFor(rule: Rule): Crowding | undefined {
  const needed = Math.max(...fewestSeen(rule));
  if (needed <= SEEN_AT_USUAL_SIGHT) return USUAL_CROWDING;
  if (needed > MOST_SEEN) return undefined;
  // Cells stand 3 m apart, so this square holds nearly twice as many, which allows for the walls.
  return { ...USUAL_CROWDING, sight: Math.ceil(2 * Math.sqrt(needed)) };
}

/** For each half of a rule, the fewest others that a cell can see when it applies. 0 if it never does. */
function fewestSeen(rule: Rule): [first: number, second: number] {
  const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = rule;
  return [
    ownOverPercent === 100 ? 0 : Math.max(ownAtLeast, 1),
    previousUnderPercent === 0 ? 0 : Math.floor((100 * previousAtLeast) / previousUnderPercent) + 1,
  ];
}
