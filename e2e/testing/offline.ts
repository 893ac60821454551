/** Runs in the page: the version of its offline copy, once that is whole and both scopes are taken. */
export async function keptVersion() {
  const registrations = await navigator.serviceWorker.getRegistrations();
  const active = registrations.filter((each) => each.active?.state === 'activated');
  const list = await caches.match('offline.json');
  return active.length === 2 && list ? (await list.json()).version : null;
}
