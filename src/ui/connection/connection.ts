import type { Frame, Opened, Origin, Simulation } from '#shared/protocol.ts';
import type { Result } from '#shared/world-types.ts';
import { handOver } from './hand-over.ts';
import { Journal } from './journal.ts';
import { WorkerDiedError, WorkerLink, type LinkEvents, type RemoteWorker } from './worker-link.ts';

export type ConnectionEvents = Omit<LinkEvents, 'onLogChange' | 'onSaving'>;

/** Starts the simulation worker. Rejects if it cannot start. */
export function connect(events: ConnectionEvents): Promise<Connection> {
  return Connection.start(events);
}

/** The page's way to the simulation, which outlives any one worker. */
export class Connection {
  /** A call that meets a dead worker is declined or does nothing; `save` and `series` reject. */
  readonly simulation: Simulation = {
    create: (world, setup) => this.#open({ world, setup }),
    load: (fileName, bytes) => this.#open({ fileName, bytes }),
    save: () => this.#link.save(),
    play: () => this.#tell((worker) => worker.play()),
    pause: () => this.#tell((worker) => worker.pause()),
    setSpeed: (speed) => this.#tell((worker) => worker.setSpeed(speed)),
    step: () => this.#tell((worker) => worker.step()),
    stepBack: () => this.#tell((worker) => worker.stepBack()),
    seek: (tick) => this.#tell((worker) => worker.seek(tick)),
    send: (command, options) => this.#request((worker) => worker.send(command, options)),
    undo: () => this.#tell((worker) => worker.undo()),
    redo: () => this.#tell((worker) => worker.redo()),
    look: (lens) => {
      this.#lens = lens;
      return this.#tell((worker) => worker.look(lens));
    },
    ask: (name, request) => this.#request((worker) => worker.ask(name, request)),
    series: () => this.#link.call((worker) => worker.series()),
  };

  readonly #startLink: () => Promise<WorkerLink>;
  #link: WorkerLink;
  #frame: Frame | null = null;
  #isFrameNew = false;
  #journal: Journal | null = null;
  #lens: unknown;

  private constructor(link: WorkerLink, startLink: () => Promise<WorkerLink>) {
    this.#link = link;
    this.#startLink = startLink;
  }

  static async start(events: ConnectionEvents): Promise<Connection> {
    const startLink = (): Promise<WorkerLink> =>
      WorkerLink.start({
        ...events,
        onLogChange: (change) => connection.#journal?.note(change),
        onSaving: (file) => void connection.#journal?.restartFrom(file),
      });
    const connection: Connection = new Connection(await startLink(), startLink);
    return connection;
  }

  /** False without cross-origin isolation: there is then one worker, and frames are transferred. */
  get sharesMemory(): boolean {
    return this.#link.sharesMemory;
  }

  /** The latest frame, or null before the first. Call it once on each animation frame. */
  read(): { frame: Frame; isNew: boolean } | null {
    this.#takeFrame();
    const isNew = this.#isFrameNew;
    this.#isFrameNew = false;
    return this.#frame && { frame: this.#frame, isNew };
  }

  /** After a death, starts a new worker with the world as it was last seen, edits and all, paused. */
  async revive(): Promise<Result<unknown>> {
    this.#takeFrame();
    try {
      this.#link = await this.#startLink();
    } catch (error) {
      return declineIfDead(error);
    }
    if (!this.#journal || !this.#frame) return { ok: true, value: undefined };
    const { origin, change } = this.#journal;
    const remains = { origin, change, lens: this.#lens, status: this.#frame.status };
    return this.#request((worker) => worker.resume(remains));
  }

  #takeFrame(): void {
    const frame = this.#link.takeFrame();
    if (!frame) return;
    this.#frame = frame;
    this.#isFrameNew = true;
  }

  async #open(origin: Origin): Promise<Result<Opened>> {
    const opened = await this.#request(async (worker) =>
      'bytes' in origin
        ? worker.load(origin.fileName, await handOver(origin.bytes))
        : worker.create(origin.world, await handOver(origin.setup)),
    );
    if (opened.ok) {
      this.#journal = new Journal(origin);
      this.#lens = undefined;
    }
    return opened;
  }

  async #tell(request: (worker: RemoteWorker) => Promise<void>): Promise<void> {
    await this.#link.call(request).catch(declineIfDead);
  }

  #request<Value>(
    request: (worker: RemoteWorker) => Promise<Result<Value>>,
  ): Promise<Result<Value>> {
    return this.#link.call(request).catch(declineIfDead);
  }
}

function declineIfDead(error: unknown): Result<never> {
  if (error instanceof WorkerDiedError) return { ok: false, reason: error.message };
  throw error;
}
