/**
 * Checks a crowd one tick at a time, each from the program's own answers for the tick before, so that
 * one mismatch does not hide the rest. Those answers are rounded, so a close call is never a mismatch.
 */
import { poseAt } from '#shared/cells/answers.ts';
import { COLOUR_COUNT } from '#shared/cells/constants.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { HEADINGS, type Arena, type CellTable, type Rule } from '#shared/cells/scene.ts';
import { distance } from '#shared/cells/shapes.ts';
import { framesOf, type Examinee, type Trial } from '../examinee.ts';
import { toArena, type Layout } from '../layout.ts';
import { travelOf } from '../plain/move.ts';
import { Quirks, type Variant } from '../plain/quirks.ts';
import { countSeen, newColour } from '../plain/recolour.ts';
import { rightAnswersTo } from '../right-answers.ts';

export type Part = 'place' | 'colour';

/** How one program's crowds are checked. */
export interface Checker {
  examinee: Examinee;
  rule: Rule;
  /** For each colour, the sets of variants of which one must give a cell's answer. */
  ways: Variant[][][];
  /** The parts of each answer that are checked. */
  parts: Part[];
}

/** A wrong move or colour in one tick of a crowd. */
export interface Mismatch {
  tick: Tick;
  id: number;
  part: Part;
  /** How many cells are near it. */
  crowding: number;
}

/** A cell that is less than half a step from its place still has the neighbours that it should. */
const MOST_DRIFT = 0.03;

/** The cells after a tick, in a run that follows the rules from the start. */
type RightFrames = (tick: number) => Pose[];

/** One tick of a crowd, as the program ran it. */
export class Tick {
  readonly trial: Trial;
  readonly number: number;
  readonly before: Layout;
  /** How far a distance between two of the answers may be off, because they were rounded. */
  readonly blur: number;
  readonly #before: Arena;
  readonly #after: CellTable;
  /** For each colour and each of its ways: the quirks with every reach `blur` longer, and shorter. */
  readonly #bounds: Quirks[][][];
  readonly #rightAt: RightFrames;

  constructor(
    trial: Trial,
    number: number,
    [before, after]: Pose[][],
    checker: Checker,
    rightAt: RightFrames,
  ) {
    const { width, height, cells } = trial.layout;
    const posed = (poses: Pose[]): Layout => {
      return { width, height, cells: cells.map((cell, id) => ({ ...cell, ...poses[id] })) };
    };
    [this.trial, this.number, this.before] = [trial, number, posed(before)];
    this.#rightAt = rightAt;
    this.blur = 0.0015 + 3 * checker.examinee.printError(Math.max(width, height));
    const boundsOf = (way: Variant[]): Quirks[] =>
      [this.blur, -this.blur].map((slack) => new Quirks(checker.rule, [...way, { slack }]));
    this.#bounds = checker.ways.map((ways) => ways.map(boundsOf));
    [this.#before, this.#after] = [toArena(this.before), toArena(posed(after)).cells];
  }

  mismatches(parts: readonly Part[]): Mismatch[] {
    return parts.flatMap((part) =>
      this.before.cells.flatMap((_, id) => {
        const near = this.near(id, part);
        return this.allows(id, part, near) ? [] : [{ tick: this, id, part, crowding: near.length }];
      }),
    );
  }

  /** Whether the answer for a cell could be right, if `others` were all that its search found. */
  allows(id: number, part: Part, others = this.near(id, part)): boolean {
    return this.#bounds[this.#before.cells.colour[id]].some((bounds) =>
      part === 'place'
        ? this.#allowsPlace(id, others, bounds)
        : this.#allowsColour(id, others, bounds),
    );
  }

  allowsWithout(id: number, part: Part, absent: number): boolean {
    const others = this.near(id, part).filter((other) => other !== absent);
    return this.allows(id, part, others);
  }

  /** The cells that it could meet or see, and a few more. */
  near(id: number, part: Part): number[] {
    const { x, y, radius, range } = this.#before.cells;
    const own = 0.2 + (part === 'place' ? radius[id] : range[id]);
    const found: number[] = [];
    for (let other = 0; other < x.length; other++) {
      const apart = Math.max(Math.abs(x[other] - x[id]), Math.abs(y[other] - y[id]));
      if (other !== id && apart <= own + Math.max(radius[other], radius[id])) found.push(other);
    }
    return found;
  }

  /** Whether the ticks before left a cell, and those near it, as the rules do. */
  startsRight(id: number, part: Part): boolean {
    return [id, ...this.near(id, part)].every((each) => {
      const [own, right] = [this.before.cells[each], this.#rightAt(this.number - 1)[each]];
      return own.colour === right.colour && distance(own, right) <= MOST_DRIFT;
    });
  }

  /** Whether that part of a cell's answer is the right one. Two wrong steps can make it so. */
  endsRight(id: number, part: Part): boolean {
    const [own, right] = [poseAt(this.#after, id), this.#rightAt(this.number)[id]];
    return part === 'place' ? distance(own, right) <= this.blur : own.colour === right.colour;
  }

  #allowsPlace(id: number, others: number[], bounds: Quirks[]): boolean {
    const [{ moveOrder, recoloursFirst, slack }] = bounds;
    const { cells } = this.#before;
    const { colour } = recoloursFirst ? this.#after : cells;
    const met = { ...cells, x: cells.x.slice(), y: cells.y.slice(), colour };
    for (const other of moveOrder === 'all-at-once' ? [] : others.filter((each) => each < id)) {
      [met.x[other], met.y[other]] = [this.#after.x[other], this.#after.y[other]];
    }
    const [least, most] = bounds.map((each) =>
      travelOf(id, { ...this.#before, cells: met }, others, each),
    );
    const heading = HEADINGS[colour[id]];
    const [dx, dy] = [this.#after.x[id] - cells.x[id], this.#after.y[id] - cells.y[id]];
    const [ahead, aside] = [dx * heading.x + dy * heading.y, dx * heading.y + dy * heading.x];
    return Math.abs(aside) <= slack && ahead >= least - slack && ahead <= most + slack;
  }

  #allowsColour(id: number, others: number[], bounds: Quirks[]): boolean {
    const [quirks] = bounds;
    const before = this.#before.cells;
    const cells = quirks.recoloursFirst ? before : { ...this.#after, colour: before.colour };
    const [most, fewest] = bounds.map((each) => {
      const counts: number[] = [];
      countSeen(id, { cells, before, newColours: this.#after.colour }, others, each, counts);
      return counts;
    });
    // The colours between two passes are not among the answers.
    if (most.join() !== fewest.join() || quirks.recoloursAgain === 'second-pass') return true;
    return newColour(before.colour[id], most, quirks) === this.#after.colour[id];
  }
}

/** Each tick whose start and end are both known, in order. */
export function ticksOf(trial: Trial, checker: Checker): Tick[] {
  const frames = framesOf(trial).set(0, trial.layout.cells);
  // Most ticks have no mismatch, so the rules are run only when they are asked for.
  let right: Map<number, Pose[]> | undefined;
  const rightAt: RightFrames = (tick) => {
    right ??= framesOf({
      ...trial,
      reply: { ...trial.reply, given: rightAnswersTo(trial, checker.rule) },
    });
    return right.get(tick) ?? trial.layout.cells;
  };
  return [...frames]
    .sort(([a], [b]) => a - b)
    .flatMap(([number, after]) => {
      const before = frames.get(number - 1);
      return before ? [new Tick(trial, number, [before, after], checker, rightAt)] : [];
    });
}

/** The cells of which the program may have missed one: its answer is right if that one is left out. */
export function missedIn({ tick, id, part }: Mismatch): number[] {
  return tick.near(id, part).filter((other) => tick.allowsWithout(id, part, other));
}

/** Whether counting the cells of some colours twice, or more often, would give the same answer. */
export function mayBeDoubled({ tick, id, part }: Mismatch): boolean {
  const near = tick.near(id, part);
  for (let colours = 1; part === 'colour' && colours < 2 ** COLOUR_COUNT; colours++) {
    const some = near.filter((other) => (colours >> tick.before.cells[other].colour) & 1);
    const allowsWith = (repeats: number): boolean =>
      tick.allows(id, part, near.concat(...Array<number[]>(repeats).fill(some)));
    if ([1, 3, 11].some(allowsWith)) return true;
  }
  return false;
}
