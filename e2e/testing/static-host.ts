import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PAGE = join(import.meta.dirname, '../../dist/page');
const TYPES = {
  '.html': 'text/html',
  '.json': 'application/json',
  '.png': 'image/png',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

/**
 * Serves the built page as the plainest host would: uncached, and with no headers but those given.
 * `files` holds the host's own by name, which are served from the same folder, before the page's.
 * An empty one hides the page's file of that name. While `isDown`, it cuts every connection.
 */
export async function startStaticHost({ folder = '/course/rgby/', headers = {} } = {}) {
  const files = new Map();
  const read = async (name) => files.get(name) ?? readFile(join(PAGE, name)).catch(() => null);
  const server = createServer(async (request, response) => {
    if (host.isDown) return void request.socket.destroy();
    const { pathname } = new URL(request.url, 'http://host');
    const name = pathname.slice(folder.length) || 'index.html';
    const body = pathname.startsWith(folder) && (await read(name));
    response.writeHead(body ? 200 : 404, {
      'Content-Type': TYPES[extname(name)] ?? 'text/plain',
      'Cache-Control': 'no-store',
      ...headers,
    });
    response.end(body || '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = {
    address: `http://127.0.0.1:${server.address().port}${folder}`,
    files,
    isDown: false,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
