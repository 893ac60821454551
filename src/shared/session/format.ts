/** The `.rgby` file, which is the same for every world. `docs/sessions.md` describes it. */
import * as v from 'valibot';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import type { Steps } from '#shared/steps.ts';
import { seal, unseal } from './envelope.ts';
import { MAX_DEFLATED_BYTES, readSection, writeSection, type SectionContent } from './packing.ts';
import { compareMoments, liesOn, type Session } from './session.ts';

/** Large states are mostly coordinates, which deflate slowly and hardly shrink. */
const DEFLATE_STATES_UP_TO = 2 ** 18;

const MAX_CHART_ROWS = 4096;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** Ticks in the log are counted from the edit before, so that they are small and repeat. */
const Description = v.object({
  world: v.pipe(v.string(), v.maxLength(64)),
  rulesVersion: Count,
  firstTick: Count,
  tick: Count,
  lastTick: Count,
  log: v.array(v.strictTuple([Count, v.boolean(), v.unknown()])),
  checkpoints: v.array(v.object({ tick: Count, edits: Count, hash: Count })),
  measurements: v.pipe(v.array(v.tupleWithRest([Count], v.number())), v.maxLength(MAX_CHART_ROWS)),
});

/** The session's states must not change until the last step. */
export function writeSession(session: Session<SectionContent>): Steps<Uint8Array<ArrayBuffer>> {
  const { world, rulesVersion, firstTick, tick, lastTick, log, checkpoints } = session;
  const description = new ByteWriter().json({
    world,
    rulesVersion,
    firstTick,
    tick,
    lastTick,
    log: log.map((edit, at) => {
      const ticksSince = edit.tick - (at === 0 ? firstTick : log[at - 1].tick);
      return [ticksSince, edit.joined, edit.command];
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
  });
}

/** Checks all but the states and the commands, which only their world can judge. */
export function readSession(fileName: string, file: Uint8Array): Session {
  const reader = unseal(fileName, file);
  const description = new ByteReader(readSection(reader), fileName).json(Description);
  const start = readSection(reader);
  const current = reader.u8() === 0 ? start : readSection(reader);
  reader.finish();

  let editTick = description.firstTick;
  const session: Session = {
    ...description,
    start,
    current,
    log: description.log.map(([ticksSince, joined, command]) => {
      editTick += ticksSince;
      return { tick: editTick, command, joined };
    }),
    measurements: description.measurements.map(([tick, ...values]) => ({ tick, values })),
  };
  checkOrder(session, reader);
  return session;
}

function checkOrder(session: Session, reader: ByteReader): void {
  const { firstTick, lastTick, log, checkpoints, measurements } = session;
  const isInside = ({ tick }: { tick: number }): boolean => firstTick <= tick && tick <= lastTick;

  reader.check(isInside(session), 'its current tick lies outside its history');
  reader.check(log.every(isInside), 'an edit lies outside its history');
  checkpoints.forEach((checkpoint, at) => {
    const isInOrder = at === 0 || compareMoments(checkpoints[at - 1], checkpoint) < 0;
    const fits = isInOrder && isInside(checkpoint) && liesOn(log, checkpoint);
    reader.check(fits, `hash ${at + 1} does not belong to its history`);
  });
  measurements.forEach((row, at) => {
    const isInOrder = at === 0 || measurements[at - 1].tick < row.tick;
    const fits = isInOrder && isInside(row) && row.values.length === measurements[0].values.length;
    reader.check(fits, `row ${at + 1} of its chart does not belong to its history`);
  });
}
