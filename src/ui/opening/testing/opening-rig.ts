import { vi } from 'vitest';
import { message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { journalOf } from '#ui/connection/journal.ts';
import { Runtime } from '#worker/runtime/runtime.ts';
import { tally } from '#worker/runtime/testing/tally.ts';
import { Pool } from '#worker/threads/pool.ts';
import { openFiles, openLink } from '../links-and-files.ts';
import { Navigation } from '../navigation.ts';
import { WorldOpener, requestToMake } from '../world-opener.ts';

/** A file holds the rate of a tally, unless it holds answers. */
function listedWorld(name) {
  const view = {
    name,
    fromLink(parameters) {
      if (parameters.has('bad'))
        throw new InputError(message('common.verbatim', 'The link is bad.'));
      return { setup: {}, title: `default ${name}`, play: false };
    },
    fromFile: (title, bytes) => ({ setup: { rate: Number(text(bytes)) || NaN }, title }),
  };
  return { name, opensFile: (file) => file.endsWith(name), load: vi.fn(async () => ({ view })) };
}

const text = (bytes) => new TextDecoder().decode(bytes);

const CLOCK = {
  nowMs: () => 0,
  schedule(callback) {
    const immediate = setImmediate(callback);
    return () => clearImmediate(immediate);
  },
};

/** The real opener, navigation and runtime, with worlds called `a` and `b`, and no browser. */
export function openingRig() {
  const offerImage = vi.fn();
  const worlds = [
    listedWorld('a'),
    { ...listedWorld('b'), loadImageDialog: async () => ({ offerImage }) },
  ];
  const runtime = new Runtime(
    worlds.map(({ name }) => ({ ...tally, name })),
    { clock: CLOCK, pool: new Pool(), frames: { unread: false, publish() {} }, emit() {} },
  );
  const connection = {
    flush: () => runtime.flush(),
    prepare: vi.fn(({ origin, changes }) => runtime.prepare(origin, changes)),
    activate: vi.fn((worldId) => runtime.activate(worldId)),
    discardPrepared: vi.fn(() => runtime.discardPrepared()),
    simulation: (idFor) => ({
      save: () => runtime.save(idFor('watch')),
      ask: (name, request) => runtime.ask(idFor('watch'), name, request),
      send: (command) => runtime.send(idFor('edit'), command),
    }),
  };
  const alerts = [];
  const tray = {
    gather: (action) => action(),
    during: (_, task) => task(),
    alert: (error) => alerts.push(sayMessage(error)),
  };
  /** Each is an autosave's entry, with its `bytes`. */
  const stored = [];
  const store = {
    list: async () => stored,
    readAttachment: async (id) => stored.find((entry) => entry.id === id).attachment,
    async read({ id, title }) {
      const { bytes } = stored.find((entry) => entry.id === id);
      return bytes && journalOf({ fileName: title, bytes });
    },
  };
  let locks = 0;
  const autosave = {
    store,
    lock: vi.fn(async (id = `work ${++locks}`) => ({ id, release: vi.fn() })),
    saveLast: vi.fn(async () => true),
    begin: vi.fn(async () => {}),
    follow: vi.fn(),
    saveAttachment: vi.fn(),
  };
  const page = { notify: vi.fn(), isGameOver: vi.fn(() => false), confirm: vi.fn(() => false) };
  const parts = {
    worlds,
    tray,
    connection,
    autosave,
    mount: vi.fn((kind) => ({ kind, view: { attach: vi.fn() }, dispose: vi.fn() })),
    onOpened: vi.fn((opened) => navigation.noteOpened(opened, page.isGameOver())),
  };
  const opener = new WorldOpener(parts);
  const navigation = new Navigation(opener, autosave, (news) => page.notify(sayMessage(news)));
  const user = {
    openFiles: (files) => opener.enqueue(() => openFiles(opener, files)),
    openLink: (link) => opener.enqueue(() => openLink(opener, link)),
    openNew: (world, made) => opener.enqueue(() => opener.open(requestToMake(world, made))),
  };

  const history = { pushState: vi.fn(), replaceState: vi.fn() };
  vi.stubGlobal('history', history);
  vi.stubGlobal('location', { href: 'unchanged' });
  vi.stubGlobal('confirm', page.confirm);
  /** Each write to the tab's history: its work, its address, and whether that address had failed. */
  const steps = () =>
    history.replaceState.mock.calls.map(([step, , address]) => [
      step.workId,
      address,
      step.isFallback ?? false,
    ]);

  /** The total of the world that the worker really has open, if the page's id for it is right. */
  const total = async () => (await opener.simulation().ask('times', 1)).value;
  return {
    ...parts,
    ...page,
    ...user,
    history,
    steps,
    opener,
    navigation,
    alerts,
    store,
    stored,
    total,
    offerImage,
  };
}

/** Makes the next call of a mock wait. `reached` resolves at that call, and `resume` lets it go on. */
export function hold(mock) {
  const real = mock.getMockImplementation();
  let resume;
  const resumed = new Promise((resolve) => (resume = resolve));
  const reached = new Promise((resolve) =>
    mock.mockImplementationOnce((...input) => {
      resolve();
      return resumed.then(() => real(...input));
    }),
  );
  return { reached, resume };
}
