/** The script of a process that marks submissions, one at a time. */
import { createExam } from '#worker/cells/judge/examine.ts';
import { speak } from '../conventions/language.ts';
import type { Setup } from './mark-class.ts';
import { markSubmission, type Job } from './mark-submission.ts';

process.once('message', ({ language, rule, seed, examination, ...rest }: Setup) => {
  const speaking = speak(language);
  const marking = { ...rest, examination: { ...examination, exam: createExam(rule, seed) } };
  process.on('message', (job: Job) => {
    void speaking.then(() => markSubmission(job, marking)).then((result) => process.send?.(result));
  });
});
process.on('disconnect', () => process.exit());
