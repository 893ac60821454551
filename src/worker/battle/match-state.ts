import type { Roster } from '#shared/battle/roster.ts';
import type { Random } from '#shared/random.ts';
import type { Bullet } from './bullet.ts';
import type { Field } from './field.ts';
import type { Player } from './player.ts';
import type { Unit } from './unit.ts';

/** What the steps of a tick see of a `Match`, which runs them. */
export interface MatchState {
  readonly roster: Roster;
  readonly random: Random;
  readonly field: Field;
  /** In order of id, the brothers' side first. The dead stay, as tombstones. */
  readonly units: readonly Unit[];
  readonly living: readonly Unit[];
  readonly bullets: Bullet[];
  readonly player: Player;
  readonly tick: number;
}
