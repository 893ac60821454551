/**
 * Names a program's mistakes from its answers alone: the fewest in the catalogue whose variants,
 * together, reproduce every answer. The limit is on work and not on time, so the result is the same
 * on any machine.
 */
import type { Answers } from '#shared/cells/answers.ts';
import type { Diagnosis } from '#shared/cells/diagnosis.ts';
import { roundingOf } from '#shared/cells/rounding.ts';
import type { Scene } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { MAX_DIAGNOSED_CELLS, MAX_DIAGNOSED_QUERIES, MAX_DIAGNOSIS_WORK } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { MISTAKES, type Mistake } from './catalogue.ts';
import { quirksOf, type Variant } from './quirks.ts';
import { AnsweredScene, disagreeingRows, nearness, type IsNear, type Match } from './reproduce.ts';

/** `given` and `expected` each have a readable answer for every query of the scene. */
export interface Attempt {
  scene: Scene;
  given: Answers;
  expected: Answers;
}

const MOST_MISTAKES = 3;
/** Once the answers are explained, this much of the limit is left to look for a simpler cause. */
const SHARE_AFTER_FINDING = 0.15;
/** A few milliseconds' worth. */
const WORK_PER_STEP = 200_000;

interface Suspect {
  mistake: Mistake;
  variant: Variant;
  /** Its place in `SUSPECTS`. */
  place: number;
}

const SUSPECTS: Suspect[] = MISTAKES.flatMap((mistake) =>
  mistake.variants.map((variant) => ({ mistake, variant })),
).map((suspect, place) => ({ ...suspect, place }));

/** A set of suspects that was tried, and how far it got. */
interface Lead {
  suspects: Suspect[];
  agreeing: number;
}

/** Its steps give the share of the limit that has been used. */
export function* diagnose(
  attempts: readonly Attempt[],
  tolerance: Tolerance,
  maxWork = MAX_DIAGNOSIS_WORK,
): Steps<Diagnosis> {
  const unnamed = (outcome: Diagnosis['outcome']): Diagnosis => ({
    outcome,
    mistakes: [],
    lookalikes: [],
  });
  const isNear = nearness(tolerance, roundingOf(attempts.map(({ given }) => given)));
  const isRight = ({ given, expected }: Attempt): boolean =>
    disagreeingRows(given, expected, isNear).length === 0;
  if (attempts.every(isRight)) return unnamed('right');
  if (attempts.some(isTooLarge)) return unnamed('unfinished');

  const search = new Search(attempts, isNear, maxWork);
  const found = yield* search.fewest();
  if (found.length === 0) return unnamed(search.isSpent() ? 'unfinished' : 'unexplained');
  const [first, ...others] = found.map((suspects) => suspects.map(({ mistake }) => mistake));
  if (first.length === 0) return unnamed('right');
  return {
    outcome: 'named',
    mistakes: first.map(({ id, does, mend }) => ({ id, does, mend })),
    lookalikes: others.flat().map(({ id }) => id),
  };
}

function isTooLarge({ scene: { cells, queries } }: Attempt): boolean {
  return cells.x.length > MAX_DIAGNOSED_CELLS || queries.id.length > MAX_DIAGNOSED_QUERIES;
}

/** Its cells times its length. */
function sizeOf({ cells, queries }: Scene): number {
  return cells.x.length * queries.seconds.reduce((latest, each) => Math.max(latest, each), 0);
}

class Search {
  /** The smallest come first, so that most sets are ruled out cheaply. */
  readonly #scenes: AnsweredScene[];
  readonly #tried = new Set<string>();
  readonly #leads: Lead[] = [];
  readonly #maxWork: number;
  #workLimit: number;
  #work = 0;
  #nextPause = 0;

  constructor(attempts: readonly Attempt[], isNear: IsNear, maxWork: number) {
    this.#scenes = attempts
      .toSorted((a, b) => sizeOf(a.scene) - sizeOf(b.scene))
      .map(({ scene, given }) => new AnsweredScene(scene, given, isNear));
    this.#maxWork = this.#workLimit = maxWork;
  }

  isSpent(): boolean {
    return this.#work > this.#workLimit;
  }

  /** The smallest set that reproduces the answers; or, if one mistake does, every such one. */
  *fewest(): Steps<Suspect[][]> {
    if (yield* this.#reproduces([])) return [[]];
    const singles = yield* this.#singles();
    if (singles.length > 0) return singles.map((suspect) => [suspect]);

    // The set that got furthest is extended first: in a large scene, there is no time for them all.
    let best: Suspect[] | undefined;
    while (!this.isSpent()) {
      const lead = this.#takeLead(best ? best.length - 2 : MOST_MISTAKES - 1);
      if (!lead) break;
      best = (yield* this.#extended(lead.suspects)) ?? best;
    }
    return best ? [best] : [];
  }

  *#singles(): Steps<Suspect[]> {
    const found: Suspect[] = [];
    for (const suspect of SUSPECTS) {
      if (!includesMistake(found, suspect) && (yield* this.#reproduces([suspect]))) {
        found.push(suspect);
      }
    }
    // A variant that leaves the tick in doubt fits more easily, so it is the weaker explanation.
    return found.sort((a, b) => (a.variant.ticksOfDoubt ?? 0) - (b.variant.ticksOfDoubt ?? 0));
  }

  /** These suspects and one more, if that reproduces the answers, less any that is not needed. */
  *#extended(suspects: Suspect[]): Steps<Suspect[] | undefined> {
    for (const suspect of SUSPECTS) {
      if (includesMistake(suspects, suspect)) continue;
      const larger = [...suspects, suspect].sort((a, b) => a.place - b.place);
      if (!(yield* this.#reproduces(larger))) continue;
      for (const spare of suspects) {
        const smaller = larger.filter((each) => each !== spare);
        if (yield* this.#reproduces(smaller)) return smaller;
      }
      return larger;
    }
    return undefined;
  }

  #takeLead(maxSize: number): Lead | undefined {
    let best: Lead | undefined;
    for (const lead of this.#leads) {
      if (lead.suspects.length <= maxSize && (!best || lead.agreeing > best.agreeing)) best = lead;
    }
    if (best) this.#leads.splice(this.#leads.indexOf(best), 1);
    return best;
  }

  /** False too for a set that has been tried before. */
  *#reproduces(suspects: Suspect[]): Steps<boolean> {
    const key = suspects.map(({ place }) => place).join();
    if (this.#tried.has(key)) return false;
    this.#tried.add(key);
    const quirks = quirksOf(suspects.map(({ variant }) => variant));
    let agreeing = 0;
    for (const scene of this.#scenes) {
      const match = yield* this.#withinLimit(scene.match(quirks));
      if (!match) return false;
      agreeing += match.agreeing;
      if (match.isWhole) continue;
      const canGrow = suspects.length > 0 && suspects.length < MOST_MISTAKES;
      if (canGrow) this.#leads.push({ suspects, agreeing });
      return false;
    }
    this.#workLimit = Math.min(this.#workLimit, this.#work + SHARE_AFTER_FINDING * this.#maxWork);
    return true;
  }

  *#withinLimit(ticks: Generator<number, Match, undefined>): Steps<Match | undefined> {
    while (!this.isSpent()) {
      if (this.#work >= this.#nextPause) {
        this.#nextPause = this.#work + WORK_PER_STEP;
        yield this.#work / this.#maxWork;
      }
      const tick = ticks.next();
      if (tick.done) return tick.value;
      this.#work += tick.value;
    }
    return undefined;
  }
}

function includesMistake(suspects: Suspect[], { mistake }: Suspect): boolean {
  return suspects.some((suspect) => suspect.mistake === mistake);
}
