/** Finds a program's outputs among a user's files, and keeps those of two versions of it apart. */
import { unzipSync } from 'fflate';
import { message, type Message } from '#messages/message.ts';
import type { Outputs } from '#shared/cells/test-report.ts';
import { hashBytes } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES, MAX_OUTPUT_BYTES } from '#shared/limits.ts';
import { OUTPUT_ENDING, SCENE_ENDING } from '#shared/test-files.ts';

export interface Output {
  /** That of its scene, without the ending. */
  name: string;
  bytes: Uint8Array;
  /** Unknown for one from a zip. */
  writtenMs?: number;
}

/** No program that passes in time takes this long over one scene. */
const LONGEST_PAUSE_MS = 120_000;

/** Oldest first. Other files, such as scenes and sources, are passed over, but there must be an output. */
export async function findOutputs(files: readonly File[]): Promise<Output[]> {
  const found: Output[] = [];
  const seen = files.map(({ name }) => name);
  for (const file of files.toSorted((a, b) => a.lastModified - b.lastModified)) {
    if (/\.zip$/i.test(file.name)) found.push(...(await outputsInZip(file, seen)));
    else if (isOutput(file.name, file.size)) {
      found.push({
        name: sceneName(file.name),
        bytes: await bytesOf(file),
        writtenMs: file.lastModified,
      });
    }
  }
  if (found.length > 0) return found;
  if (seen.some((name) => name.endsWith(SCENE_ENDING)))
    throw new InputError(message('tester.onlyScenes'));
  throw new InputError(message('tester.noOutputs', seen[0], seen.length, OUTPUT_ENDING));
}

/** Adds the names of all that it holds to `seen`. */
async function outputsInZip(zip: File, seen: string[]): Promise<Output[]> {
  if (zip.size > MAX_FILE_BYTES)
    throw new InputError(message('file.overLimit', zip.name, MAX_FILE_BYTES / 2 ** 20));
  const bytes = await bytesOf(zip);
  try {
    const entries = unzipSync(bytes, {
      filter({ name, originalSize }) {
        seen.push(name);
        return isOutput(name, originalSize);
      },
    });
    return Object.entries(entries).map(([path, content]) => ({
      name: sceneName(path),
      bytes: content,
    }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(message('tester.badZip', zip.name));
  }
}

/** Refuses one that is too large. macOS keeps a file's attributes in a twin whose name starts with a dot. */
function isOutput(path: string, size: number): boolean {
  if (!path.endsWith(OUTPUT_ENDING) || sceneName(path).startsWith('.')) return false;
  if (size <= MAX_OUTPUT_BYTES) return true;
  throw new InputError(message('tester.tooLarge', path, MAX_OUTPUT_BYTES / 1e6));
}

function sceneName(path: string): string {
  return path.replace(/^.*[/\\]/, '').slice(0, -OUTPUT_ENDING.length);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(message('file.unreadable', file.name));
  }
}

/**
 * The outputs to judge. New ones replace all that are held, unless they bring one that is `awaited`,
 * and none differs from what is held.
 */
export function withOutputs(
  held: Outputs,
  awaited: readonly string[],
  found: readonly Output[],
): { outputs: Outputs; warnings: Message[] } {
  const outputs = new Map(found.map(({ name, bytes }) => [name, bytes]));
  const twin = found.find(({ name, bytes }) => !isSame(bytes, outputs.get(name)));
  const warnings = twin ? [message('tester.twoOutputs', twin.name + OUTPUT_ENDING)] : [];
  const agrees = found.every(({ name, bytes }) => !held.has(name) || isSame(bytes, held.get(name)));
  const kept = [...held].filter(([name]) => !outputs.has(name));
  if (agrees && kept.length > 0 && awaited.some((name) => outputs.has(name))) {
    return { outputs: new Map([...kept, ...outputs]), warnings };
  }
  if (agrees && kept.length === 0 && outputs.size === held.size)
    warnings.push(message('tester.unchanged'));
  return { outputs, warnings };
}

/** A warning, if the outputs were not written in one go. They come oldest first. */
export function pauseAmong(outputs: readonly Output[]): Message | undefined {
  const latest = new Map(outputs.map(({ name, writtenMs }) => [name, writtenMs]));
  const dated = [...latest].flatMap(([name, ms]) => (ms === undefined ? [] : { name, ms }));
  dated.sort((a, b) => a.ms - b.ms);
  const at = dated.findLastIndex(
    ({ ms }, each) => each > 0 && ms - dated[each - 1].ms > LONGEST_PAUSE_MS,
  );
  if (at < 0) return undefined;
  const [older, newer] = [dated[at - 1], dated[at]];
  const minutes = Math.round((newer.ms - older.ms) / 60_000);
  return message('tester.stale', older.name + OUTPUT_ENDING, newer.name + OUTPUT_ENDING, minutes);
}

function isSame(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && hashBytes(a) === hashBytes(b);
}
