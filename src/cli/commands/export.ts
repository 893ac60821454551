import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { readRoster } from '#shared/battle/roster-file.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { isDefaultRule } from '#shared/cells/rule.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_JSON_BYTES } from '#shared/limits.ts';
import { ONE_FILE_NAME, writeOneFile, type ExportedWorld } from '#shared/one-file.ts';
import type { Origin } from '#shared/protocol.ts';
import { isMeantAsSession } from '#shared/session/envelope.ts';
import { writeSession } from '#shared/session/format.ts';
import { sessionWithoutPast } from '#shared/session/session.ts';
import { complete } from '#shared/steps.ts';
import { openWorld } from '#worker/runtime/open-world.ts';
import { savedState } from '#worker/runtime/world.ts';
import { Pool } from '#worker/threads/pool.ts';
import { WORLDS } from '#worker/worlds.ts';
import { protectWorldAt } from '../cells/run-scene.ts';
import { STANDARD_INPUT, openInput, readAndKeep, withStart } from '../conventions/input.ts';
import { outOption, ruleOption } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';
import { printWarning } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { readSessionBytes } from '../conventions/read-session.ts';
import { PAGE_FOLDER } from '../page-server.ts';
import type { RgbyCommand } from '../usage.ts';

/** A roster opens on the same match for every reader. */
const ROSTER_SEED = 1;

interface Options {
  out: string;
  rule: Rule;
  title?: string;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('oneFile.about'))
    .argument('[FILE]', say('oneFile.file'))
    .addOption(outOption().makeOptionMandatory())
    .addOption(ruleOption())
    .option('--title <TEXT>', say('oneFile.title'))
    .examples('rgby export scene.txt --out world.html', 'rgby export --out rgby.html')
    .action(exportPage);
}

async function exportPage(path: string | undefined, { out, rule, title }: Options): Promise<void> {
  const page = new URL(ONE_FILE_NAME, PAGE_FOLDER);
  if (!existsSync(page)) throw new InputError(message('serve.notBuilt'));
  if (path === undefined && (title !== undefined || !isDefaultRule(rule))) {
    throw new InputError(message('oneFile.needsWorld', title === undefined ? '--rule' : '--title'));
  }

  let exported: ExportedWorld | undefined;
  if (path !== undefined) {
    const name = path === STANDARD_INPUT ? 'scene.txt' : basename(path);
    exported = { ...asSession(readOrigin(path, rule)), title: title?.trim() ? title : name };
  }
  await protectWorldAt(out);
  await writeOutput(complete(writeOneFile(readFileSync(page, 'utf8'), exported)), out);
}

/** Tells a session, a roster and a scene apart as the page does. */
function readOrigin(path: string, rule: Rule): Origin {
  const isJson = /\.json$/i.test(path);
  const input = withStart(openInput(path, isJson ? MAX_JSON_BYTES : undefined));
  const { name } = input;
  const isSession = isMeantAsSession(path, input.start);
  if ((isSession || isJson) && !isDefaultRule(rule)) {
    throw new InputError(message('oneFile.ruleIsForScenes', name));
  }
  if (isSession) return { fileName: name, bytes: readSessionBytes(input) };
  if (!isJson) {
    const { bytes } = readAndKeep(input, readScene);
    return { world: 'cells', setup: { from: 'file', name, bytes, rule } };
  }
  const roster = readRoster(Buffer.concat([...input.chunks]), name);
  return { world: 'battle', setup: { roster, seed: ROSTER_SEED } };
}

/** Opens the world as the page will, so that any fault is reported here. */
function asSession(origin: Origin): Omit<ExportedWorld, 'title'> {
  const progress = startProgress(message('progress.reading'));
  const { kind, world } = openWorld(WORLDS, origin, {
    pool: new Pool(),
    progress: (_, fraction) => progress.update(fraction, 1),
    warn: printWarning,
  });
  progress.finish();
  const session =
    'bytes' in origin
      ? origin.bytes
      : complete(writeSession(sessionWithoutPast(kind, savedState(kind, world), 0)));
  return { world: kind.name, session };
}
