const PATIENCE_MS = 3000;
const RELOADING_KEY = 'rgby-reloading-for-isolation';

/**
 * Threads need cross-origin isolation, which takes two headers. Where the host does not send them,
 * a service worker adds them, from the next load on. Resolves once the page is isolated or cannot
 * be; never resolves if the page is reloading.
 */
export async function obtainIsolation(): Promise<void> {
  try {
    const hasJustTried = sessionStorage.getItem(RELOADING_KEY) !== null;
    sessionStorage.removeItem(RELOADING_KEY);
    if (crossOriginIsolated || hasJustTried || !('serviceWorker' in navigator)) return;
    const tooLate = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    if (!(await Promise.race([installServiceWorker(), tooLate]))) return;
    sessionStorage.setItem(RELOADING_KEY, 'yes');
  } catch {
    // Private windows and sandboxed frames refuse service workers. The page then runs on one thread, and says so.
    return;
  }
  location.reload();
  await new Promise(() => undefined);
}

/** Why a page without shared memory has none: in two or three words, and in full. */
export function whyOneThread(): { brief: string; reason: string } {
  const [brief, cause] = crossOriginIsolated
    ? ['no shared memory', 'This browser has no shared memory, so the page runs']
    : ['not isolated', 'This page is not cross-origin isolated, so it runs'];
  return { brief, reason: `${cause} on one thread. Results are the same, only slower.` };
}

async function installServiceWorker(): Promise<true> {
  await navigator.serviceWorker.register('./coi-serviceworker.js');
  await navigator.serviceWorker.ready;
  return true;
}
