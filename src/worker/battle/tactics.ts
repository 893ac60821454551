import { flanksFrom, shotLengthFrom } from './aim.ts';
import { EMPTY, STRAIGHT_HEADINGS, TOMBSTONE } from './field.ts';
import type { MatchState } from './match-state.ts';
import { Paths, UNREACHED } from './paths.ts';
import { Threats } from './threats.ts';
import type { SideIndex, Unit } from './unit.ts';

/** Costs of a square. Each outweighs all that follow it. */
const THREATENED = 2 * UNREACHED;
const RASH = UNREACHED;
/** Less than a step, so that a unit moves only to get nearer. */
const EFFORT = 0.5;
/** How often a walled-in unit tries any square at all, since it may be stuck with no shot. */
const WANDER_CHANCE = 0.25;

/** Where one side's units want to go. It reads the frozen field and changes nothing on it. */
export class Tactics {
  readonly #match: MatchState;
  readonly #threats: Threats;
  readonly #paths: Paths;
  /** For a unit with no open path: it closes up anyway, to wait for room or shoot over a wall. */
  readonly #beeline: Paths;

  constructor(match: MatchState, side: SideIndex) {
    const enemies = match.units.filter((unit) => unit.side !== side);
    this.#match = match;
    this.#threats = new Threats(match.field, side);
    this.#paths = new Paths(match.field, enemies, 'around');
    this.#beeline = new Paths(match.field, enemies, 'through');
  }

  /** The best square within a stride, which may be its own. Equal ones are equally likely. */
  chooseSquare(unit: Unit): number {
    const { field, bullets, tick, random } = this.#match;
    this.#threats.survey(bullets, tick);
    const isSafe = !this.#threats.threatens(unit.square);
    if (isSafe && shotLengthFrom(field, unit, unit.square) > 0) return unit.square;

    const squares = [unit.square];
    for (let heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
      this.addLandings(unit, heading, squares);
    }
    if (squares.length === 1) return unit.square;
    if (this.#paths.reach(unit.square, tick)) return this.#cheapest(unit, squares, this.#paths);
    if (isSafe && random.chance(WANDER_CHANCE)) return random.pick(squares);
    this.#beeline.reach(unit.square, tick);
    return this.#cheapest(unit, squares, this.#beeline);
  }

  /** Adds the squares that a stride along one heading could end on, nearest first. */
  addLandings(unit: Unit, heading: number, squares: number[]): void {
    const { field, bullets, tick } = this.#match;
    this.#threats.survey(bullets, tick);
    for (let steps = 1; steps <= unit.kind.stride; steps++) {
      const square = unit.square + steps * field.steps[heading];
      const content = field.contents[square];
      if (content === EMPTY) squares.push(square);
      else if (content !== TOMBSTONE) return;
      // A unit can jump a tombstone, but not a bullet.
      if (this.#threats.holdsBullet(square)) return;
    }
  }

  #cheapest(unit: Unit, squares: readonly number[], paths: Paths): number {
    let chosen = unit.square;
    let lowest = Infinity;
    let ties = 0;
    for (const square of squares) {
      const cost = this.#cost(unit, square, paths);
      if (cost > lowest) continue;
      ties = cost === lowest ? ties + 1 : 1;
      lowest = cost;
      if (ties === 1 || this.#match.random.below(ties) === 0) chosen = square;
    }
    return chosen;
  }

  /** Safety comes first, then the longest shot, which leaves time to dodge, then getting nearer. */
  #cost(unit: Unit, square: number, { distances }: Paths): number {
    const shotLength = shotLengthFrom(this.#match.field, unit, square);
    const threat = this.#threats.threatens(square) ? THREATENED : 0;
    const risk = threat + (this.#isRashLeap(unit, square, shotLength) ? RASH : 0);
    if (shotLength > 0) return risk - shotLength;
    if (square === unit.square) return risk + distances[square];
    // The search is only sure to have spread as far as the unit, so all beyond it count the same.
    return risk + Math.min(distances[square], distances[unit.square]) + EFFORT;
  }

  /**
   * A unit that has just moved cannot dodge, so stepping into an enemy's line is a risk. Long
   * strides are for travelling and for flanking, not for taking that risk more often.
   */
  #isRashLeap(unit: Unit, square: number, shotLength: number): boolean {
    const { field } = this.#match;
    if (unit.kind.stride === 1 || field.stepsBetween(unit.square, square) <= 1) return false;
    if (shotLength === 0) return this.#threats.threatens(unit.square);
    return !flanksFrom(field, unit, square);
  }
}
