import { basename } from 'node:path';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { isMeantAsSession, unseal } from '#shared/session/envelope.ts';
import { STANDARD_INPUT, inputName } from '../conventions/input.ts';

/**
 * A user's file, under the name that the page will show. A scene or a session is checked here
 * first, so that a fault in it is reported where the command was typed. Rosters are left to the page.
 */
export function servedFile(path: string, bytes: Uint8Array): { name: string; bytes: Uint8Array } {
  if (isMeantAsSession(path, bytes)) unseal(inputName(path), bytes);
  else if (!/\.json$/i.test(path)) readScene(bytes, { name: inputName(path) });
  return { name: path === STANDARD_INPUT ? 'scene.txt' : basename(path), bytes };
}
