/** One student's row in the marks, as `--json` prints it and as it is stored. */
import * as v from 'valibot';
import { TOPICS } from '#worker/cells/judge/topics.ts';
import { STATUSES } from '../judge/unmarkable.ts';

const TopicSchema = v.picklist([...TOPICS, 'speed']);

export const MarkSchema = v.object({
  /** Unique in a class. */
  id: v.string(),
  name: v.string(),
  status: v.picklist(STATUSES),
  /** From 0 to 100. */
  score: v.nullable(v.number()),
  passed: v.nullable(v.number()),
  total: v.number(),
  topics: v.array(v.object({ id: TopicSchema, passed: v.number(), total: v.number() })),
  mistakes: v.array(v.string()),
  /** Seconds for which the program ran, over all tests but those of speed. */
  time: v.nullable(v.number()),
  /** With `--speed`: the lower of its two rates at the course's sizes. Null if one did not finish. */
  ticksPerSecond: v.optional(v.nullable(v.number())),
  /** With `--speed`: the power of the number of cells with which its time grows, or null. */
  growth: v.optional(v.nullable(v.number())),
  /** The file that it was started from, where that had to be found. */
  program: v.optional(v.string()),
  /** Why a teacher should look at it by hand, in English. Often none. */
  remarks: v.array(v.string()),
});

export type Mark = v.InferOutput<typeof MarkSchema>;

export function topicIds(marks: Mark[]): v.InferOutput<typeof TopicSchema>[] {
  return [...new Set(marks.flatMap(({ topics }) => topics.map(({ id }) => id)))];
}

/** Null if the student has no score, or no tests in that topic. */
export function topicPercent({ score, topics }: Mark, id: string): number | null {
  const topic = topics.find((each) => each.id === id);
  return score === null || !topic?.total ? null : (100 * topic.passed) / topic.total;
}

/** How a student is listed, and what their files are called. */
export function labelOf({ id, name }: Pick<Mark, 'id' | 'name'>): string {
  return id === name ? name : `${id} ${name}`;
}
