import { beforeEach, describe, expect, test } from 'vitest';
import { readSession } from '#shared/session/format.ts';
import { STEP_BYTES } from '#shared/steps.ts';
import { Journal } from '#ui/connection/journal.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

describe('while a large save is being written', () => {
  const setup = { paddingBytes: 4 * STEP_BYTES };
  let rig, journal, saving, replies;

  const noting = (name, call) => call.finally(() => replies.push(name));

  beforeEach(async () => {
    replies = [];
    journal = new Journal({ world: 'tally', setup });
    rig = new Rig([tally], {
      onLogChange: (change) => journal.note(change),
      onSaving: () => queueMicrotask(() => void journal.restartFrom(saving)),
    });
    await rig.call('create', 'tally', setup);
    await rig.call('seek', 3);
    await rig.call('send', { add: 10 });
    // Every look at the clock takes time, so the save needs many slices.
    rig.clock.nowMs = () => (rig.clock.timeMs += 10);
    saving = noting('save', rig.start('save'));
  });

  test('ticks and edits go on, and the file holds the moment of the call', async () => {
    await rig.call('step');
    await rig.call('send', { add: 100 });
    expect(replies).toEqual([]);

    const file = await rig.clock.settle(saving);
    expect(readSession('a.rgby', file)).toMatchObject({ tick: 3, log: [{ command: { add: 10 } }] });
    await rig.call('load', 'a.rgby', file);
    expect(rig.frame.readouts.total).toBe(13);
  });

  test('a later save and another world wait for it', async () => {
    const second = noting('second save', rig.start('save'));
    await rig.clock.settle(noting('create', rig.start('create', 'tally', {})));
    await second;
    expect(replies).toEqual(['save', 'second save', 'create']);
  });

  test('an edit outlives a worker that dies after the save', async () => {
    await rig.call('step');
    await rig.call('send', { add: 100 });
    expect(replies).toEqual([]);
    await rig.clock.settle(saving);
    expect(journal.origin).toHaveProperty('bytes');

    const replacement = new Rig([tally]);
    const { origin, change } = journal;
    await replacement.call('recover', { origin, change, status: rig.status });
    expect(replacement.frame.readouts.total).toBe(114);
    expect(replacement.steps).toBe(1);
  });
});

test('a save that fails leaves the journal as it was', async () => {
  const origin = { world: 'tally', setup: {} };
  const change = { kept: 0, added: [{ tick: 0, command: { add: 1 }, joined: false }] };
  const journal = new Journal(origin);
  journal.note(change);
  await journal.restartFrom(Promise.reject(new Error('The worker died.')));
  expect([journal.origin, journal.change]).toEqual([origin, change]);
});
