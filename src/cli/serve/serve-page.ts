import { fileURLToPath } from 'node:url';
import openAddress from 'open';
import { print, printNote } from '../conventions/print.ts';
import { LOOPBACK, listen } from './listen.ts';
import { USER_FILE_FOLDER, createPageServer, readPage } from './page-server.ts';
import type { ServedFile } from './served-file.ts';

/** The build puts the page beside the folder of scripts. */
const PAGE_FOLDER = new URL('../page/', import.meta.url);

export interface ServeSettings {
  file?: ServedFile;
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
  await listen(server, port);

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
