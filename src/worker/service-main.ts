/**
 * The service worker. It isolates the page on a host that sends no headers, and keeps a copy of the
 * page for when the host cannot be reached. The host is always asked first, so the copy is never
 * shown in place of anything newer. `ui/page/service-worker.ts` registers it, and explains its two
 * scopes. It is built as `page-worker.js`, a script that imports nothing.
 */
import type { OfflineList } from '#shared/offline-list.ts';

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const PAGE = pageAt(scope);
const FOLDER = new URL('.', location.href).href;
const CACHE = `rgby:${PAGE}`;
const LIST = 'offline.json';
/** The id of an element in index.html, which a host that minifies the file leaves as it is. */
const PAGE_MARK = 'cannot-start-reason';

/** Should a browser come back to this worker after all, it is not sent round for ever. */
let hasSteppedAside = false;

self.addEventListener('install', () => void self.skipWaiting());
self.addEventListener('activate', (event) => event.waitUntil(claimOwnTabs()));
self.addEventListener('message', (event) =>
  event.waitUntil(navigator.locks.request(CACHE, updateCopy)),
);

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(FOLDER)) return;
  if (request.mode !== 'navigate') event.respondWith(fetchFile(request));
  else if (pageAt(request.url) === PAGE) event.respondWith(fetchPage(request));
  else if (!hasSteppedAside) event.respondWith(fetchNeighbour(request));
});

function pageAt(address: string): string {
  return address.split(/[?#]/)[0].replace(/\/index\.html$/, '/');
}

/** So that the tab of a first visit gets its later scripts from the copy too, if it must. */
async function claimOwnTabs(): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isOthers = ({ url }: Client): boolean => url.startsWith(scope) && pageAt(url) !== PAGE;
  if (!tabs.some(isOthers)) await self.clients.claim();
}

async function fetchPage(request: Request): Promise<Response> {
  const response = await fetch(request, { cache: 'no-cache' }).catch(() => copyOf(PAGE));
  if (!response) return Response.error();
  if (await isThePage(response))
    return request.destination === 'document' ? isolated(response) : response;
  // The host has taken the page away, or another program now has its port.
  if (response.ok || response.status === 404)
    await Promise.all([stepAside(), caches.delete(CACHE)]);
  return response;
}

async function isThePage(response: Response): Promise<boolean> {
  return isHtml(response) && (await response.clone().text()).includes(PAGE_MARK);
}

/** Only the document needs the headers: its scripts are of the same origin, and its workers are Blobs. */
function isolated(response: Response): Response {
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

/** An open tab may want a script of a build that the host no longer has. */
async function fetchFile(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error());
  return isWhatWasAsked(response, request.url) ? response : ((await copyOf(request)) ?? response);
}

/** Some hosts answer with their front page for any file that they lack. */
function isWhatWasAsked(response: Response, address: string): boolean {
  return response.ok && (address.endsWith('.html') || !isHtml(response));
}

function isHtml(response: Response): boolean {
  return response.headers.get('Content-Type')?.startsWith('text/html') ?? false;
}

/**
 * Another page in the folder is the host's, and must be under no worker of ours. So this registration
 * ends, until the next visit to the page, and the browser is told to ask again.
 */
async function fetchNeighbour(request: Request): Promise<Response> {
  if (await copyOf(request)) return fetchFile(request);
  // While the host is out of reach, the page's bare address still needs this worker.
  const isReachable = await fetch(LIST, { method: 'HEAD', cache: 'no-store' }).catch(() => false);
  if (!isReachable) return fetch(request).catch(() => Response.error());
  await stepAside();
  return Response.redirect(request.url, 307);
}

function stepAside(): Promise<boolean> {
  hasSteppedAside = true;
  return self.registration.unregister();
}

function copyOf(request: RequestInfo): Promise<Response | undefined> {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/**
 * Scripts and styles are named by their content, so two builds can lie side by side, and the page,
 * which goes in after them, decides which is used. The build before stays for tabs that are open.
 */
async function updateCopy(): Promise<void> {
  const latest = await readList(await download(LIST, 'no-cache'));
  const kept = await copyOf(LIST).then((copy) => copy && readList(copy));
  if (kept?.version === latest.version) return;

  const cache = await caches.open(CACHE);
  const keep = async (file: string): Promise<void> => {
    await cache.put(
      file,
      await download(file, file.startsWith('assets/') ? 'default' : 'no-cache'),
    );
  };
  await Promise.all(latest.files.map(keep));
  // With a query, `rgby serve FILE` does not redirect to its file.
  const page = await fetch(`${scope}offline`, { cache: 'no-cache' });
  const html = await page.text();
  if (!html.includes(latest.script)) throw new Error('The host is between two builds.');
  await cache.put(PAGE, new Response(html, page));
  await cache.put(LIST, Response.json(latest));

  const wanted = [PAGE, LIST, ...latest.files, ...(kept?.files ?? [])];
  const addresses = new Set(wanted.map((file) => new URL(file, FOLDER).href));
  for (const { url } of await cache.keys()) if (!addresses.has(url)) await cache.delete(url);
}

function readList(response: Response): Promise<OfflineList> {
  return response.json();
}

async function download(file: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(file, { cache, priority: 'low' });
  if (isWhatWasAsked(response, file)) return response;
  throw new Error(`The host has no ${file}.`);
}
