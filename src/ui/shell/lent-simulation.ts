import type { Simulation } from '#shared/protocol.ts';
import type { Result } from '#shared/world-types.ts';

const NOT_OPEN: Result<never> = { ok: false, reason: 'Another world is opening.' };

interface Loan {
  /** Whether the worker holds this view's world, and is not opening another. */
  isOpen: () => boolean;
  afterOpening: () => Promise<void>;
  hasEdits: () => boolean;
  onEdit: () => void;
}

/**
 * The simulation as one view sees it. While the worker holds another world, or is opening one,
 * the view's calls go nowhere: a command meant for cells must never reach a snake.
 */
export function lendSimulation(simulation: Simulation, loan: Loan): Simulation {
  const { isOpen, onEdit } = loan;
  let latestLens: unknown;
  /** The other world may fail to open, and then this one is still being watched. */
  async function staysOpen(): Promise<boolean> {
    await loan.afterOpening();
    return isOpen();
  }
  async function changeHistory(change: () => Promise<void>): Promise<void> {
    if (!isOpen()) return;
    const hadEdits = loan.hasEdits();
    await change();
    if (hadEdits) onEdit();
  }
  return {
    ...simulation,
    async look(lens) {
      latestLens = lens;
      if (isOpen() || (await staysOpen())) await simulation.look(latestLens);
    },
    ask: async (name, request) =>
      isOpen() || (await staysOpen()) ? simulation.ask(name, request) : NOT_OPEN,
    async send(command, options) {
      if (!isOpen()) return NOT_OPEN;
      const result = await simulation.send(command, options);
      if (result.ok) onEdit();
      return result;
    },
    undo: () => changeHistory(() => simulation.undo()),
    redo: () => changeHistory(() => simulation.redo()),
  };
}
