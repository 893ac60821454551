/** Somebody's program as the judge sees it: a scene in, and answers or a trouble out. */
import { formFault, passedOverNote, readOutput } from '#shared/cells/files/read-output.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Scene } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { NOT_RUN, type Reply } from '#worker/cells/judge/examinee.ts';
import type { Request, Run, Runner } from './run/run-program.ts';

/** Room for a generous log beside the answers. */
const LOG_BYTES = 16_000_000;
const FLOOD_BYTES = 1_000_000;
const BYTES_PER_ANSWER = 200;

/** A program is not run again once it has been stopped in all its first runs, or in many. */
const FIRST_RUNS = 3;
const MOST_STOPS = 10;

/** How long a program gets to end after its last answer: at first, and once it has failed to. */
const [PATIENT_SECONDS, IMPATIENT_SECONDS] = [0.5, 0.05];
/** A program that prints more than this between two looks is not done, and is not read. */
const QUIET_BYTES = 10_000;
/** How Python, Java and Node fail when they wait for Enter, and there is no keyboard. */
const WANTS_INPUT =
  /EOF(?:Error|Exception|:)|NoSuchElementException|Stream closed|closed file|readLine\(|System\.console|\/dev\/tty/;

const LINGERS = 'The program does not end after its last answer. Its answers count.';
const WAITS = 'The program waits for more input after its last answer. Its answers count.';

export class Replies {
  runs = 0;
  /** The program's own, over all its runs. */
  seconds = 0;
  hasAnswered = false;
  /** What was first passed over among its answers. */
  passedOver: string | undefined;
  /** What it does in place of ending. */
  lingering: string | undefined;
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
    this.seconds += run.seconds;
    return { errorText: run.errorText, seconds: run.seconds, ...this.#outcome(run, count) };
  }

  #outcome({ output, failure, errorText }: Run, count: number): Reading {
    const isWaiting = failure?.verdict === 'crash' && WANTS_INPUT.test(errorText);
    const mayCount = !failure || failure.verdict === 'time-out' || isWaiting;
    const reading = mayCount ? read(output, count) : {};
    if (failure && !reading.given) {
      if (failure.verdict !== 'crash') this.#stops++;
      // One that writes a few bytes at a time uses up its time before its room.
      const isFlood = failure.verdict === 'time-out' && output.length > roomFor(count, FLOOD_BYTES);
      const fault = `The program ${failure.what}${isFlood ? ', and had printed over 1 MB' : ''}.`;
      return { trouble: { verdict: isFlood ? 'endless-output' : failure.verdict, fault } };
    }
    if (failure) this.lingering ??= isWaiting ? WAITS : LINGERS;
    this.hasAnswered ||= reading.given !== undefined;
    this.passedOver ??= reading.passedOver;
    return { given: reading.given, trouble: reading.trouble };
  }

  /** A program is finished when its answers are all there at two looks in a row. */
  #finishWatch(count: number): Request['isFinished'] {
    const patience = this.lingering ? IMPATIENT_SECONDS : PATIENT_SECONDS;
    let [lookedSeconds, seenBytes, readBytes, isWhole] = [0, 0, 0, false];
    return (output, seconds) => {
      if (seconds < lookedSeconds + patience) return false;
      const { length } = output();
      const isQuiet = length - seenBytes <= QUIET_BYTES;
      const wasWhole = isWhole;
      if (length !== readBytes && isQuiet) {
        [readBytes, isWhole] = [length, read(output(), count).given !== undefined];
      }
      [lookedSeconds, seenBytes] = [seconds, length];
      return wasWhole && isWhole && isQuiet;
    };
  }
}

function roomFor(answers: number, logBytes: number): number {
  return BYTES_PER_ANSWER * answers + logBytes;
}

type Reading = Pick<Reply, 'given' | 'trouble'> & { passedOver?: string };

function read(output: Uint8Array, count: number): Reading {
  try {
    const given = readOutput(output, { name: 'The output' });
    const fault = formFault(given, count);
    if (fault) return { trouble: { verdict: 'bad-output', fault } };
    return { given, passedOver: passedOverNote(given) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { trouble: { verdict: 'bad-output', fault: `${error.message}.` } };
  }
}
