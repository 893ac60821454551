import { sayMessage } from '#messages/say.ts';
import type { Result } from '#shared/result.ts';
import type { Messages } from '#ui/chrome/messages.ts';

/** A world that kills every worker it is given must not keep the page restarting for ever. */
const MOST_DEATHS = 4;
const WINDOW_MS = 30_000;

/** What to do when the simulation worker dies: bring the world back, and say how that went. */
export function restartOnDeath(
  messages: Messages,
  restart: () => Promise<Result>,
): (reason: string) => void {
  let deathsMs: number[] = [];

  async function recover(reason: string): Promise<void> {
    const nowMs = performance.now();
    deathsMs = [...deathsMs.filter((atMs) => nowMs - atMs < WINDOW_MS), nowMs];
    const report = `The simulation worker stopped: ${reason.replace(/\.$/, '')}.`;
    const outcome: Result =
      deathsMs.length > MOST_DEATHS
        ? { ok: false, reason: 'It keeps stopping.' }
        : await messages.during('Restoring the world', restart);
    const news = outcome.ok
      ? `${report} The world has been restored with its edits, and is paused.`
      : `${report} ${sayMessage(outcome.reason)} Reload the page to go back to the last autosave.`;
    messages.alert(news, { lastsWhilePaused: true });
  }
  return (reason) => void recover(reason);
}
