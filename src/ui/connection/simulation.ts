import type { Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import type {
  RecordedFrame,
  RecordingRequest,
  WorldCalls,
  WorldId,
  WorldTypes,
} from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';

export interface JobOptions {
  /** Cancels the job, which is then declined. */
  signal: AbortSignal;
  /** Not called for a job that is over at once. */
  onProgress(fraction: number): void;
}

/**
 * The open world, as the page calls it. A call that meets a dead worker is declined or does
 * nothing, like one to a replaced world; `save` and `series` reject with a `WorkerDiedError`.
 */
export interface Simulation<T extends WorldTypes = WorldTypes> extends WorldCalls<T> {
  runJob<Name extends keyof T['jobs'] & string>(
    name: Name,
    request: T['jobs'][Name]['request'],
    options: JobOptions,
  ): Promise<Result<T['jobs'][Name]['answer']>>;
  /**
   * The frames of a video, made without moving the world. Progress is that of the way to the first.
   * Where a job would be declined, this throws an `InputError`.
   */
  record(request: RecordingRequest<T>, options: JobOptions): AsyncIterable<RecordedFrame<T>>;
}

/** Which world a call is to name, at the moment that it is made. */
export type WorldIdFor = (purpose: 'watch' | 'edit') => WorldId;

export class WorkerDiedError extends Error {
  override name = 'WorkerDiedError';
  readonly reason: Message;

  constructor(reason: Message) {
    super(sayMessage(reason));
    this.reason = reason;
  }
}
