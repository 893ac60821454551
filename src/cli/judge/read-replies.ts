/** Somebody's program as the judge sees it: a scene in, and answers or a trouble out. */
import { formFault, passedOverNote, readOutput } from '#shared/cells/files/read-output.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import type { Scene } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { NOT_RUN, type Reply } from '#worker/cells/judge/examinee.ts';
import type { Runner } from './run-program.ts';

/** Room for a generous log beside the answers. */
const LOG_BYTES = 16_000_000;
const BYTES_PER_ANSWER = 200;

/** A program is not run again once it has been stopped in all its first runs, or in many. */
const FIRST_RUNS = 3;
const MOST_STOPS = 10;

export class Replies {
  runs = 0;
  /** The program's own, over all its runs. */
  seconds = 0;
  /** What was first passed over among its answers. */
  passedOver: string | undefined;
  readonly #run: Runner | undefined;
  #stops = 0;

  constructor(run: Runner | undefined) {
    this.#run = run;
  }

  /** `input` is the scene's file, where it has one. */
  async to(scene: Scene, input: Uint8Array = Buffer.from(writeScene(scene))): Promise<Reply> {
    const neverEnds = this.runs >= FIRST_RUNS && this.#stops === this.runs;
    if (!this.#run || neverEnds || this.#stops >= MOST_STOPS) return NOT_RUN;
    const count = scene.queries.id.length;
    const { output, failure, ...rest } = await this.#run(
      input,
      LOG_BYTES + BYTES_PER_ANSWER * count,
    );
    this.runs++;
    this.seconds += rest.seconds;
    if (!failure) return { ...rest, ...this.#read(output, count) };
    if (failure.verdict !== 'crash') this.#stops++;
    return {
      ...rest,
      trouble: { verdict: failure.verdict, fault: `The program ${failure.what}.` },
    };
  }

  #read(output: Uint8Array, count: number): Pick<Reply, 'given' | 'trouble'> {
    try {
      const given = readOutput(output, { name: 'The output' });
      const fault = formFault(given, count);
      if (fault) return { trouble: { verdict: 'bad-output', fault } };
      this.passedOver ??= passedOverNote(given);
      return { given };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { trouble: { verdict: 'bad-output', fault: `${error.message}.` } };
    }
  }
}
