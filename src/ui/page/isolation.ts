import { installServiceWorker, ownScope } from './service-worker.ts';

const PATIENCE_MS = 3000;
const RELOADING_KEY = `rgby-reloading-for-isolation ${location.pathname}`;

/**
 * Threads need cross-origin isolation, which takes two headers. Where the host does not send them,
 * a service worker adds them, from the next load on. Resolves once the page is isolated or cannot
 * be; never resolves if the page is reloading.
 */
export async function obtainIsolation(): Promise<void> {
  const isInScope = location.href.startsWith(ownScope());
  // Nothing reads the word `isolated`. Without it, the bare `?` would be taken for a link that was cut off.
  const nextAddress = isInScope ? location.href : `${ownScope()}isolated${location.hash}`;
  try {
    const hasJustTried = isResultOfTrying();
    sessionStorage.removeItem(RELOADING_KEY);
    // A frame is isolated only by the page around it.
    const canTry = 'serviceWorker' in navigator && window === top;
    if (crossOriginIsolated || hasJustTried || !canTry) return;
    const tooLate = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    if (!(await Promise.race([installServiceWorker(), tooLate]))) return;
    sessionStorage.setItem(RELOADING_KEY, nextAddress);
  } catch {
    // Private windows may refuse service workers. The page then runs on one thread, and says so.
    return;
  }
  if (isInScope) location.reload();
  else location.replace(nextAddress);
  await new Promise(() => undefined);
}

/**
 * Whether this load is the reload that was to isolate the page. The key may be left from an earlier
 * try, since an isolated page has its own copy of the storage, so the address must match too.
 */
function isResultOfTrying(): boolean {
  const triedAddress = sessionStorage.getItem(RELOADING_KEY);
  const [load] = performance.getEntriesByType('navigation');
  const wasRedirected = load instanceof PerformanceNavigationTiming && load.redirectCount > 0;
  return triedAddress === location.href || (triedAddress !== null && wasRedirected);
}
