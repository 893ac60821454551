/** What the page asks of the browser besides elements: time for long tasks, code, storage and seeds. */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';

/** About as much as can be copied without delaying a frame. */
export const SLICE_BYTES = 2 ** 22;

/** Lets the page draw. It waits for a message, not a timer, because a hidden tab's timers are slow. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** About half a frame, so that typing and a running world stay smooth. */
const SLICE_MS = 8;

/** Runs a long task on the page's thread, a slice at a time. Undefined if it was aborted. */
export function runSteps<Value>(steps: Steps<Value>): Promise<Value>;
export function runSteps<Value>(
  steps: Steps<Value>,
  signal: AbortSignal,
): Promise<Value | undefined>;
export async function runSteps<Value>(
  steps: Steps<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  for (;;) {
    await nextTask();
    if (signal?.aborted) return undefined;
    const endMs = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < endMs);
  }
}

/** Waits for a dynamic `import()`. A browser may remember that one failed until the page is reloaded. */
export function fetchCode<Module>(name: Message, loading: Promise<Module>): Promise<Module> {
  return loading.catch(() => {
    throw new InputError(message('page.notFetched', name));
  });
}

/** For what a browser may refuse by throwing, such as `localStorage`. Undefined if it does. */
export function ifAllowed<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Takes what `getContext('2d')` gave, which is null if the browser refuses or is out of memory. */
export function requireContext<Context>(context: Context | null): Context {
  if (context === null) throw new InputError(message('page.noCanvas'));
  return context;
}

/** What to tell the user about anything that was thrown. */
export function reasonOf(error: unknown): Message {
  if (error instanceof InputError) return error.reason;
  return message('page.bug', error instanceof Error ? error.message : String(error));
}

/** Any 32-bit number, each equally likely. */
export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Short enough to read out, or to type after `--seed`. */
export function shortRandomSeed(): number {
  return randomSeed() % 1_000_000;
}
