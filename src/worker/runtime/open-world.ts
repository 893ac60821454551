/** The two ways to get a timeline: from a world's setup, and from a saved session. */
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { LogChange, Origin, WorldTypes } from '#shared/protocol.ts';
import { quote } from '#shared/quote.ts';
import { readSession } from '#shared/session/format.ts';
import { mapForks, sessionWithoutPast, type Edit, type Session } from '#shared/session/session.ts';
import { Timeline, type TimelineOptions } from './timeline.ts';
import { checkCommand, type Host, type WorldKind } from './world.ts';

type Kind = WorldKind<WorldTypes>;

export function openTimeline(
  kinds: readonly Kind[],
  origin: Origin,
  host: Host,
  options: TimelineOptions,
): Timeline {
  if ('bytes' in origin) {
    const session = readSession(origin.fileName, origin.bytes);
    return loadTimeline(kinds, origin.fileName, session, host, options);
  }
  const kind = kinds.find(({ name }) => name === origin.world);
  if (!kind) throw new InputError(message('world.unknown', quote(origin.world)));
  const world = kind.create(origin.setup, host);
  return new Timeline(kind, world, sessionWithoutPast(kind, world.snapshot(), 0), options);
}

/**
 * Makes the changes to a timeline's log that followed its origin, as far as they fit. Returns the
 * tick of the last, or null if there was none. The world itself is still to be sent there.
 */
export function repeatChanges(
  { kind, history }: Timeline,
  changes: readonly LogChange[],
  host: Host,
): number | null {
  let tick: number | null = null;
  for (const [at, change] of changes.entries()) {
    const isSound = change.type !== 'edit' || checkCommand(kind, change.command).ok;
    if (!isSound || !history.repeat(change)) {
      host.warn(message('history.damaged', changes.length - at));
      break;
    }
    ({ tick } = change);
  }
  return tick;
}

function loadTimeline(
  kinds: readonly Kind[],
  fileName: string,
  session: Session,
  host: Host,
  options: TimelineOptions,
): Timeline {
  const kind = kindOf(kinds, fileName, session);
  if (session.rulesVersion !== kind.rulesVersion) {
    const saved = readState(kind, fileName, session.current);
    const world = kind.open(saved, host, saved);
    host.warn(
      message(
        'session.otherRules',
        fileName,
        session.rulesVersion,
        kind.rulesVersion,
        session.tick,
      ),
    );
    return new Timeline(
      kind,
      world,
      sessionWithoutPast(kind, world.snapshot(), session.tick),
      options,
    );
  }

  const log = checkedLog(kind, fileName, session.log);
  const forks = mapForks(session.forks, (fork) => {
    const edits = checkedLog(kind, fileName, fork.other.edits);
    return { ...fork, other: { ...fork.other, edits } };
  });
  const start = readState(kind, fileName, session.start);
  const hasMoved = session.current !== session.start;
  const world = kind.open(
    hasMoved ? readState(kind, fileName, session.current) : start,
    host,
    start,
  );
  const current = world.snapshot();
  return new Timeline(kind, world, { ...session, start, current, log, forks }, options);
}

export function kindOf(kinds: readonly Kind[], fileName: string, session: Session): Kind {
  const kind = kinds.find(({ name }) => name === session.world);
  if (kind) return kind;
  throw new InputError(message('session.unknownWorld', fileName, quote(session.world)));
}

export function checkedLog(kind: Kind, fileName: string, log: readonly Edit[]): Edit[] {
  return log.map((edit, at) => {
    const command = checkCommand(kind, edit.command);
    if (command.ok) return { ...edit, command: command.value };
    throw new InputError(message('session.damagedEdit', fileName, at + 1, command.reason));
  });
}

/** Reads a saved state into a snapshot, naming the file in any refusal. */
export function readState(kind: Kind, fileName: string, state: Uint8Array): unknown {
  try {
    return kind.readState(state);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(message('common.in', fileName, error.reason))
      : error;
  }
}
