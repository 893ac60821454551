import { beforeEach, describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { readSession } from '#shared/session/format.ts';
import { STEP_BYTES } from '#shared/steps.ts';
import { countChanges, journalOf, restartJournal } from '#ui/connection/journal.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';

describe('while a large save is being written', () => {
  const setup = { paddingBytes: 4 * STEP_BYTES };
  let rig, journal, saving, replies, savedChanges;

  const noting = (name, call) => call.finally(() => replies.push(name));

  beforeEach(async () => {
    replies = [];
    journal = journalOf({ world: 'tally', setup });
    rig = new Rig([tally], {
      onLogChange: (change) => journal.changes.push(change),
      onSaving: () => (savedChanges = countChanges(journal)),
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
    const bytes = await rig.clock.settle(saving);
    restartJournal(journal, { fileName: 'a.rgby', bytes }, savedChanges);
    const { origin, changes } = journal;

    const replacement = new Rig([tally]);
    await replacement.call('recover', { origin, changes, status: rig.status });
    expect(replacement.frame.readouts.total).toBe(114);
    expect(replacement.steps).toBe(1);
  });
});

describe('changes since an origin', () => {
  const origin = { world: 'tally', setup: {} };
  const edit = (tick, kept, command) => {
    return { type: 'edit', tick, kept, lastTick: tick, command, joined: false };
  };

  test.each([
    ['a command that the world does not know', edit(6, 1, { add: 'much' })],
    ['an edit before the one that it follows', edit(2, 1, { add: 100 })],
    ['a redo of nothing', { type: 'redo', tick: 6, kept: 1, lastTick: 6 }],
  ])('are made as far as %s, with a warning', async (_, damaged) => {
    const rig = new Rig([tally]);
    const changes = [edit(4, 0, { add: 10 }), damaged, edit(9, 2, { add: 1000 })];
    const { value } = await rig.call('open', origin, changes);
    await rig.call('series');
    expect(value.warnings.map(sayMessage)).toEqual([
      expect.stringContaining('last 2 changes were left out'),
    ]);
    expect([rig.status.tick, rig.frame.readouts.total]).toEqual([4, 14]);
  });

  test('are not reported again, though another world is open as they are made', async () => {
    const reported = [];
    const rig = new Rig([tally], { onLogChange: (change) => reported.push(change) });
    await rig.call('open', origin);
    await rig.call('open', origin, [edit(4, 0, { add: 10 })]);
    await rig.call('send', { add: 1 });
    expect(reported).toEqual([edit(4, 1, { add: 1 })]);
  });
});
