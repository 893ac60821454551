import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { SLICE_BYTES } from '#ui/kit/slices.ts';

/** Reads a slice at a time, because a large file that arrives whole holds up the page. */
export async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(
      `${file.name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`,
    );
  }
  try {
    const bytes = new Uint8Array(file.size);
    for (let offset = 0; offset < file.size; offset += SLICE_BYTES) {
      const slice = await file.slice(offset, offset + SLICE_BYTES).arrayBuffer();
      bytes.set(new Uint8Array(slice), offset);
    }
    return bytes;
  } catch {
    throw new InputError(`${file.name} could not be read. It may be a folder, or have been moved.`);
  }
}

/** The file that `rgby serve FILE` offers beside the page. */
export async function fetchServedFile(name: string): Promise<File> {
  const response = await fetch(`./file/${encodeURIComponent(name)}`).catch(() => undefined);
  if (!response?.ok) throw new InputError(`The server does not have the file ${name}.`);
  return new File([await response.blob()], name);
}
