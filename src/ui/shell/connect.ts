/** What the full page and an embedded one both join to their messages. */
import type { LogChange } from '#shared/protocol.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import { Connection } from '#ui/connection/connection.ts';
import { requestFrame } from '#ui/kit/index.ts';
import type { PageServices } from './mounted-view.ts';
import { restartOnDeath } from './worker-restart.ts';

/** Starts the simulation worker, and another whenever it dies. */
export async function connect(
  messages: Messages,
  onLogChange?: (change: LogChange) => void,
): Promise<Connection> {
  const connection: Connection = await Connection.start({
    onProgress: (label, fraction) => messages.progress(label, fraction),
    onFrame: requestFrame,
    onNotice: (message) => messages.notifyGenerally(message),
    onLogChange,
    onDeath: restartOnDeath(messages, () => connection.restart()),
  });
  return connection;
}

export function messageServices(
  messages: Messages,
): Pick<PageServices, 'alert' | 'clearAlert' | 'withdrawAlert' | 'notify'> {
  return {
    alert: (message) => messages.alert(message),
    clearAlert: () => messages.clearAlert(),
    withdrawAlert: (message) => messages.withdraw(message),
    notify: (message, offer) => messages.notify(message, offer),
  };
}
