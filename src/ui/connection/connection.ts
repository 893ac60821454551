import { transfer } from 'comlink';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { Frame, Origin, Prepared, RunStatus, WorldId } from '#shared/protocol.ts';
import { OK, type Result } from '#shared/result.ts';
import { SLICE_BYTES, nextTask } from '#ui/kit/browser.ts';
import { countChanges, fileOf, restartJournal, withFile, type Journal } from './journal.ts';
import type { Simulation, WorldIdFor } from './simulation.ts';
import { WorkerLink, type LinkEvents } from './worker-link.ts';

/** The page's way to the simulation, which outlives any one worker. */
export class Connection {
  /** Resolves once the first worker has started, and rejects if it cannot. */
  readonly ready: WorkerLink['ready'];
  readonly #linkEvents: LinkEvents;
  #link: WorkerLink;
  #frame: Frame | undefined;
  /** What it would take to bring the open world back in another worker. */
  #open: { worldId: WorldId; journal: Journal; lens?: unknown; status?: RunStatus } | undefined;

  /** Starts the simulation worker. */
  constructor(events: LinkEvents) {
    this.#linkEvents = {
      ...events,
      onLogChange: (change) => {
        this.#open?.journal.changes.push(change);
        events.onLogChange?.(change);
      },
    };
    this.#link = new WorkerLink(this.#linkEvents);
    this.ready = this.#link.ready;
  }

  /** The same object until there is a newer frame, which makes this one's body invalid. */
  latestFrame(): Frame | undefined {
    this.#frame = this.#link.takeFrame() ?? this.#frame;
    const status = this.#frame?.status;
    if (status && status.worldId === this.#open?.worldId) this.#open.status = status;
    return this.#frame;
  }

  flush(): Promise<void> {
    return this.#link.callOrIgnore((worker) => worker.flush());
  }

  async prepare({ origin, changes }: Journal): Promise<Result<Prepared>> {
    const sent = await transferOrigin(origin);
    return this.#link.callOrDecline((worker) => worker.prepare(sent, changes));
  }

  /** Opens a prepared world. Gives a copy of its journal, kept up to date while the world is open. */
  async activate(worldId: WorldId, prepared: Journal): Promise<Result<Journal>> {
    const activated = await this.#link.callOrDecline((worker) => worker.activate(worldId));
    if (!activated.ok) return activated;
    this.#open = { worldId, journal: { ...prepared, changes: [...prepared.changes] } };
    return { ok: true, value: this.#open.journal };
  }

  discardPrepared(): Promise<void> {
    return this.#link.callOrIgnore((worker) => worker.discardPrepared());
  }

  /** The calls to a world. Each asks `idFor` which world, and goes to whichever worker is alive. */
  simulation(idFor: WorldIdFor): Simulation {
    const id = (): WorldId => idFor('watch');
    return {
      save: () => this.#save(id()),
      play: () => this.#link.callOrIgnore((worker) => worker.play(id())),
      pause: () => this.#link.callOrIgnore((worker) => worker.pause(id())),
      setSpeed: (speed) => this.#link.callOrIgnore((worker) => worker.setSpeed(id(), speed)),
      step: () => this.#link.callOrIgnore((worker) => worker.step(id())),
      stepBack: () => this.#link.callOrIgnore((worker) => worker.stepBack(id())),
      seek: (tick) => this.#link.callOrIgnore((worker) => worker.seek(id(), tick)),
      send: (command, options) =>
        this.#link.callOrDecline((worker) => worker.send(idFor('edit'), command, options)),
      hold: (command, options) =>
        this.#link.callOrIgnore((worker) => worker.hold(idFor('edit'), command, options)),
      letGo: () => this.#link.callOrIgnore((worker) => worker.letGo(id())),
      undo: () => this.#link.callOrIgnore((worker) => worker.undo(idFor('edit'))),
      redo: () => this.#link.callOrIgnore((worker) => worker.redo(idFor('edit'))),
      look: (lens) => {
        if (this.#open?.worldId === id()) this.#open.lens = lens;
        return this.#link.callOrIgnore((worker) => worker.look(id(), lens));
      },
      ask: (name, request) => this.#link.callOrDecline((worker) => worker.ask(id(), name, request)),
      series: () => this.#link.call((worker) => worker.series(id())),
      runJob: (name, request, options) => this.#link.runJob(id(), name, request, options),
      record: (request, options) => this.#link.record(id(), request, options),
    };
  }

  /** After a death, starts a new worker with the world as it was last seen, edits and all, paused. */
  async restart(): Promise<Result> {
    // The dead worker's last frame says which tick to go back to.
    this.latestFrame();
    // Calls go to the dead worker until the new one is ready, so that none overtakes the recovery.
    const link = new WorkerLink(this.#linkEvents);
    const started = await link.callOrDecline(() => link.ready.then(() => OK));
    if (!started.ok) return started;

    this.#link = link;
    if (!this.#open) return OK;
    if (!this.#open.status) return { ok: false, reason: message('worker.notYetOpen') };
    const { journal, lens, status } = this.#open;
    const point = { origin: journal.origin, changes: journal.changes, lens, status };
    return link.callOrDecline((worker) => worker.recover(point));
  }

  /** The save becomes the journal's origin. Edits made while it is written stay in the journal. */
  async #save(worldId: WorldId): Promise<Uint8Array<ArrayBuffer>> {
    const journal = this.#open?.journal;
    let changeCount = 0;
    const bytes = await this.#link.save(worldId, () => {
      if (journal) changeCount = countChanges(journal);
    });
    if (journal) restartJournal(journal, { fileName: say('worker.lastSave'), bytes }, changeCount);
    return bytes;
  }
}

/**
 * Readies an origin for the worker. Cloning a large file would freeze the page, so its bytes are
 * copied in slices, and the copy is transferred.
 */
async function transferOrigin(origin: Origin): Promise<Origin> {
  const file = fileOf(origin);
  if (!file || file.length <= SLICE_BYTES) return origin;
  const copy = new Uint8Array(file.length);
  for (let offset = 0; offset < file.length; offset += SLICE_BYTES) {
    copy.set(file.subarray(offset, offset + SLICE_BYTES), offset);
    await nextTask();
  }
  return transfer(withFile(origin, copy), [copy.buffer]);
}
