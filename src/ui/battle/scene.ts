/** A frame, read as units. */
import { EVENT, UNIT, UNIT_LENGTH, frameRows } from '#shared/battle/frame.ts';
import { unitKinds, type Side, type UnitKind } from '#shared/battle/roster.ts';
import { TICKS_PER_SECOND, type BattleReadouts, type BattleTypes } from '#shared/battle/types.ts';
import { Location, type Coords } from '#shared/geometry/points.ts';
import type { DrawnWorld } from '#shared/protocol.ts';

/** A step takes this long on screen, unless the unit's next one is due sooner. */
const SLIDE_SECONDS = 0.22;

/** A piece of the page that follows the match. */
export interface Part {
  element: HTMLElement;
  update(scene: Scene): void;
}

/** Valid, like the frame under it, until the next frame is read. */
export class Scene {
  readonly tick: number;
  readonly isReplay: boolean;
  readonly readouts: BattleReadouts;
  readonly kinds: readonly UnitKind[];
  readonly bullets: Float32Array;
  /** Ticks since this frame's tick began on screen: up to 1, or more once the match is over. */
  glide = 1;
  readonly #units: Int32Array;

  constructor({ readouts, body }: DrawnWorld<BattleTypes>, tick: number, isReplay: boolean) {
    const { units, bullets } = frameRows(body, readouts);
    this.tick = tick;
    this.isReplay = isReplay;
    this.readouts = readouts;
    this.kinds = unitKinds(readouts.roster);
    this.bullets = bullets;
    this.#units = units;
  }

  read(id: number, column: number): number {
    return this.#units[id * UNIT_LENGTH + column];
  }

  kindOf(id: number): UnitKind {
    return this.kinds[this.read(id, UNIT.kind)];
  }

  sideOf(id: number): Side {
    const isBrother = this.read(id, UNIT.kind) < this.readouts.roster.brothers.units.length;
    return isBrother ? 'brothers' : 'demons';
  }

  isAlive(id: number): boolean {
    return this.read(id, UNIT.health) > 0;
  }

  secondsSince(id: number, event: number): number {
    return (this.tick + this.glide - this.read(id, UNIT.events + event)) / TICKS_PER_SECOND;
  }

  /** The middle of the unit's square. */
  squareOf(id: number): Location {
    return new Location(this.read(id, UNIT.column), this.read(id, UNIT.row)).center();
  }

  /** Where it is drawn: on its way from its last square to this one. */
  positionOf(id: number): Location {
    const waypoint = this.squareOf(id);
    const seconds = this.secondsSince(id, EVENT.moved);
    if (seconds >= SLIDE_SECONDS) return waypoint;
    const from = new Location(this.read(id, UNIT.fromColumn), this.read(id, UNIT.fromRow)).center();
    const squaresPerSecond =
      from.distance(waypoint) * Math.max(1 / SLIDE_SECONDS, this.kindOf(id).moveSpeed);
    return from.moveToward(waypoint, squaresPerSecond * seconds);
  }

  /**
   * The unit drawn nearest to a point, if it is within `reach` squares across and down. Of two in
   * one place, as when a stride passes over a tombstone, it is the living one.
   */
  unitDrawnAt(point: Coords, reach: number): number | undefined {
    let nearest: number | undefined;
    let least = Infinity;
    for (let id = 0; id < this.readouts.unitCount; id++) {
      const position = this.positionOf(id);
      if (Math.abs(position.x - point.x) > reach || Math.abs(position.y - point.y) > reach)
        continue;
      const distance = position.distance(point);
      if (distance < least || (distance === least && this.isAlive(id))) {
        [nearest, least] = [id, distance];
      }
    }
    return nearest;
  }

  /** The first unit that passes `test`, searching forward or back from `id` and wrapping around. */
  nextUnit(id: number, test: (id: number) => boolean, direction: 1 | -1 = 1): number | undefined {
    const count = this.readouts.unitCount;
    for (let steps = 1; steps <= count; steps++) {
      const other = (id + direction * steps + count) % count;
      if (test(other)) return other;
    }
    return undefined;
  }
}
