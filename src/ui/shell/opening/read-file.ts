import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { isMeantAsSession, sessionLength } from '#shared/session/envelope.ts';
import { SLICE_BYTES } from '#ui/kit/slices.ts';
import { describeBinaryFile } from './foreign-file.ts';
import { imageTypeOf } from './image-type.ts';

/** Reads a slice at a time, because a large file that arrives whole holds up the page. */
export async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(
      `${file.name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`,
    );
  }
  const start = await readSlice(file, 0);
  if (start.length === file.size) return start;
  checkStart(file.name, start);
  const bytes = new Uint8Array(file.size);
  bytes.set(start);
  for (let offset = SLICE_BYTES; offset < file.size; offset += SLICE_BYTES) {
    bytes.set(await readSlice(file, offset), offset);
  }
  return bytes;
}

async function readSlice(file: File, offset: number): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await file.slice(offset, offset + SLICE_BYTES).arrayBuffer());
  } catch {
    throw new InputError(`${file.name} could not be read. It may be a folder, or have been moved.`);
  }
}

/** Refuses a large file, before the rest is read, if its start shows that it cannot be opened. */
function checkStart(name: string, start: Uint8Array): void {
  if (imageTypeOf(start) !== undefined) return;
  if (isMeantAsSession(name, start)) {
    sessionLength(name, start);
    return;
  }
  const refusal = describeBinaryFile(name, start);
  if (refusal !== undefined) throw new InputError(refusal);
}

/** The file that `rgby serve FILE` offers beside the page. */
export async function fetchServedFile(name: string): Promise<File> {
  const response = await fetch(`./file/${encodeURIComponent(name)}`).catch(() => undefined);
  if (!response?.ok) throw new InputError(`The server does not have the file ${name}.`);
  return new File([await response.blob()], name);
}
