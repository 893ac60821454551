import { once } from 'node:events';
import type { Server } from 'node:net';
import { InputError } from '#shared/input-error.ts';
import { printNote } from '../conventions/print.ts';
import { asInputError, systemCode } from '../conventions/system-error.ts';

export const LOOPBACK = '127.0.0.1';

/** Browsers keep saved work by address, so the usual port stays the same: RGBY on a keypad. */
export const DEFAULT_PORT = 7429;

/** Hyper-V reserves ports a hundred at a time, and often several hundreds in a row. */
const LAST_SPARE_PORT = 9999;

const OBSTACLES: Partial<Record<string, string>> = {
  EADDRINUSE: 'is already in use, perhaps by another rgby serve',
  EACCES: 'is reserved by the system',
};

const ADVICE = 'Choose another port with --port (0 takes any free one)';

/** Listens on the given port, or else on the first free one from the default up. */
export async function listen(server: Server, port: number | undefined): Promise<void> {
  const obstacle = await tryListening(server, port ?? DEFAULT_PORT);
  if (obstacle === undefined) return;
  if (port !== undefined) throw new InputError(`port ${port} ${obstacle}. ${ADVICE}`);

  for (let spare = DEFAULT_PORT + 1; spare <= LAST_SPARE_PORT; spare++) {
    if (await tryListening(server, spare)) continue;
    printNote(`port ${DEFAULT_PORT} ${obstacle}, so this is on ${spare}`);
    return;
  }
  throw new InputError(`no port from ${DEFAULT_PORT} to ${LAST_SPARE_PORT} is free. ${ADVICE}`);
}

/** Returns why the port cannot be had, if another one might do. */
async function tryListening(server: Server, port: number): Promise<string | undefined> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return undefined;
  } catch (error) {
    const obstacle = OBSTACLES[systemCode(error) ?? ''];
    if (obstacle === undefined) throw asInputError(error, `listen on port ${port}`);
    return obstacle;
  }
}
