/** The soak's half in the browser: it drives the real worker, and checks every frame that it reads. */
import type { Message } from '#messages/message.ts';
import type { CellCommand } from '#shared/cells/commands.ts';
import type { CellSetup } from '#shared/cells/types.ts';
import { hashBytes } from '#shared/hash.ts';
import { NO_WORLD, type Frame } from '#shared/protocol.ts';
import { Random } from '#shared/random.ts';
import { valueOf } from '#shared/result.ts';
import { Connection } from '#ui/connection/connection.ts';
import { journalOf } from '#ui/connection/journal.ts';

const EDIT_EVERY_MS = 50;
const EDITS_PER_SAVE = 100;

export interface Counts {
  frames: number;
  torn: number;
  edits: number;
  ticks: number;
  faults: string[];
}

export interface Soak {
  /** Opens a generated world, and leaves it running at full speed. */
  open(cells: number, seed: number): Promise<void>;
  editFor(durationMs: number): Promise<Counts>;
}

export async function startSoak(): Promise<Soak> {
  const counts: Counts = { frames: 0, torn: 0, edits: 0, ticks: 0, faults: [] };
  const onFault = (fault: Message): void => void counts.faults.push(JSON.stringify(fault));
  const connection = new Connection({
    onProgress: () => undefined,
    onNotice: onFault,
    onDeath: onFault,
  });
  await connection.ready;
  let worldId = NO_WORLD;
  const simulation = connection.simulation(() => worldId);
  const random = Random.fromSeed(1);
  let cellCount = 0;

  // A frame is torn if its bytes change at any time while the page holds it.
  let held: { frame: Frame; hash: number } | undefined;
  const watch = (): void => {
    if (held && hashBytes(held.frame.body) !== held.hash) counts.torn++;
    const frame = connection.latestFrame();
    if (frame && frame !== held?.frame) {
      held = { frame, hash: hashBytes(frame.body) };
      counts.frames++;
      counts.ticks = frame.status.tick;
    }
    requestAnimationFrame(watch);
  };
  watch();

  return {
    async open(cells, seed) {
      const setup: CellSetup = { from: 'recipe', recipe: { pattern: 'loom', seed, cells } };
      const journal = journalOf({ world: 'cells', setup });
      ({ worldId } = valueOf(await connection.prepare(journal)));
      valueOf(await connection.activate(worldId, journal));
      cellCount = cells;
      await simulation.setSpeed('full');
      await simulation.play();
    },
    async editFor(durationMs) {
      for (const endMs = performance.now() + durationMs; performance.now() < endMs;) {
        const command: CellCommand = { type: 'shiftColour', id: random.below(cellCount), steps: 1 };
        if ((await simulation.send(command)).ok) counts.edits++;
        if (counts.edits % EDITS_PER_SAVE === 0) await simulation.save();
        await new Promise((resolve) => setTimeout(resolve, EDIT_EVERY_MS));
      }
      return counts;
    },
  };
}
