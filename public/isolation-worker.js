/**
 * The service worker that isolates the page on a host that sends no headers. `isolation.ts` gives it
 * the page's own address as its scope. Only the document needs the headers: its scripts are of the
 * same origin, and its workers are Blobs, which inherit them.
 */
/** The id of an element in index.html, which a host that minifies the file leaves as it is. */
const PAGE_MARK = 'cannot-start-reason';

addEventListener('install', () => self.skipWaiting());

addEventListener('fetch', (event) => {
  if (event.request.destination === 'document') event.respondWith(fetchIsolated(event.request));
});

async function fetchIsolated(request) {
  const response = await fetch(request);
  if (!(await isThePage(response))) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

/** A worker stays installed after the host has put something else at the address. */
async function isThePage(response) {
  const isHtml = response.headers.get('Content-Type')?.startsWith('text/html');
  return isHtml && (await response.clone().text()).includes(PAGE_MARK);
}
