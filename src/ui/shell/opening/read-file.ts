import { cutIntoBlocks } from '#shared/cells/files/text/blocks.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { isMeantAsSession, sessionLength } from '#shared/session/envelope.ts';
import { SLICE_BYTES } from '#ui/kit/slices.ts';
import { imageTypeOf } from './image-type.ts';

/**
 * Reads a slice at a time, because a large file that arrives whole holds up the page. Of a file that
 * cannot be opened it gives only the first slice, which is enough for saying why not.
 */
export async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(
      `${file.name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`,
    );
  }
  try {
    const start = await readSlice(file, 0);
    if (start.length === file.size || !mayOpen(file.name, start)) return start;
    const bytes = new Uint8Array(file.size);
    bytes.set(start);
    for (let offset = start.length; offset < file.size; offset += SLICE_BYTES) {
      bytes.set(await readSlice(file, offset), offset);
    }
    return bytes;
  } catch {
    throw new InputError(`${file.name} could not be read. It may be a folder, or have been moved.`);
  }
}

async function readSlice(file: File, offset: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await file.slice(offset, offset + SLICE_BYTES).arrayBuffer());
}

/** Whether a file starts like an image, a session or text. */
function mayOpen(name: string, start: Uint8Array): boolean {
  if (imageTypeOf(start) !== undefined) return true;
  try {
    if (isMeantAsSession(name, start)) sessionLength(name, start);
    else cutIntoBlocks(start, { allowsStrayNuls: true }).next();
    return true;
  } catch {
    return false;
  }
}

/** The file that `rgby serve FILE` offers beside the page. */
export async function fetchServedFile(name: string): Promise<File> {
  const response = await fetch(`./file/${encodeURIComponent(name)}`).catch(() => undefined);
  if (!response?.ok) throw new InputError(`The server does not have the file ${name}.`);
  return new File([await response.blob()], name);
}
