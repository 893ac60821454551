/** The script of a process that marks submissions, one at a time. */
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import type { Setup } from './mark-class.ts';
import { markSubmission, type Job } from './mark-submission.ts';

useCatalogue(english);

process.once('message', ({ rule, seed, examination, ...rest }: Setup) => {
  const marking = { ...rest, examination: { ...examination, exam: createExam(rule, seed) } };
  process.on('message', (job: Job) => {
    void markSubmission(job, marking).then((result) => process.send?.(result));
  });
});
process.on('disconnect', () => process.exit());
