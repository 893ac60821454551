/**
 * The built page over HTTP, for this machine only. Every response comes from a table that is made
 * at the start, so no request ever names a path on the disk.
 */
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import openAddress from 'open';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { InputError } from '#shared/input-error.ts';
import { ISOLATION_HEADERS } from '#shared/isolation-headers.ts';
import { isMeantAsSession, unseal } from '#shared/session/envelope.ts';
import { readAndKeep, withStart, type Input } from './conventions/input.ts';
import { namedLanguage } from './conventions/language.ts';
import { print, printNote } from './conventions/print.ts';
import { readSessionBytes } from './conventions/read-session.ts';
import { systemCause, systemCode } from './conventions/system.ts';

export interface ServedFile {
  /** The name that the page will show. */
  name: string;
  bytes: Uint8Array;
}

interface Settings {
  file?: ServedFile;
  /** Further parameters for the page's address. */
  parameters?: Record<string, string>;
  port?: number;
  open: boolean;
}

interface Site {
  /** Bodies by decoded path. */
  files: Map<string, Uint8Array>;
  /** The query to which a bare address is redirected, if not empty. */
  query: string;
}

/** The build puts the page beside the folder of scripts. */
export const PAGE_FOLDER = new URL('../page/', import.meta.url);

const LOOPBACK = '127.0.0.1';
/** Browsers store by address, so the usual port stays the same. It is RGBY on a keypad. */
export const DEFAULT_PORT = 7429;
/** Hyper-V reserves ports a hundred at a time, and often several hundreds in a row. */
const LAST_SPARE_PORT = 9999;

const METHODS = ['GET', 'HEAD'];

const CONTENT_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

/** The page fetches the user's file from here. It is never given a type that a browser runs. */
const USER_FILE_FOLDER = '/file/';

/** Another site can point its own name at 127.0.0.1, but cannot make a browser send these. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Starts the server, which runs until the process is stopped, and prints its address. */
export async function servePage({ file, parameters, port, open }: Settings): Promise<void> {
  const files = readPage(fileURLToPath(PAGE_FOLDER));
  if (file) files.set(USER_FILE_FOLDER + file.name, file.bytes);
  const search = new URLSearchParams({ ...(file && { file: file.name }), ...parameters });
  const language = namedLanguage();
  if (language) search.set('lang', language);
  const query = search.size > 0 ? `?${search.toString()}` : '';

  const server = createPageServer({ files, query });
  await listen(server, port);

  const bound = server.address();
  if (typeof bound !== 'object' || !bound) throw new Error('The server has no port');
  const address = `http://${LOOPBACK}:${bound.port}/${query}`;
  print(`${address}\n`);
  printNote(message('serve.serving'));

  const name = process.env.BROWSER;
  if (!open || name === 'none') return;
  await openAddress(address, name ? { app: { name } } : {}).catch(() =>
    printNote(message('serve.noBrowser')),
  );
}

/** Checks a scene or a session as it reads it, so that a fault is reported in the terminal. */
export function servedWorld(input: Input, name = 'scene.txt'): ServedFile {
  const peeked = withStart(input);
  if (!isMeantAsSession(name, peeked.start))
    return { name, bytes: readAndKeep(peeked, readScene).bytes };
  const bytes = readSessionBytes(peeked);
  unseal(input.name, bytes);
  return { name, bytes };
}

/** Listens on the given port, or else on the first free one from the default up. */
export async function listen(server: Server, port: number | undefined): Promise<void> {
  const obstacle = await tryListening(server, port ?? DEFAULT_PORT);
  if (!obstacle) return;
  if (port !== undefined) throw new InputError(message('serve.portRefused', port, obstacle));

  for (let spare = DEFAULT_PORT + 1; spare <= LAST_SPARE_PORT; spare++) {
    if (await tryListening(server, spare)) continue;
    printNote(message('serve.otherPort', DEFAULT_PORT, obstacle, spare));
    return;
  }
  throw new InputError(message('serve.noFreePort', DEFAULT_PORT, LAST_SPARE_PORT));
}

/** Returns why the port cannot be had, if another one might do. */
async function tryListening(
  server: Server,
  port: number,
): Promise<'inUse' | 'reserved' | undefined> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return undefined;
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return 'inUse';
    if (systemCode(error) === 'EACCES') return 'reserved';
    throw new InputError(message('cannot.listen', port, systemCause(error)));
  }
}

export function readPage(folder: string): Site['files'] {
  if (!existsSync(join(folder, 'index.html'))) throw new InputError(message('serve.notBuilt'));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return new Map(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]),
  );
}

export function createPageServer(site: Site): Server {
  return createServer((request, response) => {
    const { status, body, headers } = replyTo(request, site);
    response.writeHead(status, {
      ...ISOLATION_HEADERS,
      'Cross-Origin-Resource-Policy': 'same-origin',
      'X-Content-Type-Options': 'nosniff',
      'Content-Type': 'text/plain; charset=utf-8',
      'Content-Length': Buffer.byteLength(body),
      'Cache-Control': 'no-store',
      ...headers,
    });
    response.end(body);
  });
}

function replyTo(
  { method = '', url = '/', headers: { host = '' } }: IncomingMessage,
  site: Site,
): { status: number; body: Uint8Array | string; headers?: Record<string, string> } {
  if (!LOCAL_HOST.test(host)) return { status: 403, body: say('serve.wrongHost', LOOPBACK) };
  if (!METHODS.includes(method)) {
    return { status: 405, body: say('serve.notAllowed'), headers: { Allow: METHODS.join(', ') } };
  }
  if (url === '/' && site.query !== '') {
    return { status: 302, body: '', headers: { Location: site.query } };
  }

  const path = pathOf(url);
  const body = site.files.get(path);
  if (!body) return { status: 404, body: say('serve.notFound') };
  const type = path.startsWith(USER_FILE_FOLDER) ? undefined : CONTENT_TYPES[extname(path)];
  const headers = {
    'Content-Type': type ?? 'application/octet-stream',
    // The build puts a hash of the content into the name of every asset.
    ...(path.startsWith('/assets/') && { 'Cache-Control': 'max-age=31536000, immutable' }),
  };
  return { status: 200, body, headers };
}

function pathOf(url: string): string {
  const [path] = url.split('?');
  try {
    return path === '/' ? '/index.html' : decodeURIComponent(path);
  } catch {
    return '';
  }
}
