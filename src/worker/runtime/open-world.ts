/** The two ways to open a world: from a world's setup, and from a saved session. */
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { LogChange, Origin, WorldTypes } from '#shared/protocol.ts';
import { quote } from '#shared/quote.ts';
import { readSession } from '#shared/session/format.ts';
import { mapForks, sessionWithoutPast, type Edit, type Session } from '#shared/session/session.ts';
import type { OpenedWorld, Timeline } from './timeline.ts';
import { checkCommand, type Host, type WorldKind } from './world.ts';

type Kind = WorldKind<WorldTypes>;

export function openWorld(kinds: readonly Kind[], origin: Origin, host: Host): OpenedWorld {
  if ('bytes' in origin) return loadWorld(kinds, origin.fileName, origin.bytes, host);
  const kind = kinds.find(({ name }) => name === origin.world);
  if (!kind) throw new InputError(message('world.unknown', quote(origin.world)));
  const world = kind.create(origin.setup, host);
  return { kind, world, session: sessionWithoutPast(kind, world.snapshot(), 0) };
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

function loadWorld(
  kinds: readonly Kind[],
  name: string,
  file: Uint8Array,
  host: Host,
): OpenedWorld {
  const session = readSession(name, file);
  const { rulesVersion, tick } = session;
  const kind = kindOf(kinds, name, session);
  if (rulesVersion !== kind.rulesVersion) {
    const saved = readState(kind, name, session.current);
    const world = kind.open(saved, host, saved);
    host.warn(message('session.otherRules', name, rulesVersion, kind.rulesVersion, tick));
    return { kind, world, session: sessionWithoutPast(kind, world.snapshot(), tick) };
  }

  const log = checkedLog(kind, name, session.log);
  const forks = mapForks(session.forks, (fork) => {
    const edits = checkedLog(kind, name, fork.other.edits);
    return { ...fork, other: { ...fork.other, edits } };
  });
  const start = readState(kind, name, session.start);
  const saved = session.current === session.start ? start : readState(kind, name, session.current);
  const world = kind.open(saved, host, start);
  return { kind, world, session: { ...session, start, current: world.snapshot(), log, forks } };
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
    if (!(error instanceof InputError)) throw error;
    throw new InputError(message('common.in', fileName, error.reason));
  }
}
