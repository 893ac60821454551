import { basename } from 'node:path';
import { readScene } from '../../shared/cells/read-scene.ts';
import { isSessionFile } from '../../shared/session/format.ts';
import { STANDARD_INPUT, inputName } from '../conventions/input.ts';

/**
 * A user's file, under the name that the page will show. A scene is read here first, so that a
 * mistake in it is reported where the command was typed. Sessions and rosters are left to the page.
 */
export function servedFile(path: string, bytes: Uint8Array): { name: string; bytes: Uint8Array } {
  const isScene = !isSessionFile(bytes) && !/\.(rgby|json)$/i.test(path);
  if (isScene) readScene(bytes, { name: inputName(path) });
  return { name: path === STANDARD_INPUT ? 'scene.txt' : basename(path), bytes };
}
