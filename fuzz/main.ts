/** Feeds the readers spoilt input. Each must give a result or a clear refusal, within the caps. */
import { Argument, program } from 'commander';
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { seedOption, wholeNumber } from '#cli/conventions/options.ts';
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { ACCEPTED, FINISHED, createCounters, runJob, type Caps, type Job } from './job.ts';
import { inputFor } from './target.ts';
import { TARGETS } from './targets/index.ts';

useCatalogue(english);

const CAPS: Caps = { caseMs: 10_000, heapMegabytes: 256, processMegabytes: 1024 };
const THREAD_SCRIPT = new URL('./thread.js', import.meta.url);
const MAX_CASES = 2 ** 31 - 1;

program
  .name('npm run fuzz --')
  .addArgument(new Argument('[TARGET...]', 'default: all').choices(Object.keys(TARGETS)))
  .option('--seconds <N>', 'the time for each target', wholeNumber(1, 1e6), 60)
  .option('--cases <N>', 'stop each target after this many', wholeNumber(1, MAX_CASES), MAX_CASES)
  .addOption(seedOption().default(randomInt(2 ** 32), 'a new one'))
  .addHelpText('after', '\nExample:\n  npm run fuzz -- scene --seconds 600')
  .action(async (names: string[], options: Pick<Job, 'seed' | 'cases' | 'seconds'>) => {
    for (const name of names.length > 0 ? names : Object.keys(TARGETS)) {
      await fuzz({ ...options, name, counters: createCounters() });
    }
  });
await program.parseAsync();

async function fuzz(job: Job): Promise<void> {
  const { name, seed, counters } = job;
  const fault = await runJob(THREAD_SCRIPT, job, CAPS);
  const [finished, accepted] = [counters[FINISHED], counters[ACCEPTED]];
  console.log(`${name}, seed ${seed}: ${accepted} accepted, ${finished - accepted} refused`);
  if (fault === undefined) return;

  process.exitCode = 1;
  const path = `build/fuzz-${name}-${seed}-${finished}`;
  console.error(`Case ${finished} failed. ${fault}`);
  writeFileSync(path, inputFor(TARGETS[name], seed, finished));
  console.error(`Its input is in ${path}. Again: npm run fuzz -- ${name} --seed ${seed}`);
}
