import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { OUTCOMES, type Diagnosis } from '#shared/cells/diagnosis.ts';
import { COURSE_TOLERANCE, type Tolerance } from '#shared/cells/tolerance.ts';
import type { Grade } from '#shared/cells/types.ts';

/** What is known so far of a file of answers, at one tolerance. */
export interface Results {
  tolerance: Tolerance;
  grade?: Grade;
  diagnosis?: Diagnosis | 'stopped';
}

const PoseSchema = v.object({ x: v.number(), y: v.number(), colour: v.picklist([0, 1, 2, 3]) });

/** Versions 1 and 2 hold English sentences where version 3 holds messages. */
const MessageSchema = v.union([
  v.custom<Message>((stored) => v.is(v.object({ code: v.string() }), stored)),
  v.pipe(
    v.string(),
    v.transform((text) => message('common.verbatim', text)),
  ),
]);
const Note = v.optional(MessageSchema);

const WrongAnswerSchema = v.object({
  line: v.number(),
  query: v.object({ id: v.number(), tick: v.number() }),
  radius: v.number(),
  given: PoseSchema,
  expected: PoseSchema,
});

const GradeSchema = v.variant('kind', [
  v.object({ kind: v.literal('malformed'), fault: MessageSchema, passedOver: Note }),
  v.object({
    kind: v.literal('compared'),
    total: v.number(),
    wrong: v.number(),
    earliest: v.array(WrongAnswerSchema),
    precision: Note,
    passedOver: Note,
  }),
]);

const DiagnosisSchema = v.object({
  outcome: v.picklist(OUTCOMES),
  mistakes: v.array(v.object({ id: v.string(), does: v.string(), mend: v.string() })),
  lookalikes: v.array(v.string()),
});

/** A stored format. */
const StoredResultsSchema = v.object({
  version: v.picklist([1, 2, 3]),
  tolerance: v.union([v.object({ percent: v.number() }), v.object({ absolute: v.number() })]),
  grade: v.optional(GradeSchema),
  diagnosis: v.optional(v.union([v.literal('stopped'), DiagnosisSchema])),
});

export function writeResults(results: Results): unknown {
  return { ...results, version: 3 };
}

/** Results of a later version count as none, since their file can be graded again. */
export function readResults(given: unknown): Results {
  const { success, output: stored } = v.safeParse(StoredResultsSchema, given);
  if (!success) return { tolerance: COURSE_TOLERANCE };
  // Version 1 named a mistake without ruling out its lookalikes, so that search is made again.
  const isUnproven = stored.version === 1 && stored.diagnosis !== 'stopped';
  return isUnproven ? { ...stored, diagnosis: undefined } : stored;
}
