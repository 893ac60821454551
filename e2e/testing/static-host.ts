import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PAGE = join(import.meta.dirname, '../../dist/page');
const FOLDER = '/course/rgby/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Serves the built page as the plainest host would: from a sub-path, uncached, not isolated. */
export async function startStaticHost() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://host');
    const name = pathname.slice(FOLDER.length) || 'index.html';
    const body =
      pathname.startsWith(FOLDER) && (await readFile(join(PAGE, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? 'text/plain';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, 'Cache-Control': 'no-store' });
    response.end(body || '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    address: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
