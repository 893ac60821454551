import type { Result } from '#shared/world-types.ts';
import type { Messages } from '#ui/chrome/messages.ts';

/** A world that kills every worker it is given must not keep the page restarting for ever. */
const MOST_DEATHS = 4;
const WINDOW_MS = 30_000;

/** What to do when the simulation worker dies: bring the world back, and say how that went. */
export function reviver(
  messages: Messages,
  revive: () => Promise<Result<unknown>>,
): (reason: string) => void {
  let deathsMs: number[] = [];

  async function recover(reason: string): Promise<void> {
    const nowMs = performance.now();
    deathsMs = [...deathsMs.filter((atMs) => nowMs - atMs < WINDOW_MS), nowMs];
    const news = `The simulation worker stopped: ${reason.replace(/\.$/, '')}.`;
    const outcome: Result<unknown> =
      deathsMs.length > MOST_DEATHS
        ? { ok: false, reason: 'It keeps stopping.' }
        : await messages.during('Restoring the world', revive);
    messages.alert(
      outcome.ok
        ? `${news} The world has been restored with its edits, and is paused.`
        : `${news} ${outcome.reason} Reload the page to go back to the last autosave.`,
    );
  }
  return (reason) => void recover(reason);
}
