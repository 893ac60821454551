import { connect } from '#ui/connection/connection.ts';

export * from './scenario.ts';

/** The real worker, pool and ring, behind the page's own connection. */
export async function startHost() {
  const connection = await connect({
    onProgress: () => undefined,
    onNotice: () => undefined,
    onDeath: (reason) => reportError(new Error(reason)),
  });
  const { simulation, sharesMemory } = connection;
  return { simulation, sharesMemory, frame: () => connection.read().frame };
}
