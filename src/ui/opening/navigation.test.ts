import { describe, expect, test, vi } from 'vitest';
import { checkedAddress, splitAddress } from '#shared/link.ts';
import { hold, openingRig } from './testing/opening-rig.ts';

const ANSWERS = '1.5 2.5 r\n3.5 4.5 g\n';

const file = (name, text = '2') => new File([text], name);
const titleOf = ({ opener }) => opener.current?.work.title;

function addressOf(search, more) {
  return { ...splitAddress(`?${search || 'play'}`), ...more };
}

/** Puts an edited world, with a total of `add`, in a rig's store. */
async function storeWork(rig, world, add = 5) {
  const other = openingRig();
  vi.stubGlobal('history', rig.history);
  other.onOpened.mockImplementation(() => {});
  await other.navigation.switchTo(world);
  await other.opener.simulation().send({ add });
  const bytes = await other.opener.simulation().save();
  rig.stored.push({ id: 'kept', world, title: 'Kept', edited: true, fromFile: false, bytes });
}

test('actions run one at a time, and the last one asked for is left open', async () => {
  const rig = openingRig();
  const { reached, resume } = hold(rig.connection.prepare);
  const actions = [
    rig.openFiles([file('first.a')]),
    rig.navigation.switchTo('b'),
    rig.openNew('a', { setup: {}, title: 'last' }),
  ];
  await reached;
  resume();
  expect(await Promise.all(actions)).toEqual([true, true, true]);
  const titles = rig.onOpened.mock.calls.map(([{ open }]) => open.work.title);
  expect(titles).toEqual(['first.a', 'default b', 'last']);
});

describe('files', () => {
  test("open in one world although another's view cannot be fetched", async () => {
    const rig = openingRig();
    rig.worlds[0].load.mockRejectedValue(new Error('No network.'));
    expect(await rig.openFiles([file('lost.a'), file('good.b')])).toBe(true);
    expect([titleOf(rig), rig.alerts]).toEqual(['good.b', ['Something went wrong: No network.']]);
  });

  test('that are refused are each reported, and leave the world and the address', async () => {
    const rig = openingRig();
    await rig.navigation.switchTo('a');
    rig.history.replaceState.mockClear();
    const files = [file('bad.b', '1x'), file('notes.c'), file('empty.rgby', '')];
    expect(await rig.openFiles(files)).toBe(false);
    expect(rig.alerts).toEqual([
      'The rate is not a number.',
      'notes.c is not a kind of file that this page opens.',
      expect.stringMatching(/^empty.rgby is empty. This page opens/),
    ]);
    expect([titleOf(rig), rig.steps()]).toEqual(['default a', []]);
  });

  test('that are images are offered, whatever their name, and open only when asked to', async () => {
    const rig = openingRig();
    await rig.navigation.switchTo('a');
    await rig.openFiles([file('logo.a', '<svg></svg>')]);
    const [image, open] = rig.offerImage.mock.lastCall;
    expect([image.name, await image.text(), titleOf(rig)]).toEqual([
      'logo.a',
      '<svg></svg>',
      'default a',
    ]);
    await open({ setup: {}, title: 'logo', isCustom: true });
    expect(rig.opener.current.work).toMatchObject({ world: 'b', title: 'logo', edited: true });
  });

  test('that are attachments go to the world that came with them, in any order', async () => {
    const rig = openingRig();
    await rig.navigation.switchTo('b');
    await rig.openFiles([file('answers.a', ANSWERS), file('scene.a')]);
    expect(titleOf(rig)).toBe('scene.a');
    expect(rig.opener.current.mounted.view.attach.mock.lastCall[0]).toBe('answers.a');
  });

  test('that are attachments are skipped if their world is refused, but not if they come alone', async () => {
    const rig = openingRig();
    await rig.navigation.switchTo('a');
    const { attach } = rig.opener.current.mounted.view;
    await rig.openFiles([file('answers.a', ANSWERS), file('scene.a', 'x')]);
    expect(attach).not.toHaveBeenCalled();
    await rig.openFiles([file('answers.a', ANSWERS)]);
    expect(attach).toHaveBeenCalledOnce();
  });
});

describe('the address', () => {
  test('stays when it names the open world, and is rewritten when another opens', async () => {
    const { navigation, openFiles, steps, history } = openingRig();
    expect(await navigation.follow(addressOf('world=b'))).toBe(true);
    await openFiles([file('scene.a')]);
    expect(steps()).toEqual([
      ['work 1', 'unchanged', false],
      ['work 2', '?world=a', false],
    ]);
    expect(history.pushState).toHaveBeenCalledOnce();
  });

  test('that cannot be followed is left for another try, and its world opens as new', async () => {
    const rig = openingRig();
    expect(await rig.navigation.follow(addressOf('world=b&bad'))).toBe(false);
    expect([titleOf(rig), rig.alerts]).toEqual(['default b', ['The link is bad.']]);
    expect(rig.steps()).toEqual([['work 1', 'unchanged', true]]);
  });

  test("that cannot be followed brings back the tab's own work, not the latest", async () => {
    const rig = openingRig();
    await storeWork(rig, 'b');
    rig.stored.unshift({ id: 'other', world: 'a', title: 'Other', edited: true });
    await rig.navigation.follow(addressOf('sample=x&bad', { tabWorkId: 'kept' }));
    expect([titleOf(rig), rig.alerts]).toEqual(['Kept', ['The link is bad.']]);
    expect(rig.steps()).toEqual([['kept', 'unchanged', true]]);
  });

  test('that failed is tried again on a reload, if what stood in for it is untouched', async () => {
    const rig = openingRig();
    await storeWork(rig, 'b');
    rig.stored[0].edited = false;
    await rig.navigation.follow(addressOf('sample=x', { workId: 'kept', isFallback: true }));
    expect(titleOf(rig)).toBe('default a');
  });

  test('of a world whose view cannot be fetched opens another', async () => {
    const rig = openingRig();
    rig.worlds[1].load.mockRejectedValue(new Error('No network.'));
    await rig.navigation.follow(addressOf('world=b'));
    expect(titleOf(rig)).toBe('default a');
  });

  test.each([
    ['a reload', 'sample=x', 'kept', 5],
    ['a bare visit', '', undefined, 5],
    ["a bare visit with a tracker's tag", 'fbclid=1', undefined, 5],
    ['a link to something', 'sample=x', undefined, 0],
  ])(
    'on %s, with work in the store, is “%s” and %s, for a total of %i',
    async (_, search, workId, total) => {
      const rig = openingRig();
      await storeWork(rig, 'b');
      await rig.navigation.follow(addressOf(search, { workId }));
      expect(await rig.total()).toBe(total);
    },
  );
});

test('a link that is cut off says so, although unfinished work could have opened', async () => {
  const rig = openingRig();
  await storeWork(rig, 'b');
  const link = checkedAddress({ world: 'b', seed: '50' });
  for (const length of [1, 3, 10, link.indexOf('&seed'), link.length - 1]) {
    expect(await rig.navigation.follow(splitAddress(link.slice(0, length)))).toBe(false);
    expect(await rig.openLink(splitAddress(link.slice(0, length)))).toBe(false);
  }
  expect(rig.alerts).toEqual(Array(10).fill(expect.stringContaining('cut off')));
});

describe('Back and Forward', () => {
  test('have a step for each world that opens, but the next game takes that of a finished one', async () => {
    const rig = openingRig();
    const stepsAdded = [];
    rig.history.replaceState.mockImplementation(() =>
      stepsAdded.push(rig.history.pushState.mock.calls.length),
    );
    await rig.navigation.follow(addressOf('world=a'));
    await rig.navigation.switchTo('b');
    await rig.openNew('b', { setup: {}, title: 'game' });
    rig.isGameOver.mockReturnValue(true);
    await rig.openNew('b', { setup: {}, title: 'next game' });
    await rig.navigation.switchTo('a');
    expect(stepsAdded).toEqual([0, 1, 2, 2, 3]);
  });

  test('have the step as soon as its world shows, however slow the store or its answers', async () => {
    const rig = openingRig();
    await rig.navigation.follow(addressOf('world=a'));
    const never = () => new Promise(() => {});
    rig.store.list = never;
    const isAttaching = new Promise((resolve) => {
      rig.opener.current.mounted.view.attach = () => never(resolve());
    });
    void rig.openFiles([new File(['3'], 'scene.a'), new File([ANSWERS], 'answers.a')]);
    await isAttaching;
    expect(rig.steps().at(-1)).toEqual(['work 2', '?world=a', false]);
    expect(rig.history.pushState).toHaveBeenCalledOnce();
  });

  test('make an untouched world again that the store has dropped', async () => {
    const rig = openingRig();
    await storeWork(rig, 'a');
    await rig.openNew('a', { setup: {}, title: 'sample' });
    await rig.navigation.switchTo('b');
    await rig.navigation.follow(addressOf('world=a', { workId: 'work 1' }));
    expect(titleOf(rig)).toBe('sample');
  });

  test('say so when a world is gone and another opens', async () => {
    const rig = openingRig();
    await rig.navigation.follow(addressOf('world=b', { workId: 'gone' }));
    expect(rig.notify).toHaveBeenCalledWith(expect.stringContaining('no longer stored'));
  });

  test('find work that has gone on under another id', async () => {
    const rig = openingRig();
    await storeWork(rig, 'b', 5);
    rig.autosave.lock.mockResolvedValueOnce({ id: 'copy', wasTaken: true, release() {} });
    await rig.navigation.restore(rig.stored[0]);
    await storeWork(rig, 'b', 8);
    rig.stored[1].id = 'copy';
    await rig.navigation.switchTo('a');
    await rig.navigation.follow(addressOf('world=b', { workId: 'kept' }));
    expect(await rig.total()).toBe(8);
  });

  test.each([
    ['a step', (navigation) => navigation.follow(addressOf('world=b'))],
    ['a change of world', (navigation) => navigation.switchTo('b')],
  ])('pressed while %s is opening write to no other step', async (_, act) => {
    const rig = openingRig();
    const { reached, resume } = hold(rig.connection.prepare);
    void act(rig.navigation);
    await reached;
    const back = rig.navigation.follow(addressOf('world=a'));
    resume();
    await back;
    expect([titleOf(rig), rig.steps()]).toEqual(['default a', [['work 2', 'unchanged', false]]]);
  });
});

test('work is read only once it is locked, so that nothing another tab adds is missed', async () => {
  const rig = openingRig();
  await storeWork(rig, 'b');
  const { reached, resume } = hold(rig.autosave.lock);
  const restoring = rig.navigation.restore(rig.stored[0]);
  await reached;
  await storeWork(rig, 'b', 8);
  rig.stored.shift();
  resume();
  await restoring;
  expect(await rig.total()).toBe(8);
});

test('a world whose autosave has gone opens as new, with an alert', async () => {
  const rig = openingRig();
  await storeWork(rig, 'b');
  delete rig.stored[0].bytes;
  await rig.navigation.switchTo('b');
  expect([titleOf(rig), rig.alerts]).toEqual(['default b', [expect.stringContaining('no longer')]]);
});

test('a copy of work that another tab has open takes its attachment along', async () => {
  const rig = openingRig();
  await storeWork(rig, 'b');
  const attachment = { name: 'mine.txt', bytes: new Uint8Array(1), results: {} };
  rig.stored[0].attachment = attachment;
  rig.autosave.lock.mockResolvedValueOnce({ id: 'copy', wasTaken: true, release() {} });
  await rig.navigation.restore(rig.stored[0]);
  expect(rig.onOpened.mock.lastCall[0].request.attachment).toBe(attachment);
  expect(rig.autosave.saveAttachment).toHaveBeenCalledWith('copy', attachment);
});
