/** Somebody's program as the judge sees it: a scene in, and answers or a trouble out. */
import { message, type Message } from '#messages/message.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Scene } from '#shared/cells/scene.ts';
import { NOT_RUN, type Reply } from '#worker/cells/judge/examinee.ts';
import { readReply, type Reading } from '#worker/cells/judge/read-reply.ts';
import type { Request, Run, Runner } from './run/run-program.ts';
import { hasSymptom } from './run/runtimes.ts';

/** Room for a generous log beside the answers. */
const LOG_BYTES = 16_000_000;
const FLOOD_BYTES = 1_000_000;
const BYTES_PER_ANSWER = 200;

/** A program is not run again once it has been stopped in all its first runs, or in many. */
const FIRST_RUNS = 3;
const MOST_STOPS = 10;

/** How long a program gets to end after its last answer, before and after it first fails to end. */
const [PATIENT_SECONDS, IMPATIENT_SECONDS] = [0.5, 0.05];
/** A program that prints more than this between two checks is still busy, so its output is not read. */
const QUIET_BYTES = 10_000;

/** What is known of all a program's runs together. */
export interface RunNotes {
  seconds: number;
  hasAnswered: boolean;
  /** A remark on the first text in its output that was not an answer. */
  passedOver?: Message;
  /** A remark, if it does not end after its last answer. */
  lingering?: Message;
}

export class Replies {
  runs = 0;
  readonly notes: RunNotes = { seconds: 0, hasAnswered: false };
  readonly #run: Runner;
  #stops = 0;

  constructor(run: Runner) {
    this.#run = run;
  }

  /** `input` is the scene's file, where it has one. */
  async to(scene: Scene, input: Uint8Array = Buffer.from(writeScene(scene))): Promise<Reply> {
    const neverEnds = this.runs >= FIRST_RUNS && this.#stops === this.runs;
    if (neverEnds || this.#stops >= MOST_STOPS) return NOT_RUN;
    const count = scene.queries.id.length;
    const maxOutputBytes = roomFor(count, LOG_BYTES);
    const run = await this.#run({ input, maxOutputBytes, isFinished: this.#finishWatch(count) });
    this.runs++;
    this.notes.seconds += run.seconds;
    return { errorText: run.errorText, seconds: run.seconds, ...this.#outcome(run, count) };
  }

  #outcome({ output, failure, errorText }: Run, count: number): Reading {
    const isWaiting = failure?.verdict === 'crash' && hasSymptom(errorText, 'wants-input');
    const mayCount = !failure || failure.verdict === 'time-out' || isWaiting;
    const reading = mayCount ? readReply(output, count) : {};
    if (failure && !reading.given) {
      if (failure.verdict !== 'crash') this.#stops++;
      // A program that prints for ever, but slowly, reaches the time limit before the output limit.
      const isFlood = failure.verdict === 'time-out' && output.length > roomFor(count, FLOOD_BYTES);
      const floodMegabytes = isFlood ? FLOOD_BYTES / 1e6 : undefined;
      const fault = message('program.failed', failure.ending, floodMegabytes);
      return { trouble: { verdict: isFlood ? 'endless-output' : failure.verdict, fault } };
    }
    if (failure) this.notes.lingering ??= message(isWaiting ? 'program.waits' : 'program.lingers');
    this.notes.hasAnswered ||= reading.given !== undefined;
    this.notes.passedOver ??= reading.passedOver;
    return { given: reading.given, trouble: reading.trouble };
  }

  /** A program is finished when its answers are all there at two checks in a row. */
  #finishWatch(count: number): Request['isFinished'] {
    const patience = this.notes.lingering ? IMPATIENT_SECONDS : PATIENT_SECONDS;
    let [lookedSeconds, seenBytes, readBytes, isWhole] = [0, 0, 0, false];
    return (output, seconds) => {
      if (seconds < lookedSeconds + patience) return false;
      const { length } = output();
      const isQuiet = length - seenBytes <= QUIET_BYTES;
      const wasWhole = isWhole;
      if (length !== readBytes && isQuiet) {
        [readBytes, isWhole] = [length, readReply(output(), count).given !== undefined];
      }
      [lookedSeconds, seenBytes] = [seconds, length];
      return wasWhole && isWhole && isQuiet;
    };
  }
}

function roomFor(answers: number, logBytes: number): number {
  return BYTES_PER_ANSWER * answers + logBytes;
}
