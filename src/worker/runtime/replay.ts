import { hashBytes } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import {
  compareMoments,
  currentMoment,
  type Checkpoint,
  type Edit,
  type Moment,
  type Session,
} from '#shared/session/session.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { checkedLog, kindOf, readState } from './open-world.ts';
import { savedState, skippableTicks, type Host, type World, type WorldKind } from './world.ts';

export interface ReplayedCheckpoint extends Checkpoint {
  /** Null if the replay never got there, because its game ended earlier. */
  replayedHash: number | null;
}

/**
 * Runs a session again from its start, with no keyframes, and hashes the state wherever the session
 * did. The saved current state is one of those places.
 */
export function replaySession(
  kinds: readonly WorldKind<WorldTypes>[],
  fileName: string,
  session: Session,
  host: Host,
): ReplayedCheckpoint[] {
  const kind = kindOf(kinds, fileName, session);
  if (kind.rulesVersion !== session.rulesVersion) {
    throw new InputError(
      `${fileName} was saved under other rules (version ${session.rulesVersion}, now ` +
        `${kind.rulesVersion}), so it cannot be replayed. The page still opens it at its saved tick.`,
    );
  }
  const log = checkedLog(kind, fileName, session);
  const current = { ...currentMoment(session), hash: hashBytes(session.current) };
  const checkpoints = [...session.checkpoints, current].sort(compareMoments);
  const lastTick = checkpoints[checkpoints.length - 1].tick;

  const start = readState(kind, fileName, session.start);
  const world = kind.open(start, host, start);
  const now = { tick: session.firstTick, edits: 0 };
  const report = (): void => host.progress('Replaying', now.tick / lastTick);
  const replayed = checkpoints.map((checkpoint) => {
    const arrived = runUntil(world, log, now, checkpoint, report);
    return { ...checkpoint, replayedHash: arrived ? hashBytes(savedState(kind, world)) : null };
  });
  world.dispose?.();
  return replayed;
}

/** Moves `now` along with the world. */
function runUntil(
  world: World<WorldTypes>,
  log: readonly Edit[],
  now: Moment,
  end: Moment,
  onTick: () => void,
): boolean {
  while (compareMoments(now, end) < 0) {
    const nextEditTick = now.edits < end.edits ? log[now.edits].tick : Infinity;
    const status = world.status();
    if (nextEditTick === now.tick) {
      world.apply(log[now.edits++].command, 'replay');
    } else if (status.activity === 'over') {
      return false;
    } else {
      now.tick += skippableTicks(status, Math.min(nextEditTick, end.tick) - 1 - now.tick) + 1;
      world.step();
      onTick();
    }
  }
  return true;
}
