import { describe, expect, test, vi } from 'vitest';
import { journalOf } from '#ui/connection/journal.ts';
import { hold, openingRig } from './testing/opening-rig.ts';

const requestFor = (world, setup = {}) => ({
  journal: journalOf({ world, setup }),
  lock: { id: world, release: vi.fn() },
  work: { title: world, edited: false, fromFile: false },
});

/** World `a` is open, and has been edited to a total of 5. */
async function withEditedWorld() {
  const rig = openingRig();
  await rig.opener.open(requestFor('a'));
  await rig.opener.simulation('a').send({ add: 5 });
  rig.opener.current.work.edited = true;
  return { ...rig, before: rig.opener.current };
}

async function expectUntouched({ opener, before, total, onOpened }) {
  expect([opener.current, await total()]).toEqual([before, 5]);
  expect(await opener.simulation('a').send({ add: 1 })).toMatchObject({ ok: true });
  expect(before.mounted.dispose).not.toHaveBeenCalled();
  expect(before.lock.release).not.toHaveBeenCalled();
  expect(onOpened).toHaveBeenCalledTimes(1);
}

test('the open world stays through every step, and takes no edit that its last save would miss', async () => {
  const { opener, connection, worlds, autosave, before, total } = await withEditedWorld();
  const holds = [
    autosave.saveLast,
    connection.prepare,
    worlds[1].load,
    autosave.begin,
    connection.activate,
  ].map(hold);
  const opening = opener.open(requestFor('b'));

  const seen = [];
  for (const { reached, resume } of holds) {
    await reached;
    await opener.simulation('a').send({ add: 1 });
    seen.push([opener.current === before, await total()]);
    resume();
  }
  expect(seen).toEqual(holds.map(() => [true, 5]));
  expect(await opening).toBe(true);
  expect([opener.current.work.world, await total()]).toEqual(['b', 0]);
});

test('an edit that is on its way as an opening begins is applied before the last save', async () => {
  const { opener, autosave } = await withEditedWorld();
  const order = [];
  autosave.saveLast.mockImplementation(async () => order.push('saved') > 0);
  const view = opener.simulation('a');
  for (const add of [1, 2]) void view.send({ add }).then(({ ok }) => order.push(ok));
  await opener.open(requestFor('b'));
  expect(order).toEqual([true, true, 'saved']);
});

test.each([
  ['its successor', {}, 'b'],
  ['the open world, if the successor is refused', { rate: NaN }, 'a'],
])('a call made during an opening waits, and then reaches %s', async (_, setup, world) => {
  const { opener } = await withEditedWorld();
  const reached = [];
  const call = () => reached.push(opener.current.work.world);
  opener.whenIdle(call);
  const opening = opener.open(requestFor('b', setup));
  opener.whenIdle(call);
  expect(reached).toEqual(['a']);
  await Promise.allSettled([opening]);
  expect(reached).toEqual(['a', world]);
});

test('a view of another kind takes the place of the old one, whose calls then go nowhere', async () => {
  const { opener, before, total, onOpened } = await withEditedWorld();
  const oldView = opener.simulation('a');
  await opener.open(requestFor('b'));
  expect(before.mounted.dispose).toHaveBeenCalledOnce();
  expect(before.lock.release).toHaveBeenCalledOnce();
  expect(onOpened.mock.lastCall[0].replaced).toEqual({ open: before, isSaved: true });
  expect(await oldView.send({ add: 1 })).toMatchObject({ ok: false });
  expect(await total()).toBe(0);
});

test('a view goes on to the next world of its kind', async () => {
  const { opener, before, total } = await withEditedWorld();
  const view = opener.simulation('a');
  await opener.open(requestFor('a'));
  expect(opener.current.mounted).toBe(before.mounted);
  expect(before.mounted.dispose).not.toHaveBeenCalled();
  await view.send({ add: 2 });
  expect(await total()).toBe(2);
});

test('the autosave of a replaced world can never hold its successor', async () => {
  const { opener, autosave } = await withEditedWorld();
  const [{ save: saveOld }] = autosave.follow.mock.lastCall;
  await opener.open(requestFor('a'));
  await expect(saveOld()).rejects.toThrow('Another world');
  expect(await autosave.follow.mock.lastCall[0].save()).toBeInstanceOf(Uint8Array);
});

describe('the open world is untouched', () => {
  test('when its successor is refused', async () => {
    const rig = await withEditedWorld();
    await expect(rig.opener.open(requestFor('b', { rate: NaN }))).rejects.toThrow('not a number');
    await expectUntouched(rig);
  });

  test('when a session turns out to need a view that cannot be fetched', async () => {
    const other = openingRig();
    await other.opener.open(requestFor('b'));
    const journal = journalOf({
      fileName: 'b.rgby',
      bytes: await other.opener.simulation().save(),
    });

    const rig = await withEditedWorld();
    rig.worlds[1].load.mockRejectedValue(new Error('No network.'));
    await expect(rig.opener.open({ ...requestFor('b'), journal })).rejects.toThrow('No network');
    expect(rig.connection.discardPrepared).toHaveBeenCalledOnce();
    await expectUntouched(rig);
  });

  test('when the view throws as it is mounted', async () => {
    const rig = await withEditedWorld();
    rig.mount.mockImplementationOnce(() => {
      throw new Error('No canvas.');
    });
    await expect(rig.opener.open(requestFor('b'))).rejects.toThrow('No canvas');
    await expectUntouched(rig);
  });

  test('when its edits cannot be saved, and the user would rather keep them', async () => {
    const rig = await withEditedWorld();
    rig.autosave.saveLast.mockResolvedValue(false);
    expect(await rig.opener.open(requestFor('b'))).toBe(false);
    expect(rig.confirm).toHaveBeenCalledWith(expect.stringContaining('“a” could not be saved'));
    expect(rig.connection.prepare).toHaveBeenCalledOnce();
    await expectUntouched(rig);
  });

  test('when the worker has lost the successor, as a restarted one has', async () => {
    const rig = await withEditedWorld();
    const { reached, resume } = hold(rig.connection.activate);
    void reached.then(rig.connection.discardPrepared).then(resume);
    const request = requestFor('b');
    await expect(rig.opener.open(request)).rejects.toThrow('Open it again');
    expect(rig.mount.mock.results[1].value.dispose).toHaveBeenCalledOnce();
    expect(request.lock.release).toHaveBeenCalledOnce();
    await expectUntouched(rig);
  });
});

test('edits that the user agrees to lose are not said to be saved', async () => {
  const { opener, autosave, confirm, onOpened } = await withEditedWorld();
  autosave.saveLast.mockResolvedValue(false);
  confirm.mockReturnValue(true);
  expect(await opener.open(requestFor('a'))).toBe(true);
  expect(onOpened.mock.lastCall[0].replaced.isSaved).toBe(false);
});
