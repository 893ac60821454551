import { basename } from 'node:path';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { MAX_JSON_BYTES } from '#shared/limits.ts';
import { isMeantAsSession, unseal } from '#shared/session/envelope.ts';
import {
  STANDARD_INPUT,
  openInput,
  readAndKeep,
  readInput,
  withStart,
  type Input,
} from '../conventions/input.ts';
import { readSessionBytes } from '../conventions/read-session.ts';

export interface ServedFile {
  /** The name that the page will show. */
  name: string;
  bytes: Uint8Array;
}

/** Rosters are left to the page to check. */
export function servedFile(path: string): ServedFile {
  if (/\.json$/i.test(path))
    return { name: basename(path), bytes: readInput(path, MAX_JSON_BYTES) };
  return servedWorld(openInput(path), path === STANDARD_INPUT ? undefined : basename(path));
}

/** A scene or a session is checked as it is read, so a fault is reported where the command was typed. */
export function servedWorld(input: Input, name = 'scene.txt'): ServedFile {
  const peeked = withStart(input);
  if (!isMeantAsSession(name, peeked.start))
    return { name, bytes: readAndKeep(peeked, readScene).bytes };
  const bytes = readSessionBytes(peeked);
  unseal(input.name, bytes);
  return { name, bytes };
}
