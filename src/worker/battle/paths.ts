import { EDGE, EMPTY, STRAIGHT_HEADINGS, type Field } from './field.ts';
import type { Unit } from './unit.ts';

export const UNREACHED = 2 ** 20;

/**
 * Steps from each square to the nearest enemy, by one breadth-first search that starts from all
 * the enemies at once. A whole side shares it for a tick, so 10,000 units cost no more than the
 * field is large, and it spreads only as far as the units that ask.
 */
export class Paths {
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
