import { once } from 'node:events';
import type { Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import openAddress from 'open';
import { InputError } from '#shared/input-error.ts';
import { print, printNote } from '../conventions/print.ts';
import { asInputError, systemCode } from '../conventions/system-error.ts';
import { USER_FILE_FOLDER, createPageServer, readPage } from './page-server.ts';

/** Browsers keep saved work by address, so the usual port stays the same: RGBY on a keypad. */
export const DEFAULT_PORT = 7429;

const SPARE_PORTS = 20;
const LOOPBACK = '127.0.0.1';

/** The build puts the page beside the folder of scripts. */
const PAGE_FOLDER = new URL('../page/', import.meta.url);

export interface ServeSettings {
  file?: { name: string; bytes: Uint8Array };
  /** Further parameters for the page's address. */
  parameters?: Record<string, string>;
  port?: number;
  open: boolean;
}

/** Starts the server, which runs until the process is stopped, and prints its address. */
export async function servePage({ file, parameters, port, open }: ServeSettings): Promise<void> {
  const files = readPage(fileURLToPath(PAGE_FOLDER));
  if (file) files.set(USER_FILE_FOLDER + file.name, file.bytes);
  const search = new URLSearchParams({ ...(file && { file: file.name }), ...parameters });
  const query = search.size > 0 ? `?${search.toString()}` : '';

  const server = createPageServer({ files, query });
  if (port === undefined) await listenNearDefault(server);
  else if (!(await tryListening(server, port))) throw busy(`port ${port} is`);

  const bound = server.address();
  if (typeof bound !== 'object' || !bound) throw new TypeError('The server has no port');
  const address = `http://${LOOPBACK}:${bound.port}/${query}`;
  print(`${address}\n`);
  printNote('serving the page at that address; Ctrl-C stops it');

  const name = process.env.BROWSER;
  if (!open || name === 'none') return;
  await openAddress(address, name ? { app: { name } } : {}).catch(() =>
    printNote('no browser could be started; open the address yourself'),
  );
}

async function listenNearDefault(server: Server): Promise<void> {
  const lastPort = DEFAULT_PORT + SPARE_PORTS;
  for (let port = DEFAULT_PORT; port <= lastPort; port++) {
    if (!(await tryListening(server, port))) continue;
    if (port !== DEFAULT_PORT) printNote(`port ${DEFAULT_PORT} is in use, so this is on ${port}`);
    return;
  }
  throw busy(`ports ${DEFAULT_PORT} to ${lastPort} are`);
}

/** Returns false if the port is taken. */
async function tryListening(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return true;
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return false;
    throw asInputError(error, `listen on port ${port}`);
  }
}

function busy(subject: string): InputError {
  return new InputError(
    `${subject} already in use, perhaps by another rgby serve. ` +
      'Stop that program, or choose another port with --port (0 takes any free one)',
  );
}
