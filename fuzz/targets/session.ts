import { unknown } from 'valibot';
import { message } from '#messages/message.ts';
import { STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { seal, unseal } from '#shared/session/envelope.ts';
import { readSection, readSession, writeSection, writeSession } from '#shared/session/format.ts';
import type { Session } from '#shared/session/session.ts';
import { complete } from '#shared/steps.ts';
import { encode, mutateBytes, mutateJson } from '../mutate.ts';
import type { Target } from '../target.ts';
import { open, openAndRun } from './host.ts';

const SAMPLE = message('common.verbatim', 'sample');

const STROKE = { from: { x: 1, y: 1 }, to: { x: 9, y: 4 }, reach: 2 };

const GAMES = [
  {
    world: 'cells',
    setup: { from: 'recipe', recipe: { pattern: 'random', seed: 1, cells: 20 } },
    commands: [
      { type: 'remove', id: 3 },
      { type: 'recolour', id: 5, colour: 2 },
      { type: 'resize', id: 6, radius: 0.01, range: 2 },
      { type: 'erase', stroke: STROKE },
      { type: 'brush', stroke: STROKE, pitch: 1, radius: 0.3, range: 2, ink: { seed: 1 } },
      { type: 'setRule', rule: { ...DEFAULT_RULE, ownAtLeast: 2 } },
    ],
  },
  {
    world: 'battle',
    setup: { roster: { ...STANDARD_ROSTER, field: { width: 8, height: 7 } }, seed: 1 },
    commands: [
      { type: 'choose', unit: 1 },
      { type: 'steer', move: 'up', shoot: 'right' },
      { type: 'autopilot', on: true },
    ],
  },
  {
    world: 'snake',
    setup: { width: 12, height: 12, seed: 1 },
    commands: [
      { type: 'turn', direction: 'up' },
      { type: 'autopilot', on: true },
    ],
  },
];

/** A session of any length is valid, so only its first ticks are replayed. */
const REPLAYED_TICKS = 20;

let sessions: Session[] | undefined;

/** A checksum stops nearly all damage at the door, so most inputs are spoilt inside, then sealed. */
export const session: Target = {
  makeInput(random) {
    const original = random.pick((sessions ??= GAMES.map(play)));
    const choice = random.below(8);
    if (choice === 0) return mutateBytes(random, complete(writeSession(original)));
    if (choice < 3)
      return complete(writeSession({ ...original, start: spoilState(random, original.start) }));
    if (choice < 5) {
      return complete(writeSession({ ...original, current: spoilState(random, original.current) }));
    }
    return withSpoiltDescription(random, original);
  },
  read(bytes) {
    openAndRun({ fileName: 'fuzz.rgby', bytes }, (timeline) => {
      const { firstTick } = timeline.history;
      complete(timeline.save());
      timeline.series();
      timeline.history.redo();
      timeline.history.undo();
      for (let tick = 0; tick < REPLAYED_TICKS; tick++) timeline.approach(firstTick + tick);
    });
  },
};

function play({ commands, ...origin }: (typeof GAMES)[number]): Session {
  const timeline = open(origin);
  for (const command of commands) {
    timeline.edit(command);
    timeline.advance(timeline.tick + 1);
    timeline.advance(timeline.tick + 1);
  }
  timeline.approach(timeline.history.undo() ?? 0);
  return readSession('sample', complete(timeline.save()));
}

/** A state starts with JSON, which is best spoilt as JSON; columns follow at a multiple of 8. */
function spoilState(random: Random, state: Uint8Array): Uint8Array {
  if (random.chance(0.1)) return mutateBytes(random, state);
  const json = new ByteReader(state, SAMPLE).json(unknown());
  const head = paddedJson(json);
  const columns = state.subarray(head.length);
  if (random.chance(0.5) && columns.length > 0) {
    return Buffer.concat([state.subarray(0, head.length), mutateBytes(random, columns)]);
  }
  return Buffer.concat([paddedJson(mutateJson(random, json), head.length), columns]);
}

/**
 * JSON as a `ByteWriter` stores it, with spaces to keep what follows aligned as after `like` bytes.
 */
function paddedJson(value: unknown, like?: number): Uint8Array {
  for (let text = JSON.stringify(value); ; text += ' ') {
    const bytes = new ByteWriter().column(encode(text)).finish();
    if (like === undefined || (bytes.length - like) % 8 === 0) return bytes;
  }
}

function withSpoiltDescription(random: Random, original: Session): Uint8Array {
  const section = readSection(unseal('sample', complete(writeSession(original))));
  const description = mutateJson(random, new ByteReader(section, SAMPLE).json(unknown()));
  const file = complete(
    seal((writer) => {
      writeSection(writer, new ByteWriter().json(description).finish(), Infinity);
      writeSection(writer, original.start, Infinity);
      writeSection(writer.u8(1), original.current, Infinity);
    }),
  );
  if (random.chance(0.8)) return file;
  const body = mutateBytes(random, file.subarray(complete(seal(() => undefined)).length));
  return complete(seal((writer) => body.forEach((byte) => writer.u8(byte))));
}
