import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { printNote } from './conventions/print.ts';
import { listen } from './page-server.ts';

vi.mock('./conventions/print.ts');

/** Stands in for a server on a machine where Hyper-V has reserved three hundred ports. */
function serverAmongReservedPorts() {
  const server = new EventEmitter();
  server.listen = (port) => {
    const refusal = Object.assign(new Error('refused'), { syscall: 'listen', code: 'EACCES' });
    const isReserved = port >= 7400 && port < 7700;
    if (!isReserved) server.port = port;
    process.nextTick(() => server.emit(isReserved ? 'error' : 'listening', refusal));
    return server;
  };
  return server;
}

test('reserved ports are passed over, with a note', async () => {
  const server = serverAmongReservedPorts();
  await listen(server, undefined);
  expect(server.port).toBe(7700);
  expect(printNote.mock.calls.flat().map(sayMessage)).toEqual([
    'port 7429 is reserved by the system, so this is on 7700',
  ]);
});

test('a reserved port that was asked for is refused, with a way out', async () => {
  await expect(listen(serverAmongReservedPorts(), 7500)).rejects.toThrow(/reserved.*--port/);
});
