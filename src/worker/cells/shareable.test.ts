import { describe, expect, test } from 'vitest';
import { message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { linkChoices, readCellLink } from '#shared/cells/link.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import {
  checkedAddress,
  packEdits,
  readRun,
  requireWhole,
  splitAddress,
  unpackLinkContent,
} from '#shared/link.ts';
import { Random } from '#shared/random.ts';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { cells } from './world.ts';

const RULE = { ...DEFAULT_RULE, ownAtLeast: 1, ownOverPercent: 20 };
const random = (count) => ({
  from: 'recipe',
  recipe: { pattern: 'random', seed: 3, cells: count },
});
const sceneOf = (text) => ({ from: 'file', name: 'a', bytes: Buffer.from(text) });

/** Blind cells that fill a link while their places are whole numbers, and overfill it once they move. */
function roundScene(count) {
  const random = Random.fromSeed(1);
  const rows = Array.from({ length: count }, (_, id) => {
    const [x, y] = [id % 100, Math.floor(id / 100)].map(
      (square) => 4 * square + 1 + random.below(3),
    );
    return `${x} ${y} 0.1 0 ${random.pick(['r', 'g', 'b', 'y'])}\n`;
  });
  return sceneOf(`410 ${count / 25 + 10}\n${count}\n${rows.join('')}`);
}

/** Each of `acts` is a tick to go to, or a command. */
async function worldAfter(setup, ...acts) {
  const rig = new Rig([cells]);
  await rig.call('create', 'cells', setup);
  for (const act of acts) await rig.call(typeof act === 'number' ? 'seek' : 'send', act);
  return rig;
}

const choicesOf = async (rig) => linkChoices((await rig.call('ask', 'shareable', null)).value);

async function follow(link) {
  const address = splitAddress(link);
  requireWhole(address);
  const { parameters, fragment } = address;
  const { setup } = readCellLink(parameters, fragment ? unpackLinkContent(fragment) : undefined);
  const { changes, tick = 0 } = readRun(parameters);
  const rig = new Rig([cells]);
  await rig.call('open', { world: 'cells', setup }, changes);
  await rig.call('seek', tick);
  return rig;
}

async function stateAt(rig, tick) {
  await rig.call('seek', tick);
  const { file, rule } = (await rig.call('ask', 'sceneFile', null)).value;
  return { rule, scene: await file.text() };
}

const setRule = { type: 'setRule', rule: RULE };
const remove = { type: 'remove', id: 0 };

// A star marks the choice that the dialog begins on, if that is not the first.
describe.each([
  ['a generated world', random(50), [4], ['From the start', 'From tick 4']],
  [
    'a small one with a later rule',
    random(50),
    [2, setRule, 4],
    ['From the start', 'From tick 4*'],
  ],
  [
    'a large one with a later rule',
    random(5000),
    [2, setRule, 4],
    ['From the start', 'From tick 4*'],
  ],
  ['a small one, wound back', random(50), [5, setRule, 1], ['From the start', 'From tick 1']],
  ['a large one, edited at its start', random(5000), [remove, setRule], ['From the start']],
  ['a small one, edited at its start', random(50), [remove], ['From tick 0']],
  ['a scene that has outgrown a link', roundScene(13_000), [7], ['From the start', 'From tick 7']],
  ['the same, edited', roundScene(13_000), [7, remove], ['From the start', 'From tick 7*']],
])('%s', (_, setup, acts, labels) => {
  test('has links that each give the same run', async () => {
    const rig = await worldAfter(setup, ...acts);
    const { tick } = rig.status;
    const choices = await choicesOf(rig);
    expect(choices.map(({ name, isUsual }) => sayMessage(name) + (isUsual ? '*' : ''))).toEqual(
      labels,
    );

    for (const { name, parameters, fragment } of choices) {
      const friend = await follow(checkedAddress(parameters, fragment));
      const [theirs, ours] = [friend.status.tick, name.code === 'link.fromStart' ? 0 : tick];
      for (const later of [0, 9]) {
        expect(await stateAt(friend, theirs + later)).toEqual(await stateAt(rig, ours + later));
      }
    }
  });
});

test('a generated world whose rule was set at tick 0 has a link of plain parameters', async () => {
  const [{ parameters, fragment }] = await choicesOf(await worldAfter(random(50), setRule));
  expect([parameters, fragment]).toEqual([
    { rule: '1-20-1-10', pattern: 'random', seed: '3', version: '1', cells: '50' },
    '',
  ]);
});

test('a world that no link can hold says so, and one that has shrunk has no link from its start', async () => {
  const rig = await worldAfter(roundScene(20_000), 1);
  await expect(choicesOf(rig)).rejects.toThrow('too large for a link');
  await rig.call('send', { type: 'clear', box: { minX: 0, minY: 10, maxX: 410, maxY: 810 } });
  expect(await choicesOf(rig)).toMatchObject([
    { name: message('link.fromTick', 1), summary: message('link.holdsCells', 1, true) },
  ]);
});

/** Links are kept in lecture notes for years. This one must always open. */
test('a link that recolours its one cell at tick 2 and removes it at tick 5 opens at tick 4', async () => {
  const rig = await follow(
    '?check=c9641d44&world=cells&tick=4#title=One' +
      '&edits=v1.84.c41d7898.i4420klLzClO1alWKqksSFWyUipKTc7PyS8tUtJRykxRsjLQUYLyrQxrY3WijTHV5-aXpcJU18bGAgA' +
      '&v1.18.1a2cee2b.MzRQMDTgMuQyVTBVMFQwUijiAgA',
  );
  expect([rig.status.tick, rig.frame.readouts.populations]).toEqual([4, [0, 1, 0, 0]]);
  await rig.call('step');
  expect(rig.frame.readouts.count).toBe(0);
});

test.each([
  [`edits=${packEdits([{ tick: 2e15, command: remove, joined: false }])}`, /damaged/],
  ['tick=-1', /tick is "-1"/],
  ['edits=v1.18.1a2cee2b.MzRQMDTgMuQyVTBVMFQwUijiAgA', /damaged/],
])('%s is refused', (query, message) => {
  expect(() => readRun(new URLSearchParams(query))).toThrow(message);
});
