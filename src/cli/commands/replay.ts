import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { readSession } from '#shared/session/format.ts';
import { replaySession, whereTheyPart } from '#worker/runtime/replay.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { WORLDS } from '#worker/worlds.ts';
import { openInput } from '../conventions/input.ts';
import { jsonOption } from '../conventions/options.ts';
import { EXIT_DIFFERS, printJson, printLines, printWarning } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';
import { readSessionBytes } from '../conventions/read-session.ts';
import type { RgbyCommand } from '../usage.ts';

export function define(command: RgbyCommand): void {
  command
    .description(say('replay.about'))
    .argument('<FILE>', say('replay.file'))
    .addOption(jsonOption())
    .examples('rgby replay channel.rgby')
    .action(replay);
}

function replay(path: string, { json }: { json?: boolean }): void {
  const session = readSession(path, readSessionBytes(openInput(path)));
  const progress = startTimedProgress(message('progress.replaying'), { caveat: 'maySettle' });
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
  printLines(message('replay.session', world, tick, edits));
  for (const { tick, hash, replayedHash } of wrong) {
    const replayed = replayedHash === null ? undefined : inHex(replayedHash);
    printLines(message('replay.differs', tick, inHex(hash), replayed));
  }
  printLines(message('replay.matches', total - wrong.length, total));
  if (parting) printLines(message('replay.parting', parting.partsAfter, parting.partsBy));
}

function inHex(hash: number): string {
  return hash.toString(16).padStart(8, '0');
}
