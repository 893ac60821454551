/**
 * Cuts a failed test down to a few cells. Each step proposes a simpler scene, runs the program on
 * it, and keeps it only if the program fails in the same way.
 */
import type { Cell } from '#shared/cells/scene.ts';
import type { IsNear } from '#worker/cells/mistakes/reproduce.ts';
import { firstWrongAnswer, type WrongAnswer } from './first-wrong-answer.ts';
import { isAnswered, type TestResult, type TestRunner } from './run-test.ts';
import { askingAll, toDraft, toScene, type Draft } from './scenes/draft.ts';
import { cellsAfter, cropped, isLegal, keepingCells, withRoundNumbers } from './simpler-scenes.ts';
import { createTest } from './test-case.ts';

/** A scene of this many cells is small enough to stop looking for a smaller one. */
const FEW_CELLS = 5;
const MOST_TESTS_SHRUNK = 3;
export const MOST_RUNS = 150;
const MOST_SECONDS = 30;
/** Beyond this, ticks are sampled. */
const MOST_QUERIES = 40_000;
const NEAREST_COUNTS = [1, 2, 3, 4, 5, 8, 12, 25, 100, 1000];

/** The smallest scene found that fails like one of these, which all have the same verdict. */
export async function shrink(
  failures: readonly TestResult[],
  runTest: TestRunner,
  isNear: IsNear,
): Promise<TestResult> {
  const crowding = new Map(
    failures.map((each) => [each, firstWrongAnswer(each, isNear)?.crowding]),
  );
  const byPromise = failures.toSorted(
    (a, b) => (crowding.get(a) ?? 0) - (crowding.get(b) ?? 0) || cellCount(a) - cellCount(b),
  );
  const allowance = { runs: MOST_RUNS, seconds: MOST_SECONDS };
  let smallest: TestResult | undefined;
  for (const failure of byPromise.slice(0, MOST_TESTS_SHRUNK)) {
    // Tests that are built alike, one for each colour, would shrink alike.
    if (smallest && crowding.get(failure) === cellCount(smallest)) continue;
    const shrunk = await new Shrinker(failure, runTest, isNear, allowance).shrink();
    if (!smallest || cellCount(shrunk) < cellCount(smallest)) smallest = shrunk;
    if (cellCount(smallest) <= FEW_CELLS) break;
  }
  return smallest ?? failures[0];
}

function cellCount({ test }: TestResult): number {
  return test.scene.cells.x.length;
}

class Shrinker {
  readonly #runTest: TestRunner;
  readonly #isNear: IsNear;
  readonly #allowance: { runs: number; seconds: number };
  #result: TestResult;
  #draft: Draft;
  /** Undefined for a program that crashes. */
  #wrong: WrongAnswer | undefined;

  constructor(
    failure: TestResult,
    runTest: TestRunner,
    isNear: IsNear,
    allowance: { runs: number; seconds: number },
  ) {
    this.#runTest = runTest;
    this.#isNear = isNear;
    this.#allowance = allowance;
    this.#result = failure;
    this.#draft = toDraft(failure.test.scene);
    this.#wrong = firstWrongAnswer(failure, isNear);
  }

  async shrink(): Promise<TestResult> {
    // A failure that this hides is in how the program handles its queries, which must then stay.
    const isSurveyed = this.#wrong && (await this.#survey(this.#draft.cells, this.#wrong.tick));
    if (isSurveyed) await this.#startLater();
    await this.#keepNearest();
    await removeAllPossible(
      () => this.#draft.cells.length,
      (isKept) => this.#try(keepingCells(this.#draft, isKept)),
    );
    if (isSurveyed) await this.#startLater();
    await this.#dropQueries();
    await this.#tidy();
    return this.#result;
  }

  /** Asks about every cell at every tick, up to the last. */
  #survey(cells: Cell[], lastTick: number): Promise<boolean> {
    const count = Math.min(lastTick, Math.ceil(MOST_QUERIES / cells.length));
    const later = Array.from({ length: count }, (_, at) =>
      Math.ceil(((at + 1) * lastTick) / count),
    );
    return this.#try({ ...this.#draft, cells, queries: askingAll(cells.length, [0, ...later]) });
  }

  /** Starts from the right state of a tick shortly before the program goes wrong. */
  async #startLater(): Promise<void> {
    for (let ticks = 1; this.#wrong && ticks < this.#wrong.tick && this.#mayRun();) {
      const cells = cellsAfter(this.#draft, this.#wrong.tick - ticks);
      ticks = (await this.#survey(cells, ticks)) ? 1 : 2 * ticks;
    }
  }

  async #keepNearest(): Promise<void> {
    if (!this.#wrong) return;
    const { cells } = this.#draft;
    const { x, y } = cells[this.#wrong.id];
    const apart = cells.map((cell) => Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y)));
    const nearest = [...cells.keys()].sort((a, b) => apart[a] - apart[b]);
    for (const count of NEAREST_COUNTS.filter((each) => each < cells.length)) {
      const kept = new Set(nearest.slice(0, count));
      if (await this.#try(keepingCells(this.#draft, (id) => kept.has(id)))) return;
    }
  }

  async #dropQueries(): Promise<void> {
    const keeping = (isKept: (row: number) => boolean): Promise<boolean> =>
      this.#try({ ...this.#draft, queries: this.#draft.queries.filter((_, row) => isKept(row)) });
    const wrongRow = this.#wrong?.row;
    if (this.#draft.queries.length > 1) await keeping((row) => row === wrongRow);
    await removeAllPossible(() => this.#draft.queries.length, keeping);
  }

  async #tidy(): Promise<void> {
    const tryIfLegal = async (draft: Draft): Promise<boolean> =>
      JSON.stringify(draft) === JSON.stringify(this.#draft) ||
      (isLegal(draft) && (await this.#try(draft)));
    await tryIfLegal(cropped(this.#draft));
    for (const decimals of [1, 2, 3, 4, 6]) {
      if (await tryIfLegal(withRoundNumbers(this.#draft, decimals))) return;
    }
  }

  /** Runs the program, and keeps the scene if it still fails. */
  async #try(draft: Draft): Promise<boolean> {
    if (draft.queries.length === 0 || !this.#mayRun()) return false;
    const startMs = performance.now();
    const result = await this.#runTest(createTest(this.#result.test.name, toScene(draft)));
    this.#allowance.runs--;
    this.#allowance.seconds -= (performance.now() - startMs) / 1000;
    const wrong = firstWrongAnswer(result, this.#isNear);
    const failsAlike = isAnswered(this.#result) ? wrong : result.verdict === this.#result.verdict;
    if (!failsAlike) return false;
    [this.#result, this.#draft, this.#wrong] = [result, draft, wrong];
    return true;
  }

  #mayRun(): boolean {
    return this.#allowance.runs > 0 && this.#allowance.seconds > 0;
  }
}

/** Delta debugging: tries a list without each half of its items, then each quarter, and so on. */
async function removeAllPossible(
  count: () => number,
  tryKeeping: (isKept: (index: number) => boolean) => Promise<boolean>,
): Promise<void> {
  for (let size = count(); size > 1;) {
    size = Math.ceil(size / 2);
    for (let start = 0; start < count() && count() > 1;) {
      const isRemoved = await tryKeeping((index) => index < start || index >= start + size);
      if (!isRemoved) start += size;
    }
  }
}
