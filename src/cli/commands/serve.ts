import { basename } from 'node:path';
import { say } from '#messages/say.ts';
import { MAX_JSON_BYTES } from '#shared/limits.ts';
import { STANDARD_INPUT, openInput, readInput } from '../conventions/input.ts';
import { wholeNumber } from '../conventions/options.ts';
import { DEFAULT_PORT, servePage, servedWorld, type ServedFile } from '../page-server.ts';
import type { RgbyCommand } from '../usage.ts';

export function define(command: RgbyCommand): void {
  command
    .description(say('serve.about'))
    .argument('[FILE]', say('serve.file'))
    .option('--port <N>', say('serve.port', DEFAULT_PORT), wholeNumber(0, 65535))
    .option('--no-open', say('serve.noOpen'))
    .examples('rgby serve scene.txt', 'rgby serve --port 8080 --no-open')
    .action((path: string | undefined, options: { port?: number; open: boolean }) =>
      servePage({ ...options, file: path === undefined ? undefined : servedFile(path) }),
    );
}

/** A JSON file is a roster, which is left to the page to check. */
function servedFile(path: string): ServedFile {
  if (path === STANDARD_INPUT) return servedWorld(openInput(path));
  const name = basename(path);
  if (/\.json$/i.test(name)) return { name, bytes: readInput(path, MAX_JSON_BYTES) };
  return servedWorld(openInput(path), name);
}
