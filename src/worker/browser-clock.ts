import type { Clock } from './runtime/scheduling.ts';

/** Yields through a message channel, because timers are throttled and promises starve messages. */
export function createBrowserClock(): Clock {
  const { port1, port2 } = new MessageChannel();
  const due: { callback: (() => void) | null }[] = [];
  port1.onmessage = () => due.shift()?.callback?.();

  return {
    nowMs: () => performance.now(),
    schedule(callback, delayMs) {
      if (delayMs > 0) {
        // Timers drop fractions, and one that fired early would only have to be set again.
        const timer = setTimeout(callback, Math.ceil(delayMs));
        return () => clearTimeout(timer);
      }
      const entry: (typeof due)[number] = { callback };
      due.push(entry);
      port2.postMessage(null);
      return () => (entry.callback = null);
    },
  };
}
