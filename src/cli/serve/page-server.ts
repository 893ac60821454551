/**
 * The built page over HTTP, for this machine only. Every response comes from a table that is made
 * at the start, so no request ever names a path on the disk.
 */
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { extname, join, sep } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { ISOLATION_HEADERS } from '#shared/isolation-headers.ts';

export interface Site {
  /** Bodies by decoded path. */
  files: Map<string, Uint8Array>;
  /** The query that a bare address is sent on to, or nothing. */
  query: string;
}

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
export const USER_FILE_FOLDER = '/file/';

/** Another site can point its own name at 127.0.0.1, but cannot make a browser send these. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export function readPage(folder: string): Site['files'] {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new InputError('the page has not been built: run npm run build');
  }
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
  { method, url = '/', headers: { host = '' } }: IncomingMessage,
  site: Site,
): { status: number; body: Uint8Array | string; headers?: Record<string, string> } {
  if (!LOCAL_HOST.test(host)) return { status: 403, body: 'Open this at 127.0.0.1.\n' };
  if (method !== 'GET' && method !== 'HEAD') {
    return { status: 405, body: 'Not allowed.\n', headers: { Allow: 'GET, HEAD' } };
  }
  if (url === '/' && site.query !== '') {
    return { status: 302, body: '', headers: { Location: site.query } };
  }

  const path = pathOf(url);
  const body = site.files.get(path);
  if (!body) return { status: 404, body: 'Not found.\n' };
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
