import type { Command } from 'commander';
import { readSession } from '#shared/session/format.ts';
import { replaySession, whereTheyPart, type ReplayedCheckpoint } from '#worker/runtime/replay.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { WORLDS } from '#worker/worlds.ts';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { openInput } from '../conventions/input.ts';
import { examples, jsonOption } from '../conventions/options.ts';
import { print, printJson, printWarning } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';
import { readSessionBytes } from '../conventions/read-session.ts';

export function define(command: Command): void {
  command
    .description('run a saved session again and check every stored hash')
    .argument('<FILE>', 'a .rgby file, as the page saves it')
    .addOption(jsonOption())
    .addHelpText('after', examples('rgby replay channel.rgby'))
    .action(replay);
}

function replay(path: string, { json }: { json?: boolean }): void {
  const session = readSession(path, readSessionBytes(openInput(path)));
  const progress = startTimedProgress('Replaying', { caveat: 'maySettle' });
  const checkpoints = replaySession(WORLDS, path, session, {
    pool: createNodePool(printWarning),
    progress: (_, fraction) => progress.update(fraction, 1),
    warn: printWarning,
  });
  progress.finish();

  const wrong = checkpoints.filter(({ hash, replayedHash }) => hash !== replayedHash);
  const parting = whereTheyPart(session, checkpoints);
  if (parting) process.exitCode = EXIT_DIFFERS;
  const { world, tick } = session;
  const edits = session.log.length;
  const total = checkpoints.length;
  if (json) {
    printJson({ world, tick, edits, total, wrong: wrong.length, ...parting });
    return;
  }
  print(`World: ${world}\nSaved at tick: ${tick}\nEdits: ${edits}\n`);
  for (const checkpoint of wrong) print(`${describeDifference(checkpoint)}\n`);
  print(`Hashes that match: ${total - wrong.length} of ${total}\n`);
  if (parting) {
    const { partsAfter, partsBy } = parting;
    print(
      `The file and the replay match at tick ${partsAfter}, and have parted by tick ${partsBy}.\n`,
    );
  }
}

function describeDifference({ tick, hash, replayedHash }: ReplayedCheckpoint): string {
  const replayed = replayedHash === null ? 'ended before it' : `gives ${inHex(replayedHash)}`;
  return `Tick ${tick} differs: the file has ${inHex(hash)}, and the replay ${replayed}`;
}

function inHex(hash: number): string {
  return hash.toString(16).padStart(8, '0');
}
