/** Runs one target's cases, in a thread that main.ts can end if a case hangs or swells. */
import { workerData } from 'node:worker_threads';
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { ACCEPTED, FINISHED, type Job } from './job.ts';
import { inputFor, verdictOn } from './target.ts';
import { TARGETS } from './targets/index.ts';

useCatalogue(english);

const { name, seed, cases, seconds, counters } = workerData as Job;
const target = TARGETS[name];
const endMs = performance.now() + 1000 * seconds;

for (let index = 0; index < cases && performance.now() < endMs; index++) {
  const verdict = verdictOn(target, inputFor(target, seed, index));
  if (verdict === 'accepted') Atomics.add(counters, ACCEPTED, 1);
  Atomics.add(counters, FINISHED, 1);
}
