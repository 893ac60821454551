import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { isMessage } from '#messages/say.ts';
import { COURSE_TOLERANCE, type Tolerance } from '#shared/cells/answers.ts';
import { OUTCOMES, type Diagnosis, type MistakeId } from '#shared/cells/diagnosis.ts';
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
  v.custom<Message>(isMessage),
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

const MistakeSchema = v.object({
  id: v.custom<MistakeId>((id) => isMessage({ code: `mistake.${String(id)}.does`, values: [] })),
  miscount: v.optional(
    v.object({ meant: v.number(), counted: v.number(), watcher: v.optional(v.number()) }),
  ),
});

const DiagnosisSchema = v.object({
  outcome: v.picklist(OUTCOMES),
  mistakes: v.array(MistakeSchema),
  lookalikes: v.array(v.string()),
});

/** A stored format. */
const StoredResultsSchema = v.object({
  version: v.picklist([1, 2, 3]),
  tolerance: v.union([v.object({ percent: v.number() }), v.object({ absolute: v.number() })]),
  grade: v.fallback(v.optional(GradeSchema), undefined),
  diagnosis: v.fallback(v.optional(v.union([v.literal('stopped'), DiagnosisSchema])), undefined),
});

export function writeResults(results: Results): unknown {
  return { ...results, version: 3 };
}

/** Whatever cannot be read is left out, and so is worked out again from the file of answers. */
export function readResults(given: unknown): Results {
  const { success, output: stored } = v.safeParse(StoredResultsSchema, given);
  if (!success) return { tolerance: COURSE_TOLERANCE };
  const { version, diagnosis } = stored;
  if (version === 3 || typeof diagnosis !== 'object') return stored;
  // Version 1 named a mistake without ruling out its lookalikes. Version 2 lacks `miscount`.
  const isWhole =
    version === 2 && diagnosis.mistakes.every(({ id }) => id !== 'wrong-colour-counted');
  return isWhole ? stored : { ...stored, diagnosis: undefined };
}
