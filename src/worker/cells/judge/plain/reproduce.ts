/** Whether the plain program, with given quirks, prints what somebody's program printed. */
import type { Answers } from '#shared/cells/answers.ts';
import { roundingError, type Rounding } from '#shared/cells/rounding.ts';
import { EPSILON, type Scene } from '#shared/cells/scene.ts';
import { allowedError, type Tolerance } from '#shared/cells/tolerance.ts';
import { PlainProgram } from './program.ts';
import type { Quirks } from './quirks.ts';

/** Whether a printed coordinate stands for the one that was computed. */
export type IsNear = (printed: number, computed: number) => boolean;

/** Far less than a step, but enough for two programs that make the same mistake to agree. */
export const WIDEST_MATCH = 0.001;

/** Never wider than `WIDEST_MATCH`, since a loose tolerance could let the wrong mistake be named. */
export function nearness(tolerance: Tolerance, rounding?: Rounding): IsNear {
  return (printed, computed) => {
    const error = Math.abs(printed - computed);
    if (error <= EPSILON) return true;
    const allowed = Math.min(allowedError(computed, tolerance), WIDEST_MATCH);
    return error <= allowed || error <= roundingError(printed, rounding);
  };
}

/** The rows in which printed answers do not stand for the computed ones. */
export function disagreeingRows(printed: Answers, computed: Answers, isNear: IsNear): number[] {
  const rows: number[] = [];
  for (let row = 0; row < computed.x.length; row++) {
    if (!agrees(printed, row, computed, row, isNear)) rows.push(row);
  }
  return rows;
}

export function agrees(
  printed: Answers,
  row: number,
  computed: Answers,
  computedRow: number,
  isNear: IsNear,
): boolean {
  return (
    printed.colour[row] === computed.colour[computedRow] &&
    isNear(printed.x[row], computed.x[computedRow]) &&
    isNear(printed.y[row], computed.y[computedRow])
  );
}

/** A scene, and an answer for each of its queries. */
export class AnsweredScene {
  readonly #program: PlainProgram;
  readonly #cellOf: Uint32Array;
  readonly #given: Answers;
  readonly #isNear: IsNear;

  constructor(scene: Scene, given: Answers, isNear: IsNear) {
    this.#program = new PlainProgram(scene);
    this.#cellOf = scene.queries.id;
    this.#given = given;
    this.#isNear = isNear;
  }

  /**
   * Pauses after each tick, with its cost. Returns Infinity if every answer agrees, and
   * otherwise how many do, up to and including the first tick in which one does not.
   */
  *match(quirks: Quirks): Generator<number, number, undefined> {
    const rows = this.#program.printedRows(quirks);
    const countAgreeing = (queries: number[], cells: Answers): number =>
      queries.filter((query) => {
        const id = this.#cellOf[quirks.sortsTimesOnly ? rows[query] : query];
        return agrees(this.#given, rows[query], cells, id, this.#isNear);
      }).length;
    let [asked, agreeing] = [0, 0];
    for (const { due, states, cost } of this.#program.run(quirks)) {
      yield cost;
      for (const { queries } of due) {
        asked += queries.length;
        agreeing += Math.max(...states.map((cells) => countAgreeing(queries, cells)));
      }
      if (agreeing < asked) break;
    }
    return agreeing === rows.length ? Infinity : agreeing;
  }
}
