import type { Bullet } from './bullet.ts';
import type { Field } from './field.ts';
import type { SideIndex } from './unit.ts';

/** A unit notices a bullet from this many squares away. */
const WARNING_SQUARES = 2;
/** A bullet on the line between two squares counts as in the one it is entering, on either side. */
const NUDGE = 1e-6;

/** The squares that the other side's bullets are in, or about to cross, on one tick. */
export class Threats {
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
