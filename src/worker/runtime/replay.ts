import { message } from '#messages/message.ts';
import { hashBytes } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import type { WorldTypes } from '#shared/protocol.ts';
import {
  compareMoments,
  currentMoment,
  type Checkpoint,
  type Measurement,
  type Moment,
  type Session,
} from '#shared/session/session.ts';
import { checkedLog, kindOf, readState } from './open-world.ts';
import { runLog, savedState, type Host, type WorldKind } from './world.ts';

export interface ReplayedCheckpoint extends Checkpoint {
  /** Null if the replay never got there, because its game ended earlier. */
  replayedHash: number | null;
  /** The first tick since the checkpoint before whose row of the chart differs, if there is one. */
  oddRowTick: number | undefined;
}

/**
 * Runs a session again from its start, with no keyframes, and hashes the state wherever the session
 * did. The saved current state is one of those places. The chart's rows lie closer together than
 * the hashes, so they are compared too.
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
      message('session.cannotReplay', fileName, session.rulesVersion, kind.rulesVersion),
    );
  }
  const log = checkedLog(kind, fileName, session.log);
  const current = { ...currentMoment(session), hash: hashBytes(session.current) };
  const checkpoints = [...session.checkpoints, current].sort(compareMoments);
  const lastTick = checkpoints[checkpoints.length - 1].tick;

  const start = readState(kind, fileName, session.start);
  const world = kind.open(start, host, start);
  const now = { tick: session.firstTick, edits: 0 };
  const runTo = (end: Moment): boolean => {
    for (const { tick } of runLog(world, log, now, end))
      host.progress(message('history.replaying'), tick / lastTick);
    return compareMoments(now, end) >= 0;
  };
  const differs = ({ tick, values }: Measurement): boolean =>
    runTo(currentMoment({ tick, log })) && String(world.measure?.()) !== String(values);
  const hashNow = (): number => hashBytes(savedState(kind, world, session.formatVersion));

  const replayed = checkpoints.map((checkpoint) => {
    const rows = session.measurements.filter(
      ({ tick }) => now.tick <= tick && tick < checkpoint.tick,
    );
    const oddRowTick = rows.find(differs)?.tick;
    const replayedHash = runTo(checkpoint) ? hashNow() : null;
    return { ...checkpoint, replayedHash, oddRowTick };
  });
  world.dispose?.();
  return replayed;
}

/** The last tick at which a replay is known to match its session, and the first at which it does not. */
export function whereTheyPart(
  { firstTick }: Session,
  checkpoints: readonly ReplayedCheckpoint[],
): Record<'partsAfter' | 'partsBy', number> | undefined {
  const at = checkpoints.findIndex(({ hash, replayedHash }) => hash !== replayedHash);
  if (at < 0) return undefined;
  const { tick, oddRowTick } = checkpoints[at];
  return { partsAfter: at > 0 ? checkpoints[at - 1].tick : firstTick, partsBy: oddRowTick ?? tick };
}
