import { transfer, wrap, type Remote } from 'comlink';
import { FrameRingReader } from '#shared/frame-ring.ts';
import { FrameReceiver } from '#shared/frame-transfer.ts';
import type { Frame, LogChange, Simulation, WorkerControl, WorkerEvent } from '#shared/protocol.ts';
import SimulationWorker from '#worker/main.ts?worker&inline';

export type RemoteWorker = Remote<Simulation & WorkerControl>;

export interface LinkEvents {
  onProgress(label: string, fraction: number): void;
  onNotice(message: string): void;
  onLogChange(change: LogChange): void;
  /** At the moment that a save captures, in order with the changes to the log. */
  onSaving(file: Promise<Uint8Array>): void;
  onDeath(reason: string): void;
}

export class WorkerDiedError extends Error {
  override name = 'WorkerDiedError';
}

/** The page's hold on one simulation worker, from its start to its death. */
export class WorkerLink {
  sharesMemory = false;

  readonly #worker = new SimulationWorker({ name: 'main' });
  readonly #remote: RemoteWorker = wrap(this.#worker);
  readonly #events: LinkEvents;
  readonly #receiver = new FrameReceiver((spare) => {
    void this.#remote.acknowledgeFrame(transfer(spare, [spare]));
  });
  #frames: { take(): Frame | null } = this.#receiver;

  /** Comlink would wait for ever on a dead worker, so each call in flight can be failed here. */
  readonly #inFlight = new Set<(error: Error) => void>();
  /** The saves whose turn has not yet come, oldest first. */
  readonly #waitingSaves: Promise<Uint8Array>[] = [];
  #onReady: (() => void) | null = null;
  #death: WorkerDiedError | null = null;

  private constructor(events: LinkEvents) {
    this.#events = events;
    this.#worker.addEventListener('message', ({ data }: MessageEvent<WorkerEvent | object>) => {
      if ('event' in data) this.#handle(data);
    });
    this.#worker.addEventListener('error', (event: Event) => {
      event.preventDefault();
      this.#die(event instanceof ErrorEvent ? event.message : 'its script could not be loaded');
    });
  }

  /** Rejects if the worker dies before it is ready. */
  static async start(events: LinkEvents): Promise<WorkerLink> {
    const link = new WorkerLink(events);
    await link.call(() => new Promise<void>((resolve) => (link.#onReady = resolve)));
    return link;
  }

  /** Rejects with `WorkerDiedError` if the worker is dead, or dies before it replies. */
  call<Value>(request: (remote: RemoteWorker) => Promise<Value>): Promise<Value> {
    if (this.#death) return Promise.reject(this.#death);
    return new Promise((resolve, reject) => {
      this.#inFlight.add(reject);
      void request(this.#remote)
        .then(resolve, reject)
        .finally(() => this.#inFlight.delete(reject));
    });
  }

  save(): Promise<Uint8Array<ArrayBuffer>> {
    const file = this.call((worker) => worker.save());
    this.#waitingSaves.push(file);
    return file;
  }

  takeFrame(): Frame | null {
    return this.#frames.take();
  }

  #handle(message: WorkerEvent): void {
    switch (message.event) {
      case 'ready':
        this.sharesMemory = message.sharesMemory;
        if (message.lifeLock) {
          void navigator.locks.request(message.lifeLock, () => this.#die('it was shut down'));
        }
        this.#onReady?.();
        this.#onReady = null;
        break;
      case 'ring':
        this.#frames = new FrameRingReader(message.ring);
        break;
      case 'frame':
        this.#receiver.receive(message.buffer);
        break;
      case 'progress':
        this.#events.onProgress(message.label, message.fraction);
        break;
      case 'notice':
        this.#events.onNotice(message.message);
        break;
      case 'saving':
        for (const file of this.#waitingSaves.splice(0, 1)) this.#events.onSaving(file);
        break;
      case 'log':
        this.#events.onLogChange(message.change);
        break;
    }
  }

  #die(reason: string): void {
    if (this.#death) return;
    this.#death = new WorkerDiedError(`The simulation stopped: ${reason}.`);
    this.#worker.terminate();
    for (const reject of this.#inFlight) reject(this.#death);
    const hadStarted = this.#onReady === null;
    if (hadStarted) this.#events.onDeath(reason);
  }
}
