import type { Steps } from '#shared/steps.ts';
import type { Clock } from './clock.ts';

/** The most that a command waits for such work. */
const TURN_MS = 15;

/** Runs long work in turns, with ticks and commands in between. The first turn is taken at once. */
export async function runInTurns<Value>(steps: Steps<Value>, clock: Clock): Promise<Value> {
  for (;;) {
    const endMs = clock.nowMs() + TURN_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (clock.nowMs() < endMs);
    await new Promise<void>((resume) => clock.schedule(resume, 0));
  }
}
