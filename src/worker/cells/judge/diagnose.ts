/**
 * Names mistakes from one file of answers, where no further question can be asked. It looks for the
 * fewest variants that together give every answer, and names one only if nothing else would do in
 * its place. The limit is on work and not on time, so the result is the same on any machine.
 */
import type { Answers } from '#shared/cells/answers.ts';
import type { Diagnosis } from '#shared/cells/diagnosis.ts';
import { roundingOf } from '#shared/cells/rounding.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { MAX_DIAGNOSED_CELLS, MAX_DIAGNOSED_QUERIES, MAX_DIAGNOSIS_WORK } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { MISTAKES, detailOf, unnamedVariants, type Mistake } from './catalogue.ts';
import { quirksOf, type Variant } from './plain/quirks.ts';
import {
  AnsweredScene,
  agrees,
  disagreeingRows,
  nearness,
  type IsNear,
} from './plain/reproduce.ts';

/** `given` and `expected` each have a readable answer for every query of the scene. */
export interface Attempt {
  scene: Scene;
  rule: Rule;
  given: Answers;
  expected: Answers;
  tolerance: Tolerance;
}

interface Suspect {
  /** Undefined for a mistake that has no name. */
  mistake?: Mistake;
  variant: Variant;
}

/** A set of suspects that was tried, and how many answers it got right before it went wrong. */
interface Lead {
  suspects: Suspect[];
  agreeing: number;
}

/** Each costs a run of the scene, so a wrong colour in only one condition of a rule is left out. */
const SUSPECTS: Suspect[] = MISTAKES.flatMap((mistake) =>
  mistake.variants
    .filter(({ miscount }) => !miscount || miscount.conditions === 'both')
    .map((variant) => ({ mistake, variant })),
);

const MOST_MISTAKES = 3;
/** A few milliseconds' worth. */
const WORK_PER_STEP = 200_000;
/** Looking for answers in each other's places tries every pair of wrong ones. */
const MOST_SWAPS_SOUGHT = 2000;

/** Its steps give the share of the limit that has been used. */
export function* diagnose(attempt: Attempt, maxWork = MAX_DIAGNOSIS_WORK): Steps<Diagnosis> {
  const wrong = disagreeingRows(attempt.given, attempt.expected, nearnessOf(attempt));
  const unnamed = (outcome: Diagnosis['outcome'], lookalikes: string[] = []): Diagnosis => {
    const isReordered = wrong.length > 0 && swappedRows(attempt).length === wrong.length;
    return { outcome: isReordered ? 'reordered' : outcome, mistakes: [], lookalikes };
  };
  if (wrong.length === 0) return unnamed('right');
  if (isTooLarge(attempt.scene)) return unnamed('unfinished');
  const search = new Search(attempt, maxWork);
  const found = yield* search.fewest(SUSPECTS, MOST_MISTAKES);
  if (!found) return unnamed(search.isSpent() ? 'unfinished' : 'unexplained');

  const mistakes: Diagnosis['mistakes'] = [];
  const lookalikes = new Set<string>();
  for (const suspect of found) {
    const rivals = yield* search.rivalsOf(suspect, found);
    if (suspect.mistake && rivals?.length === 0) {
      const { id, does, mend } = suspect.mistake;
      const { mistally, miscount = mistally && { meant: mistally[0], counted: mistally[1] } } =
        suspect.variant;
      mistakes.push({
        id,
        miscount,
        does: `${does} ${detailOf(suspect.variant) ?? ''}`.trim(),
        mend,
      });
      continue;
    }
    for (const { mistake } of [suspect, ...(rivals ?? [])]) if (mistake) lookalikes.add(mistake.id);
  }
  if (mistakes.length === 0) return unnamed('ambiguous', [...lookalikes]);
  return { outcome: 'named', mistakes, lookalikes: [...lookalikes] };
}

/** Whether a program with none but these mistakes can give the answers. */
export function* isExplainedBy(attempt: Attempt, ids: readonly string[]): Steps<boolean> {
  const suspects = SUSPECTS.filter(({ mistake }) => mistake && ids.includes(mistake.id));
  if (suspects.length === 0 || isTooLarge(attempt.scene)) return false;
  const search = new Search(attempt, MAX_DIAGNOSIS_WORK);
  return (yield* search.fewest(suspects, ids.length)) !== undefined;
}

/** The wrong answers that are right for another query, and whose own right answer is in another's place. */
export function swappedRows(attempt: Attempt): number[] {
  const { given, expected } = attempt;
  const isNear = nearnessOf(attempt);
  const wrong = disagreeingRows(given, expected, isNear);
  return (wrong.length > MOST_SWAPS_SOUGHT ? [] : wrong).filter(
    (row) =>
      wrong.some((other) => agrees(given, row, expected, other, isNear)) &&
      wrong.some((other) => agrees(given, other, expected, row, isNear)),
  );
}

function nearnessOf({ tolerance, given }: Attempt): IsNear {
  return nearness(tolerance, roundingOf([given]));
}

function isTooLarge({ cells, queries }: Scene): boolean {
  return cells.x.length > MAX_DIAGNOSED_CELLS || queries.id.length > MAX_DIAGNOSED_QUERIES;
}

function besides(suspects: readonly Suspect[], taken: readonly Suspect[]): Suspect[] {
  return suspects.filter(({ mistake }) => !taken.some((each) => each.mistake === mistake));
}

function keyOf(set: readonly Suspect[]): string {
  return String(set.map((each) => SUSPECTS.indexOf(each)).sort((a, b) => a - b));
}

class Search {
  readonly #rule: Rule;
  readonly #scene: AnsweredScene;
  readonly #maxWork: number;
  /** What each set that was tried got right, by its suspects' places in `SUSPECTS`. */
  readonly #tried = new Map<string, number>();
  #work = 0;
  #nextPause = 0;

  constructor(attempt: Attempt, maxWork: number) {
    this.#rule = attempt.rule;
    this.#scene = new AnsweredScene(attempt.scene, attempt.given, nearnessOf(attempt));
    this.#maxWork = maxWork;
  }

  isSpent(): boolean {
    return this.#work > this.#maxWork;
  }

  /** The set that got furthest is extended first: in a large scene, there is no time for them all. */
  *fewest(suspects: readonly Suspect[], most: number): Steps<Suspect[] | undefined> {
    const leads: Lead[] = [{ suspects: [], agreeing: 0 }];
    for (let lead = leads.pop(); lead && !this.isSpent(); lead = leads.pop()) {
      for (const suspect of besides(suspects, lead.suspects)) {
        const set = suspects.filter((each) => each === suspect || lead.suspects.includes(each));
        if (this.#tried.has(keyOf(set))) continue;
        const agreeing = yield* this.#agreeing(set);
        if (agreeing === Infinity) return yield* this.#withoutSpares(set);
        const isWorthMore = set.length === 1 || agreeing > lead.agreeing;
        if (isWorthMore && set.length < most) leads.push({ suspects: set, agreeing });
      }
      leads.sort((a, b) => a.agreeing - b.agreeing);
    }
    return undefined;
  }

  /**
   * What gives the same answers in the place of one of the `found`. Undefined if the limit came
   * before those of its own topic, and those without a name, were ruled out.
   */
  *rivalsOf(suspect: Suspect, found: Suspect[]): Steps<Suspect[] | undefined> {
    const others = found.filter((each) => each !== suspect);
    const named = besides(SUSPECTS, found);
    const close = named.filter(({ mistake }) => mistake?.topic === suspect.mistake?.topic);
    const unnamed = unnamedVariants(this.#rule)
      .filter(({ misturn }) => !misturn || suspect.mistake?.topic === 'rule')
      .map((variant) => ({ variant }));
    const rivals: Suspect[] = [];
    for (const rival of new Set<Suspect>([...close, ...unnamed, ...named])) {
      if ((yield* this.#agreeing([...others, rival])) === Infinity) rivals.push(rival);
      if (this.isSpent()) return rival.mistake && !close.includes(rival) ? rivals : undefined;
    }
    return rivals;
  }

  *#withoutSpares(set: Suspect[]): Steps<Suspect[]> {
    for (const spare of set.length > 1 ? set : []) {
      const fewer = set.filter((each) => each !== spare);
      if ((yield* this.#agreeing(fewer)) === Infinity) return yield* this.#withoutSpares(fewer);
    }
    return set;
  }

  /** Infinity if the set gives every answer. */
  *#agreeing(set: Suspect[]): Steps<number> {
    const known = this.#tried.get(keyOf(set));
    if (known !== undefined) return known;
    const variants = set.map(({ variant }) => variant);
    const ticks = this.#scene.match(quirksOf(this.#rule, variants));
    while (!this.isSpent()) {
      if (this.#work >= this.#nextPause) {
        this.#nextPause = this.#work + WORK_PER_STEP;
        yield this.#work / this.#maxWork;
      }
      const tick = ticks.next();
      if (tick.done) {
        if (set.every(({ mistake }) => mistake)) this.#tried.set(keyOf(set), tick.value);
        return tick.value;
      }
      this.#work += tick.value;
    }
    return 0;
  }
}
