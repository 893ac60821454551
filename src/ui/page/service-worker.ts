/** Registers `worker/service-main.ts`, which isolates the page and keeps a copy for use offline. */

/**
 * A scope covers every address that starts with it. Ending in `?`, it covers this page alone: not the
 * rest of its folder, which is the host's, as is any service worker that has the folder as its scope.
 */
export function ownScope(): string {
  return `${bareAddress()}?`;
}

function bareAddress(): string {
  return location.origin + location.pathname;
}

/** `serviceWorker.ready` would not do: it may be the host's worker, or this page may be out of scope. */
export async function installServiceWorker(): Promise<ServiceWorker> {
  const registration = await register(ownScope());
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker?.state !== 'activated') {
    await new Promise((resolve) => worker?.addEventListener('statechange', resolve));
  }
  return worker;
}

/**
 * Has the worker bring its copy up to date. No scope covers a folder's bare address without the rest of
 * the folder, so that one is taken only while it is free, and the worker gives it up to any other page.
 */
export async function keepOfflineCopy(): Promise<void> {
  try {
    (await installServiceWorker()).postMessage('update');
    if (!(await navigator.serviceWorker.getRegistration(bareAddress())))
      await register(bareAddress());
  } catch {
    // Plain HTTP and private windows may have no service workers. The page then needs its host.
  }
}

function register(scope: string): Promise<ServiceWorkerRegistration> {
  return navigator.serviceWorker.register('./page-worker.js', { scope });
}
