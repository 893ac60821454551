/** WebKitGTK, through the few calls of WebDriver that the tests need. Its clients need Node 22. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { vi } from 'vitest';
import { findOnPath } from '../../scripts/find-chromium.js';

const PROGRAMS = ['xvfb-run', 'dbus-run-session', 'WebKitWebDriver'];
const PATIENCE_MS = 180_000;
/** Without a GPU, the compositor's thread draws with Mesa's software driver, and can crash in it. */
const NO_COMPOSITOR = { WEBKIT_DISABLE_COMPOSITING_MODE: '1' };

/** WebKitGTK crashes once in some thousands of visits. A test that crashes it twice fails. */
export const AGAIN_AFTER_A_CRASH = { count: 1, condition: /^WebKit crashed/ };

/** `env` is added to the browser's environment. */
export async function launchWebKit(env) {
  if (!PROGRAMS.every((program) => findOnPath([program]))) {
    throw new Error("Install WebKitGTK: Debian's webkit2gtk-driver, xvfb, xauth and dbus-x11.");
  }
  const driver = await startDriver(env);
  try {
    await vi.waitFor(() => driver.call('GET', 'status'), { timeout: 30_000, interval: 100 });
    const capabilities = { alwaysMatch: { timeouts: { script: PATIENCE_MS } } };
    const { sessionId } = await driver.call('POST', 'session', { capabilities });
    let crash;
    async function command(name, body) {
      if (crash) throw crash;
      try {
        return await driver.call('POST', `session/${sessionId}/${name}`, body);
      } catch (cause) {
        const hasWindow = await driver
          .call('GET', `session/${sessionId}/window`)
          .catch(() => false);
        if (hasWindow) throw cause;
        crash = new Error(`WebKit crashed. It last printed:\n${driver.lastOutput()}`, { cause });
        console.warn(crash.message);
        throw crash;
      }
    }
    return {
      goto: (url) => command('url', { url }),
      evaluate: (code, ...args) =>
        command('execute/sync', { script: `return (${code})(...arguments)`, args }),
      close: driver.stop,
    };
  } catch (error) {
    await driver.stop();
    throw error;
  }
}

async function startDriver(env) {
  const port = await freePort();
  const words = ['--auto-servernum', 'dbus-run-session', 'WebKitWebDriver', `--port=${port}`];
  // In a process group of its own, so that the display, the bus and the browser end with it.
  const group = spawn('xvfb-run', words, {
    detached: true,
    env: { ...process.env, LANG: 'en_US.UTF-8', ...NO_COMPOSITOR, ...env },
  });
  const ended = once(group, 'exit');
  let output = '';
  for (const stream of [group.stdout, group.stderr]) stream.on('data', (text) => (output += text));
  return {
    lastOutput: () => output.slice(-500),
    async call(method, path, body) {
      const address = `http://127.0.0.1:${port}/${path}`;
      const response = await fetch(address, { method, body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
      return value;
    },
    async stop() {
      if (group.exitCode === null) process.kill(-group.pid);
      await ended;
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
