import { liesOn, type Edit, type Fork, type Session } from './session.ts';

/** Whether every undo in turn, and every redo in turn, leaves a history that is in order. */
export function doForksFit(session: Session): boolean {
  const { done = [], undone = [] } = session.forks ?? {};
  return (
    canSwapInTurn(session, done, (fork, log) => fork.edits < log.length) &&
    canSwapInTurn(session, undone, (fork) => fork.other.edits.length > 0)
  );
}

/** `hasGesture` says whether one of a fork's two futures holds the gesture that made it. */
function canSwapInTurn(
  session: Session,
  forks: readonly Fork[],
  hasGesture: (fork: Fork, log: readonly Edit[]) => boolean,
): boolean {
  const log = [...session.log];
  let { lastTick } = session;
  for (const fork of forks.toReversed()) {
    const { tick, other } = fork;
    const isInside = session.firstTick <= tick && tick <= lastTick && liesOn(log, fork);
    const endsInside = (other.edits.at(-1) ?? fork).tick <= other.lastTick;
    if (!isInside || !endsInside || !hasGesture(fork, log)) return false;
    log.length = fork.edits;
    for (const edit of other.edits) log.push(edit);
    ({ lastTick } = other);
  }
  return true;
}
