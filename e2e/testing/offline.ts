/** Runs in the page: the version of its offline copy, once that is whole and its bare address has a worker. */
export async function keptVersion() {
  const registration = await navigator.serviceWorker.getRegistration(location.pathname);
  const list = await caches.match('offline.json');
  return registration?.active?.state === 'activated' && list ? (await list.json()).version : null;
}
