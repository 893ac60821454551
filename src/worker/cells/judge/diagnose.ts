/**
 * Names mistakes from one file of answers, where no further question can be asked. It looks for the
 * fewest variants that together give every answer, and names one only if nothing else would do in
 * its place. Its limit counts operations and not time, so the result is the same on any machine.
 */
import { allowedError, type Answers, type Tolerance } from '#shared/cells/answers.ts';
import { EPSILON } from '#shared/cells/constants.ts';
import type { Diagnosis, MistakeId } from '#shared/cells/diagnosis.ts';
import { roundingError, roundingOf } from '#shared/cells/rounding.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import { MAX_DIAGNOSED_CELLS, MAX_DIAGNOSED_QUERIES, MAX_DIAGNOSIS_WORK } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { MISTAKES, unnamedVariants, type Mistake } from './mistakes.ts';
import { PlainProgram, WIDEST_MATCH } from './plain/program.ts';
import { Quirks, type Variant } from './plain/quirks.ts';

/** `given` and `expected` each have a readable answer for every query. */
export interface GivenAndExpected {
  given: Answers;
  expected: Answers;
  tolerance: Tolerance;
}

export interface DiagnosisInput extends GivenAndExpected {
  scene: Scene;
  rule: Rule;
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
/** The search pauses after this much work, which takes a few milliseconds. */
const COST_PER_STEP = 200_000;
/** With more wrong answers than this, none is taken to be swapped: that search tries every pair. */
const MOST_SWAPS_SOUGHT = 2000;

/** Its steps give the share of the limit that has been used. */
export function* diagnose(input: DiagnosisInput, maxCost = MAX_DIAGNOSIS_WORK): Steps<Diagnosis> {
  const wrong = disagreeingRows(input);
  const unnamed = (outcome: Diagnosis['outcome'], lookalikes: MistakeId[] = []): Diagnosis => {
    const isReordered = wrong.length > 0 && swappedRows(input).length === wrong.length;
    return { outcome: isReordered ? 'reordered' : outcome, mistakes: [], lookalikes };
  };
  if (wrong.length === 0) return unnamed('right');
  if (isTooLarge(input.scene)) return unnamed('unfinished');
  const search = new Search(input, maxCost);
  const found = yield* search.fewest(SUSPECTS, MOST_MISTAKES);
  if (!found) return unnamed(search.isSpent() ? 'unfinished' : 'unexplained');

  const mistakes: Diagnosis['mistakes'] = [];
  const lookalikes = new Set<MistakeId>();
  for (const suspect of found) {
    const rivals = yield* search.rivalsOf(suspect, found);
    if (suspect.mistake && rivals?.length === 0) {
      const { miscount, mistally } = suspect.variant;
      mistakes.push({ id: suspect.mistake.id, miscount: miscount ?? mistally });
      continue;
    }
    for (const { mistake } of [suspect, ...(rivals ?? [])]) if (mistake) lookalikes.add(mistake.id);
  }
  if (mistakes.length === 0) return unnamed('ambiguous', [...lookalikes]);
  return { outcome: 'named', mistakes, lookalikes: [...lookalikes] };
}

/** Whether a program with none but these mistakes can give the answers. */
export function* isExplainedBy(input: DiagnosisInput, ids: readonly MistakeId[]): Steps<boolean> {
  const suspects = SUSPECTS.filter(({ mistake }) => mistake && ids.includes(mistake.id));
  if (suspects.length === 0 || isTooLarge(input.scene)) return false;
  const search = new Search(input, MAX_DIAGNOSIS_WORK);
  return (yield* search.fewest(suspects, ids.length)) !== undefined;
}

/** The rows whose answers have changed places with those of other rows. */
export function swappedRows(input: GivenAndExpected): number[] {
  const agrees = agreementWith(input);
  const wrong = disagreeingRows(input);
  return (wrong.length > MOST_SWAPS_SOUGHT ? [] : wrong).filter(
    (row) =>
      wrong.some((other) => agrees(row, input.expected, other)) &&
      wrong.some((other) => agrees(other, input.expected, row)),
  );
}

/** The rows in which the given answers differ from the expected ones by more than rounding. */
export function disagreeingRows(input: GivenAndExpected): number[] {
  const agrees = agreementWith(input);
  const rows: number[] = [];
  for (let row = 0; row < input.expected.x.length; row++) {
    if (!agrees(row, input.expected, row)) rows.push(row);
  }
  return rows;
}

/** Whether a row of the given answers stands for a row of these computed ones. */
type Agrees = (row: number, computed: Answers, computedRow: number) => boolean;

/** Never wider than `WIDEST_MATCH`, since a loose tolerance could let the wrong mistake be named. */
function agreementWith({ given, tolerance }: GivenAndExpected): Agrees {
  const rounding = roundingOf(given);
  const isNear = (printed: number, computed: number): boolean => {
    const error = Math.abs(printed - computed);
    if (error <= EPSILON) return true;
    const allowed = Math.min(allowedError(computed, tolerance), WIDEST_MATCH);
    return error <= allowed || error <= roundingError(printed, rounding);
  };
  return (row, { x, y, colour }, at) =>
    given.colour[row] === colour[at] && isNear(given.x[row], x[at]) && isNear(given.y[row], y[at]);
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
  readonly #input: DiagnosisInput;
  readonly #program: PlainProgram;
  readonly #agrees: Agrees;
  readonly #maxCost: number;
  /** What each set that was tried got right, by its suspects' places in `SUSPECTS`. */
  readonly #tried = new Map<string, number>();
  #cost = 0;
  #nextPause = 0;

  constructor(input: DiagnosisInput, maxCost: number) {
    this.#input = input;
    this.#program = new PlainProgram(input.scene);
    this.#agrees = agreementWith(input);
    this.#maxCost = maxCost;
  }

  isSpent(): boolean {
    return this.#cost > this.#maxCost;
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
   * The other suspects that give the same answers in place of this one. Undefined if the limit was
   * reached before the likeliest were tried: those in its topic, and those without a name.
   */
  *rivalsOf(suspect: Suspect, found: Suspect[]): Steps<Suspect[] | undefined> {
    const others = found.filter((each) => each !== suspect);
    const named = besides(SUSPECTS, found);
    const close = named.filter(({ mistake }) => mistake?.topic === suspect.mistake?.topic);
    const unnamed = unnamedVariants(this.#input.rule)
      .filter(({ misturn }) => !misturn || suspect.mistake?.topic === 'rule')
      .map((variant) => ({ variant }));
    const rivals: Suspect[] = [];
    for (const rival of new Set<Suspect>([...close, ...unnamed, ...named])) {
      if ((yield* this.#agreeing([...others, rival])) === Infinity) rivals.push(rival);
      if (this.isSpent()) return rival.mistake && !close.includes(rival) ? rivals : undefined;
    }
    return rivals;
  }

  /** Drops any suspect without which the set still gives every answer. */
  *#withoutSpares(set: Suspect[]): Steps<Suspect[]> {
    for (const spare of set.length > 1 ? set : []) {
      const fewer = set.filter((each) => each !== spare);
      if ((yield* this.#agreeing(fewer)) === Infinity) return yield* this.#withoutSpares(fewer);
    }
    return set;
  }

  /** How many answers the set gives, up to the first tick that differs. Infinity if none does. */
  *#agreeing(set: Suspect[]): Steps<number> {
    const known = this.#tried.get(keyOf(set));
    if (known !== undefined) return known;
    if (this.isSpent()) return 0;
    const variants = set.map(({ variant }) => variant);
    const quirks = new Quirks(this.#input.rule, variants);
    const rows = this.#program.printedRows(quirks);
    const { id } = this.#input.scene.queries;
    const isGiven = (query: number, cells: Answers): boolean =>
      this.#agrees(rows[query], cells, id[quirks.sortsTimesOnly ? rows[query] : query]);

    let [asked, agreeing] = [0, 0];
    for (const { due, states, cost } of this.#program.run(quirks)) {
      this.#cost += cost;
      if (this.isSpent()) return 0;
      if (this.#cost >= this.#nextPause) {
        this.#nextPause = this.#cost + COST_PER_STEP;
        yield this.#cost / this.#maxCost;
      }
      for (const { queries } of due) {
        const counts = states.map((cells) => queries.filter((each) => isGiven(each, cells)).length);
        asked += queries.length;
        agreeing += Math.max(...counts);
      }
      if (agreeing < asked) break;
    }
    if (agreeing === rows.length) agreeing = Infinity;
    if (set.every(({ mistake }) => mistake)) this.#tried.set(keyOf(set), agreeing);
    return agreeing;
  }
}
