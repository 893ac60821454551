import { Connection } from '#ui/connection/connection.ts';
import { journalOf } from '#ui/connection/journal.ts';

export * from './scenario.ts';

/** The real worker, pool and ring, behind the page's own connection. */
export async function startHost() {
  const connection = new Connection({
    onProgress: () => undefined,
    onNotice: () => undefined,
    onDeath: (cause) => reportError(new Error(JSON.stringify(cause))),
  });
  const { sharesMemory } = await connection.ready;
  let worldId;
  async function open(origin) {
    const prepared = await connection.prepare(journalOf(origin));
    if (!prepared.ok) return prepared;
    ({ worldId } = prepared.value);
    return connection.activate(worldId, journalOf(origin));
  }
  const simulation = {
    ...connection.simulation(() => worldId),
    create: (world, setup) => open({ world, setup }),
    load: (fileName, bytes) => open({ fileName, bytes }),
  };
  return { simulation, sharesMemory, frame: () => connection.latestFrame() };
}
