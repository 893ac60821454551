import type { Session } from '#shared/session/session.ts';

/** Whether every step that `earlier` recorded can be reached on the timeline of `later`. */
export function holdsHistoryOf(later: Session, earlier: Session): boolean {
  const { firstTick, lastTick, start } = earlier;
  // An edit at the last tick has had no effect on any step yet.
  const editsThatTookEffect = ({ log }: Session): string =>
    JSON.stringify(
      log.filter(({ tick }) => tick < lastTick).map(({ tick, command }) => [tick, command]),
    );
  return (
    later.firstTick === firstTick &&
    later.lastTick >= lastTick &&
    later.start.length === start.length &&
    later.start.every((byte, at) => byte === start[at]) &&
    editsThatTookEffect(later) === editsThatTookEffect(earlier)
  );
}
