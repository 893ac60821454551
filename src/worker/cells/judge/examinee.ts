/** The program under test: how to ask it questions that it can answer, and how to shrink a failure. */
import type { Message } from '#messages/message.ts';
import { poseAt, type Answers } from '#shared/cells/answers.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { roundingError, type Rounding } from '#shared/cells/rounding.ts';
import type { Scene } from '#shared/cells/scene.ts';
import { rounded, toScene, type Layout, type Query } from './layout.ts';

/** The verdicts on a run that gave no answers to judge. */
export const TROUBLES = [
  'crash',
  'time-out',
  'out-of-memory',
  'endless-output',
  'bad-output',
] as const;
export type Trouble = (typeof TROUBLES)[number];

/** These are printed in JSON, so they never change. */
export type Verdict = 'passed' | 'wrong-answer' | 'too-slow' | 'not-run' | Trouble;

export interface Reply {
  /** A readable answer for each query. */
  given?: Answers;
  /** Otherwise, what went wrong, and a sentence on it. */
  trouble?: { verdict: Trouble; fault: Message };
  errorText: string;
  seconds: number;
}

export const NOT_RUN: Reply = { errorText: '', seconds: 0 };

/** Runs the program once. The program gets only the scene; the rest is for whoever records the runs. */
export type Program = (scene: Scene, request: Request) => Promise<Reply>;

export type Request = Omit<Trial, 'reply'> & Reason;

/** Why a scene is asked. All but a `question` follow up on something that went wrong. */
export interface Reason {
  purpose:
    | 'question'
    /** Half of a sheet that got no answers. */
    | 'split'
    /** A room by itself, for a named mistake that shows in too many rooms to be the index's doing. */
    | 'illustrate'
    /** The same, for one that shows in only a few. */
    | 'confirm'
    /** Rooms in other places, to see whether the index is why they went wrong. */
    | 'doubt'
    /** A crowd's tick in another form, to see whether a missed cell is then found. */
    | 'control'
    /** The cells around a mismatch in a crowd. */
    | 'crop'
    | 'shrink';
  /** For rooms that were asked before: each cell's likely answer, by id. */
  guess?: (blamesIndex: boolean) => Pose[];
}

const QUESTION: Reason = { purpose: 'question' };

export interface Question {
  tick: number;
  id: number;
}

/** A query, with the tick that it is meant to be answered from. */
export type TimedQuestion = Question & Query;

/** One run of the program: what it was asked, and its reply. */
export interface Trial {
  name: string;
  layout: Layout;
  queries: TimedQuestion[];
  reply: Reply;
}

/** A run that was compared with the answers that its test expects. */
export interface TestResult {
  trial: Trial;
  expected: Answers;
  verdict: Verdict;
}

/** Added to equal times to tell them apart. It is too little to reach another tick. */
const SPACING_SECONDS = 1e-10;
const MOST_SHRINKING_RUNS = 40;
const MOST_SHRINKING_SECONDS = 30;

/** A time early in a tick, so that rounding down and rounding to the nearest agree on it. */
export function timeInTick(tick: number): number {
  return rounded((tick + 0.2) / TICKS_PER_SECOND, 2);
}

export class Examinee {
  readonly #program: Program;
  /** For each tick, a time at which this program answers from it. */
  readonly times = new Map<number, number>();
  /** Whether it reorders or drops the answers to queries that have the same time. */
  needsDistinctTimes = false;
  /** Whether it prints its answers in order of id, so that the queries must be in that order too. */
  needsOrderById = false;
  /** Whether a room's answer has differed from one place to another, which casts doubt on its index. */
  dependsOnPlace = false;
  /** How it rounds what it prints, if it does. */
  rounding: Rounding | undefined;

  constructor(program: Program) {
    this.#program = program;
  }

  /** How far a coordinate that it prints may be from the one that it holds. Rooms lie below 1,000. */
  printError(largest = 999): number {
    return roundingError(largest, this.rounding);
  }

  /** Uses only times and orders that the program gets right, so a mistake in those costs no more. */
  async ask(
    name: string,
    layout: Layout,
    questions: readonly Question[],
    reason = QUESTION,
  ): Promise<Trial> {
    const queries = this.queriesFor(questions);
    if (queries) return this.askAt(name, layout, queries, reason);
    return { name, layout, queries: [], reply: NOT_RUN };
  }

  async askAt(
    name: string,
    layout: Layout,
    queries: TimedQuestion[],
    reason = QUESTION,
  ): Promise<Trial> {
    const request = { name, layout, queries, ...reason };
    return { name, layout, queries, reply: await this.#program(toScene(layout, queries), request) };
  }

  /** Undefined if no time is known for one of the ticks. */
  queriesFor(questions: readonly Question[]): TimedQuestion[] | undefined {
    const sorted = questions.toSorted(
      (a, b) => (this.needsOrderById ? a.id - b.id : 0) || a.tick - b.tick || a.id - b.id,
    );
    const spacing = this.needsDistinctTimes ? SPACING_SECONDS : 0;
    const queries = sorted.map(({ tick, id }, row) => {
      return { tick, id, seconds: rounded((this.times.get(tick) ?? NaN) + row * spacing, 10) };
    });
    return queries.some(({ seconds }) => Number.isNaN(seconds)) ? undefined : queries;
  }

  /** The same run with only these cells, which keep their order and their queries. */
  askWithOnly(trial: Trial, ids: readonly number[], purpose: 'crop' | 'shrink'): Promise<Trial> {
    const newIds = new Map(ids.toSorted((a, b) => a - b).map((id, newId) => [id, newId]));
    const cells = trial.layout.cells.filter((_, id) => newIds.has(id));
    const queries = trial.queries.flatMap((query) => {
      const id = newIds.get(query.id);
      return id === undefined ? [] : [{ ...query, id }];
    });
    if (queries.length === 0) return Promise.resolve({ ...trial, reply: NOT_RUN });
    return this.askAt(trial.name, { ...trial.layout, cells }, queries, { purpose });
  }

  /**
   * Delta debugging: tries a scene without each half of its cells, then each quarter, and so on.
   * `culpritsIn` gives the ids that must stay if a run still fails. The furthest from them go first.
   */
  async shrink(failure: Trial, culpritsIn: (trial: Trial) => number[] | undefined): Promise<Trial> {
    let [smallest, runs, seconds] = [failure, 0, 0];
    let spare = furthestFirst(failure.layout, culpritsIn(failure) ?? []);
    for (let size = Infinity; size > 1 && spare.length > 0;) {
      size = Math.ceil(Math.min(size, spare.length) / 2);
      for (let start = 0; start < spare.length;) {
        if (runs++ === MOST_SHRINKING_RUNS || seconds > MOST_SHRINKING_SECONDS) return smallest;
        const gone = new Set(spare.slice(start, start + size));
        const ids = [...smallest.layout.cells.keys()].filter((id) => !gone.has(id));
        const trial = await this.askWithOnly(smallest, ids, 'shrink');
        const culprits = culpritsIn(trial);
        seconds += trial.reply.seconds;
        if (!culprits) start += size;
        else [smallest, spare] = [trial, furthestFirst(trial.layout, culprits)];
        size = Math.min(size, Math.ceil(spare.length / 2));
      }
    }
    return smallest;
  }

  /** The smallest scene found on which the program still fails to answer, with the same verdict. */
  shrinkTrouble(failure: Trial): Promise<Trial> {
    const verdict = failure.reply.trouble?.verdict;
    return this.shrink(failure, ({ reply }) =>
      reply.trouble?.verdict === verdict ? [] : undefined,
    );
  }
}

/** The ids of all but the culprits. */
function furthestFirst({ cells }: Layout, culprits: number[]): number[] {
  const centre = cells[culprits.at(0) ?? 0];
  const apart = cells.map(({ x, y }) => Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)));
  return [...cells.keys()]
    .filter((id) => !culprits.includes(id))
    .sort((a, b) => apart[b] - apart[a]);
}

/** Whether a run ended by itself without answers. Such a run is cheap to repeat. */
export function endedBadly({ reply: { trouble } }: Trial): boolean {
  return trouble?.verdict === 'crash' || trouble?.verdict === 'bad-output';
}

/** Each of the cells at each of the ticks. */
export function everyCell({ cells }: Layout, ticks: readonly number[]): Question[] {
  return ticks.flatMap((tick) => cells.map((_, id) => ({ tick, id })));
}

/** The answers by tick, and then by id. */
export function framesOf({ queries, reply: { given } }: Trial): Map<number, Pose[]> {
  const frames = new Map<number, Pose[]>();
  if (!given) return frames;
  queries.forEach(({ tick, id }, row) => {
    const frame = frames.get(tick) ?? [];
    frame[id] = poseAt(given, row);
    frames.set(tick, frame);
  });
  return frames;
}

/** From `first` to `last`, both included. */
export function ticksFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
