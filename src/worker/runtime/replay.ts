import { hashBytes } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import {
  compareMoments,
  currentMoment,
  type Checkpoint,
  type Session,
} from '#shared/session/session.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { checkedLog, kindOf, readState } from './open-world.ts';
import { runLog } from './run-log.ts';
import { savedState, type Host, type WorldKind } from './world.ts';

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
  const log = checkedLog(kind, fileName, session.log);
  const current = { ...currentMoment(session), hash: hashBytes(session.current) };
  const checkpoints = [...session.checkpoints, current].sort(compareMoments);
  const lastTick = checkpoints[checkpoints.length - 1].tick;

  const start = readState(kind, fileName, session.start);
  const world = kind.open(start, host, start);
  const now = { tick: session.firstTick, edits: 0 };
  const replayed = checkpoints.map((checkpoint) => {
    for (const { tick } of runLog(world, log, now, checkpoint)) {
      host.progress('Replaying', tick / lastTick);
    }
    const arrived = compareMoments(now, checkpoint) >= 0;
    return { ...checkpoint, replayedHash: arrived ? hashBytes(savedState(kind, world)) : null };
  });
  world.dispose?.();
  return replayed;
}
