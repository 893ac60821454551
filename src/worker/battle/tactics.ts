/** How a unit chooses where to move: away from bullets, into line with an enemy, or toward one. */
import {
  EDGE,
  EMPTY,
  STRAIGHT_HEADINGS,
  TOMBSTONE,
  type Bullet,
  type Field,
  type MatchState,
  type SideIndex,
  type Unit,
} from './match-state.ts';
import { flanksFrom, shotLengthFrom } from './shooting.ts';

/** The distance of a square that no path leads to. */
const UNREACHED = 2 ** 20;

/** Costs of a square. Each outweighs all that follow it. */
const THREATENED = 2 * UNREACHED;
const RASH = UNREACHED;
/** Less than a step, so that a unit moves only to get nearer. */
const EFFORT = 0.5;
/** How often a walled-in unit tries any square at all, since it may be stuck with no shot. */
const WANDER_CHANCE = 0.25;

/** Where one side's units want to go. It reads the field and changes nothing on it. */
export class Tactics {
  readonly #match: MatchState;
  readonly #threats: Threats;
  readonly #paths: Paths;
  /** A unit with no open path still goes nearer, to wait for room or to shoot over a wall. */
  readonly #pathsThroughWalls: Paths;

  constructor(match: MatchState, side: SideIndex) {
    const enemies = match.units.filter((unit) => unit.side !== side);
    this.#match = match;
    this.#threats = new Threats(match.field, side);
    this.#paths = new Paths(match.field, enemies, 'around');
    this.#pathsThroughWalls = new Paths(match.field, enemies, 'through');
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
    this.#pathsThroughWalls.reach(unit.square, tick);
    return this.#cheapest(unit, squares, this.#pathsThroughWalls);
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
    // The search may have stopped at the unit's own distance, so further squares count as that far.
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

/** A unit notices a bullet from this many squares away. */
const WARNING_SQUARES = 2;
/** A bullet on the line between two squares counts as in the one it is entering, on either side. */
const NUDGE = 1e-6;

/** The squares that the other side's bullets are in, or about to cross, on one tick. */
class Threats {
  readonly #field: Field;
  readonly #side: SideIndex;
  // Marks are tick numbers, so old ones need no clearing.
  readonly #threatenedOn: Int32Array;
  readonly #heldOn: Int32Array;
  #tick = -1;

  constructor(field: Field, side: SideIndex) {
    this.#field = field;
    this.#side = side;
    this.#threatenedOn = new Int32Array(field.contents.length);
    this.#heldOn = new Int32Array(field.contents.length);
  }

  survey(bullets: readonly Bullet[], tick: number): void {
    if (tick === this.#tick) return;
    this.#tick = tick;
    for (const { shooter, location, step } of bullets) {
      if (shooter.side === this.#side) continue;
      const speed = step.length();
      for (let ahead = 0; ahead <= WARNING_SQUARES; ahead++) {
        const ticks = (ahead + NUDGE) / speed;
        const square = this.#field.squareAt(
          location.x + step.x * ticks,
          location.y + step.y * ticks,
        );
        this.#threatenedOn[square] = tick;
        if (ahead === 0) this.#heldOn[square] = tick;
      }
    }
  }

  threatens(square: number): boolean {
    return this.#threatenedOn[square] === this.#tick;
  }

  holdsBullet(square: number): boolean {
    return this.#heldOn[square] === this.#tick;
  }
}

/**
 * Steps from each square to the nearest enemy, by one breadth-first search that starts from all
 * the enemies at once. A whole side shares it for a tick, so 10,000 units cost no more than the
 * field is large, and it spreads only as far as the units that ask.
 */
class Paths {
  readonly distances: Int32Array;
  readonly #field: Field;
  readonly #enemies: readonly Unit[];
  readonly #ignoresObstacles: boolean;
  readonly #queue: Int32Array;
  #head = 0;
  #tail = 0;
  #tick = -1;

  constructor(field: Field, enemies: readonly Unit[], obstacles: 'around' | 'through') {
    this.#field = field;
    this.#enemies = enemies;
    this.#ignoresObstacles = obstacles === 'through';
    this.distances = new Int32Array(field.contents.length);
    this.#queue = new Int32Array(field.contents.length);
  }

  /** Whether `square` has a path. Afterwards every nearer square has its distance. */
  reach(square: number, tick: number): boolean {
    if (tick !== this.#tick) this.#restart(tick);
    const { contents, steps } = this.#field;
    const { distances } = this;
    const queue = this.#queue;
    let head = this.#head;
    let tail = this.#tail;
    while (head < tail && distances[square] === UNREACHED) {
      const from = queue[head++];
      for (let heading = 0; heading < STRAIGHT_HEADINGS; heading++) {
        const next = from + steps[heading];
        if (distances[next] !== UNREACHED) continue;
        // An ally's square gets a distance, for the ally's sake, but no path leads on through it.
        distances[next] = distances[from] + 1;
        const content = contents[next];
        if (content === EMPTY || (this.#ignoresObstacles && content !== EDGE)) queue[tail++] = next;
      }
    }
    this.#head = head;
    this.#tail = tail;
    return distances[square] !== UNREACHED;
  }

  #restart(tick: number): void {
    this.#tick = tick;
    this.#head = 0;
    this.#tail = 0;
    this.distances.fill(UNREACHED);
    for (const enemy of this.#enemies) {
      if (!enemy.isAlive) continue;
      this.distances[enemy.square] = 0;
      this.#queue[this.#tail++] = enemy.square;
    }
  }
}
