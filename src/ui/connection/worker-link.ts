import { transfer, wrap, type Remote } from 'comlink';
import { message, type Message } from '#messages/message.ts';
import { FrameReceiver, FrameRingReader } from '#shared/frame-ring.ts';
import type {
  Frame,
  FrameCalls,
  LogChange,
  RecordedFrame,
  RecordingRequest,
  WorkerCalls,
  WorkerEvent,
  WorldId,
} from '#shared/protocol.ts';
import { valueOf, type Result } from '#shared/result.ts';
import SimulationWorker from '#worker/main.ts?worker&inline';
import { WorkerDiedError, type JobOptions } from './simulation.ts';

type RemoteWorker = Remote<WorkerCalls & FrameCalls>;

export interface LinkEvents {
  onProgress(label: Message, fraction: number): void;
  /** There is a new frame, which a page that reads only while the world runs would miss. */
  onFrame?(): void;
  onNotice(message: Message): void;
  /** The open world has accepted an edit, an undo or a redo. It comes before that call's reply. */
  onLogChange?(change: LogChange): void;
  onDeath(cause: Message): void;
}

/** The calls to one simulation worker and its events, from its start to its death. */
export class WorkerLink {
  /**
   * Rejects if the worker dies before it is ready. It shares no memory without cross-origin isolation:
   * there is then one thread, and frames are transferred.
   */
  readonly ready: Promise<{ sharesMemory: boolean }>;

  readonly #worker = new SimulationWorker({ name: 'main' });
  readonly #remote: RemoteWorker = wrap(this.#worker);
  readonly #events: LinkEvents;
  readonly #receiver = new FrameReceiver((spare) => {
    void this.#remote.acknowledgeFrame(transfer(spare, [spare]));
  });
  #frames: { take(): Frame | null } = this.#receiver;

  /** Comlink would wait for ever on a dead worker, so each call in flight can be failed here. */
  readonly #inFlight = new Set<(error: Error) => void>();
  /** For each save that is still in the worker's queue, oldest first, its `onCapture`. */
  readonly #waitingSaves: (() => void)[] = [];
  readonly #jobs = new Map<number, JobOptions>();
  #lastJobId = 0;
  #onReady: ((news: { sharesMemory: boolean }) => void) | null = null;
  #death: WorkerDiedError | null = null;

  constructor(events: LinkEvents) {
    this.#events = events;
    this.#worker.addEventListener('message', ({ data }: MessageEvent<WorkerEvent | object>) => {
      if ('event' in data) this.#handle(data);
    });
    this.#worker.addEventListener('error', (event: Event) => {
      event.preventDefault();
      const isThrown = event instanceof ErrorEvent;
      this.#die(isThrown ? message('common.verbatim', event.message) : message('worker.notLoaded'));
    });
    this.ready = this.call(() => new Promise((resolve) => (this.#onReady = resolve)));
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

  /** A call that a dead worker declines. */
  callOrDecline<Value>(
    request: (remote: RemoteWorker) => Promise<Result<Value>>,
  ): Promise<Result<Value>> {
    return this.call(request).catch(declineIfDead);
  }

  /** A call that a dead worker ignores. */
  async callOrIgnore(request: (remote: RemoteWorker) => Promise<void>): Promise<void> {
    await this.call(request).catch(declineIfDead);
  }

  runJob(id: WorldId, name: string, request: unknown, job: JobOptions): Promise<Result<unknown>> {
    const { jobId, end } = this.#beginJob(job);
    return this.callOrDecline((worker) => worker.runJob(id, jobId, name, request)).finally(end);
  }

  /** The worker makes each frame while the page uses the one before, and gets no further ahead. */
  async *record(
    worldId: WorldId,
    request: RecordingRequest,
    job: JobOptions,
  ): AsyncGenerator<RecordedFrame, void> {
    const { jobId, end } = this.#beginJob(job);
    const askForFrame = (): Promise<Result<RecordedFrame>> =>
      this.callOrDecline((worker) => worker.recordFrame(jobId));
    try {
      valueOf(await this.callOrDecline((worker) => worker.startRecording(worldId, jobId, request)));
      let frame = valueOf(await askForFrame());
      while (!frame.isLast) {
        const next = askForFrame();
        yield frame;
        frame = valueOf(await next);
      }
      yield frame;
    } finally {
      end();
    }
  }

  /** `onCapture` is called when the worker takes its snapshot: later changes are not in the save. */
  save(worldId: WorldId, onCapture: () => void): Promise<Uint8Array<ArrayBuffer>> {
    this.#waitingSaves.push(onCapture);
    return this.call((worker) => worker.save(worldId));
  }

  takeFrame(): Frame | null {
    return this.#frames.take();
  }

  /** Passes a job's progress on, until `end` or its signal cancels it in the worker. */
  #beginJob(job: JobOptions): { jobId: number; end: () => void } {
    const jobId = ++this.#lastJobId;
    const end = (): void => {
      this.#jobs.delete(jobId);
      job.signal.removeEventListener('abort', end);
      void this.callOrIgnore((worker) => worker.cancelJob(jobId));
    };
    this.#jobs.set(jobId, job);
    job.signal.addEventListener('abort', end);
    return { jobId, end };
  }

  #handle(news: WorkerEvent): void {
    switch (news.event) {
      case 'ready':
        if (news.lifeLock) {
          void navigator.locks.request(news.lifeLock, () => this.#die(message('worker.shutDown')));
        }
        this.#onReady?.(news);
        this.#onReady = null;
        break;
      case 'ring':
        this.#frames = new FrameRingReader(news.ring);
        break;
      case 'frame':
        this.#receiver.receive(news.buffer);
        break;
      case 'published':
        this.#events.onFrame?.();
        break;
      case 'progress':
        this.#events.onProgress(news.label, news.fraction);
        break;
      case 'jobProgress':
        this.#jobs.get(news.jobId)?.onProgress(news.fraction);
        break;
      case 'notice':
        this.#events.onNotice(news.message);
        break;
      case 'saving':
        this.#waitingSaves.shift()?.();
        break;
      case 'log':
        this.#events.onLogChange?.(news.change);
        break;
    }
  }

  #die(cause: Message): void {
    if (this.#death) return;
    this.#death = new WorkerDiedError(message('worker.died', cause));
    this.#worker.terminate();
    for (const reject of this.#inFlight) reject(this.#death);
    const hadStarted = this.#onReady === null;
    if (hadStarted) this.#events.onDeath(cause);
  }
}

function declineIfDead(error: unknown): Result<never> {
  if (error instanceof WorkerDiedError) return { ok: false, reason: error.reason };
  throw error;
}
