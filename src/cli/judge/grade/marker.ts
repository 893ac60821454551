/** The script of a process that marks submissions, one at a time. */
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { markSubmission, type Marking } from './mark-submission.ts';
import type { Job, Setup } from './marker-process.ts';

useCatalogue(english);

process.once('message', ({ rule, seed, examination, ...rest }: Setup) => {
  const marking: Marking = {
    ...rest,
    examination: { ...examination, exam: createExam(rule, seed) },
  };
  process.on('message', ({ student, work }: Job) => {
    void markSubmission(student, work, marking).then((result) => process.send?.(result));
  });
});
process.on('disconnect', () => process.exit());
