import type { Frame, Origin, Prepared, RunStatus, WorldId } from '#shared/protocol.ts';
import { OK, type Result } from '#shared/result.ts';
import { Journal } from './journal.ts';
import type { Simulation, WorldIdFor } from './simulation.ts';
import { transferOrigin } from './transfer-origin.ts';
import { WorkerLink, type LinkEvents } from './worker-link.ts';

export interface ConnectionEvents extends Omit<LinkEvents, 'onLogChange' | 'onSaving'> {
  /** The open world has accepted an edit, an undo or a redo. It comes before that call's reply. */
  onEdit?(): void;
}

/** The page's way to the simulation, which outlives any one worker. */
export class Connection {
  readonly #linkEvents: LinkEvents;
  #link: WorkerLink;
  #frame: Frame | undefined;
  /** What the prepared world was made from. */
  #preparedOrigin: Origin | undefined;
  /** What it would take to bring the open world back in another worker. */
  #open: { worldId: WorldId; journal: Journal; lens?: unknown; status?: RunStatus } | undefined;

  /** Starts the simulation worker. Rejects if it cannot start. */
  static async start(events: ConnectionEvents): Promise<Connection> {
    const connection = new Connection(events);
    await connection.#link.ready;
    return connection;
  }

  private constructor(events: ConnectionEvents) {
    this.#linkEvents = {
      ...events,
      onSaving: (file) => void this.#open?.journal.restartFrom(file),
      onLogChange: (change) => {
        this.#open?.journal.note(change);
        events.onEdit?.();
      },
    };
    this.#link = new WorkerLink(this.#linkEvents);
  }

  /** False without cross-origin isolation: there is then one worker, and frames are transferred. */
  get sharesMemory(): boolean {
    return this.#link.sharesMemory;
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

  async prepare(origin: Origin): Promise<Result<Prepared>> {
    const sent = await transferOrigin(origin);
    const prepared = await this.#link.callOrDecline((worker) => worker.prepare(sent));
    this.#preparedOrigin = prepared.ok ? origin : undefined;
    return prepared;
  }

  async activate(worldId: WorldId): Promise<Result> {
    const origin = this.#preparedOrigin;
    this.#preparedOrigin = undefined;
    const activated = await this.#link.callOrDecline((worker) => worker.activate(worldId));
    if (activated.ok && origin) this.#open = { worldId, journal: new Journal(origin) };
    return activated;
  }

  discardPrepared(): Promise<void> {
    this.#preparedOrigin = undefined;
    return this.#link.callOrIgnore((worker) => worker.discardPrepared());
  }

  /** Calls that each name the world that `idFor` then gives. They go on working in a new worker. */
  simulation(idFor: WorldIdFor): Simulation {
    const id = (): WorldId => idFor('watch');
    return {
      save: () => this.#link.save(id()),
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
    };
  }

  /** After a death, starts a new worker with the world as it was last seen, edits and all, paused. */
  async restart(): Promise<Result> {
    // The dead worker's last frame says which tick to go back to.
    this.latestFrame();
    // Until the new worker is ready, calls meet the dead one, and so none overtakes the recovery.
    const link = new WorkerLink(this.#linkEvents);
    const started = await link.callOrDecline(() => link.ready.then(() => OK));
    if (!started.ok) return started;

    this.#link = link;
    if (!this.#open?.status) return OK;
    const { journal, lens, status } = this.#open;
    const point = { origin: journal.origin, change: journal.change, lens, status };
    return link.callOrDecline((worker) => worker.recover(point));
  }
}
