/** The `.rgby` file, which is the same for every world. `docs/reference.md` describes it. */
import { Inflate, deflateSync } from 'fflate';
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { ByteWriter, type ByteReader } from '#shared/bytes.ts';
import type { Steps } from '#shared/steps.ts';
import { formatVersionOf, readerOf, seal, unseal } from './envelope.ts';
import { compareMoments, liesOn, mapForks, type Edit, type Fork, type Session } from './session.ts';

/** Large states are mostly coordinates, which deflate slowly and hardly shrink. */
const DEFLATE_STATES_UP_TO = 2 ** 18;

const MAX_CHART_ROWS = 4096;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** Ticks in a log are counted from the edit before, so that they are small and repeat. */
export const Log = v.array(v.strictTuple([Count, v.boolean(), v.unknown()]));
const Forks = v.array(v.strictTuple([Count, Count, Count, Log]));

const Description = v.object({
  world: v.pipe(v.string(), v.maxLength(64)),
  rulesVersion: Count,
  firstTick: Count,
  tick: Count,
  lastTick: Count,
  isVerified: v.optional(v.boolean()),
  log: Log,
  forks: v.optional(v.object({ done: Forks, undone: Forks })),
  checkpoints: v.array(v.object({ tick: Count, edits: Count, hash: Count })),
  measurements: v.pipe(v.array(v.tupleWithRest([Count], v.number())), v.maxLength(MAX_CHART_ROWS)),
});

/** The session's states must not change until the last step. */
export function writeSession(session: Session<SectionContent>): Steps<Uint8Array<ArrayBuffer>> {
  const { world, rulesVersion, firstTick, tick, lastTick, isVerified, log, checkpoints } = session;
  const description = new ByteWriter().json({
    world,
    rulesVersion,
    firstTick,
    tick,
    lastTick,
    isVerified,
    log: packLog(log, firstTick),
    forks: mapForks(session.forks, (fork) => {
      const { other } = fork;
      return [fork.tick, fork.edits, other.lastTick, packLog(other.edits, fork.tick)];
    }),
    checkpoints,
    measurements: session.measurements.map((row) => [row.tick, ...row.values]),
  });
  return seal((writer) => {
    writeSection(writer, description, MAX_DEFLATED_BYTES);
    writeSection(writer, session.start, DEFLATE_STATES_UP_TO);
    const hasMoved = session.current !== session.start;
    writer.u8(Number(hasMoved));
    if (hasMoved) writeSection(writer, session.current, DEFLATE_STATES_UP_TO);
  }, session.formatVersion);
}

/** Checks all but the states and the commands, which only their world can judge. */
export function readSession(fileName: string, file: Uint8Array): Session {
  const reader = unseal(fileName, file);
  const description = readerOf(fileName, readSection(reader)).json(Description);
  const start = readSection(reader);
  const current = reader.u8() === 0 ? start : readSection(reader);
  reader.finish();

  const session: Session = {
    ...description,
    formatVersion: formatVersionOf(file),
    start,
    current,
    log: unpackLog(description.log, description.firstTick),
    forks: mapForks(description.forks, ([tick, edits, lastTick, log]) => {
      return { tick, edits, other: { edits: unpackLog(log, tick), lastTick } };
    }),
    measurements: description.measurements.map(([tick, ...values]) => ({ tick, values })),
  };
  checkOrder(session, reader);
  return session;
}

export function packLog(log: readonly Edit[], fromTick: number): v.InferOutput<typeof Log> {
  return log.map(({ tick, joined, command }, at) => {
    return [tick - (at === 0 ? fromTick : log[at - 1].tick), joined, command];
  });
}

export function unpackLog(packed: v.InferOutput<typeof Log>, fromTick: number): Edit[] {
  let tick = fromTick;
  return packed.map(([ticksSince, joined, command]) => {
    tick += ticksSince;
    return { tick, command, joined };
  });
}

function checkOrder(session: Session, reader: ByteReader): void {
  const { firstTick, lastTick, log, checkpoints, measurements } = session;
  const isInside = ({ tick }: { tick: number }): boolean => firstTick <= tick && tick <= lastTick;

  reader.check(isInside(session), message('damage.strayTick'));
  reader.check(log.every(isInside), message('damage.strayEdit'));
  reader.check(doForksFit(session), message('damage.strayFork'));
  checkpoints.forEach((checkpoint, at) => {
    const isInOrder = at === 0 || compareMoments(checkpoints[at - 1], checkpoint) < 0;
    const fits = isInOrder && isInside(checkpoint) && liesOn(log, checkpoint);
    reader.check(fits, message('damage.strayHash', at + 1));
  });
  measurements.forEach((row, at) => {
    const isInOrder = at === 0 || measurements[at - 1].tick < row.tick;
    const fits = isInOrder && isInside(row) && row.values.length === measurements[0].values.length;
    reader.check(fits, message('damage.strayChartRow', at + 1));
  });
}

// A section of a session file is its unpacked length, then its bytes, deflated if that is shorter.

/** No deflated section unpacks to more than this, so a small file cannot take much memory. */
export const MAX_DEFLATED_BYTES = 2 ** 22;

/** A piece this long inflates to a megabyte at most. */
const PIECE_BYTES = 1024;

/** Bytes, or a writer that holds them and has not yet copied them. */
export type SectionContent = Uint8Array | ByteWriter;

export function writeSection(
  writer: ByteWriter,
  content: SectionContent,
  deflateUpTo: number,
): void {
  writer.u32(content.byteLength).column(content.byteLength > deflateUpTo ? content : pack(content));
}

function pack(content: SectionContent): Uint8Array {
  const bytes = content instanceof Uint8Array ? content : content.finish();
  const deflated = deflateSync(bytes);
  return deflated.length < bytes.length ? deflated : bytes;
}

export function readSection(reader: ByteReader): Uint8Array {
  const length = reader.u32();
  const packed = reader.column(Uint8Array, length);
  if (packed.length === length) return packed;

  reader.check(length <= MAX_DEFLATED_BYTES, message('damage.sectionTooLarge', length));
  const bytes = inflateExactly(packed, length);
  if (!bytes) throw reader.damaged(message('damage.sectionSize'));
  return bytes;
}

/** Null unless it unpacks to exactly `length` bytes. It never takes more memory than that. */
export function inflateExactly(packed: Uint8Array, length: number): Uint8Array<ArrayBuffer> | null {
  const bytes = new Uint8Array(length);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    // This throws once the output is full, which ends a stream that would go on and on.
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let offset = 0; offset < packed.length; offset += PIECE_BYTES) {
      const end = offset + PIECE_BYTES;
      inflater.push(packed.subarray(offset, end), end >= packed.length);
    }
  } catch {
    return null;
  }
  return filled === length ? bytes : null;
}

/** Whether undoing every gesture, and redoing every one, would leave a valid history at each step. */
function doForksFit(session: Session): boolean {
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
