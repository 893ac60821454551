import { vi } from 'vitest';
import { InputError } from '#shared/input-error.ts';
import { journalOf } from '#ui/connection/journal.ts';
import { Runtime } from '#worker/runtime/runtime.ts';
import { tally } from '#worker/runtime/testing/tally.ts';
import { Pool } from '#worker/threads/pool.ts';
import { Navigation } from '../navigation.ts';
import { WorldOpener } from '../world-opener.ts';

/** A file holds the rate of a tally, and one that starts with `+` is an attachment. */
function listedWorld(name) {
  const view = {
    name,
    fromLink(parameters) {
      if (parameters.has('bad')) throw new InputError('The link is bad.');
      return { setup: {}, title: `default ${name}`, play: false };
    },
    fromFile: (title, bytes) => ({ setup: { rate: Number(text(bytes)) || NaN }, title }),
    isAttachment: (bytes) => text(bytes).startsWith('+'),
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
  let claims = 0;
  const parts = {
    worlds,
    connection,
    autosave: { saveLast: vi.fn(async () => true), begin: vi.fn(async () => {}), follow: vi.fn() },
    attachments: { save: vi.fn() },
    mount: vi.fn((kind) => ({ kind, view: { attach: vi.fn() }, dispose: vi.fn() })),
    claim: vi.fn(async (id = `work ${++claims}`) => ({ id, wasTaken: false, release: vi.fn() })),
    confirmLoss: vi.fn(() => false),
    onOpened: vi.fn(),
  };
  const opener = new WorldOpener(parts);

  const alerts = [];
  const messages = {
    gather: (work) => work(),
    during: (_, work) => work(),
    alert: (message) => alerts.push(message),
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
  const page = {
    rememberWork: vi.fn(),
    rememberFallback: vi.fn(),
    notifyOnArrival: vi.fn(),
    isGameOver: vi.fn(() => false),
  };
  const navigation = new Navigation({
    worlds,
    opener,
    store,
    messages,
    claim: parts.claim,
    ...page,
  });

  /** The total of the world that the worker really has open, if the page's id for it is right. */
  const total = async () => (await opener.simulation().ask('times', 1)).value;
  return { ...parts, ...page, opener, navigation, alerts, store, stored, total, offerImage };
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
