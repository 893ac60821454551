/** Reading a file that the user gives the page, and saying what it is if nothing opens it. */
import { message, type Message } from '#messages/message.ts';
import { kindOfFile, type FileKind } from '#shared/cells/files/file-kind.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { isMeantAsSession, sessionLength } from '#shared/session/envelope.ts';
import { SLICE_BYTES } from '#ui/kit/browser.ts';

const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const BINARY_KINDS = ['pdf', 'video', 'rtf', 'zip', 'archive', 'blank'] as const;

/** Reads a slice at a time, because a large file that arrives whole holds up the page. */
export async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(message('file.overLimit', file.name, MAX_FILE_BYTES / 2 ** 20));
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
    throw new InputError(message('file.unreadable', file.name));
  }
}

/** Refuses a large file, before the rest is read, if its start shows that it cannot be opened. */
function checkStart(name: string, start: Uint8Array): void {
  const kind = kindOfFile(start);
  if (kind === 'bitmap' || kind === 'svg') return;
  const binary = BINARY_KINDS.find((each) => each === kind);
  if (isMeantAsSession(name, start)) sessionLength(name, start);
  else if (binary) throw new InputError(message('file.foreign', name, binary));
}

/**
 * For a file that was refused: what it seems to be, if that is nothing that the page opens under
 * this name. A reader's complaint about its first line would only mislead.
 */
export function describeForeign(name: string, kind: FileKind): Message | undefined {
  if (kind === 'session' || kind === 'bitmap' || kind === 'svg') return undefined;
  const isUnplaced = kind === 'unknown' || kind === 'prose';
  if (isUnplaced && IMAGE_NAME.test(name)) return message('file.foreign', name, 'damagedImage');
  if (kind === 'scene' || kind === 'answers' || kind === 'unknown') return undefined;
  const wasReadAsRoster = /\.json$/i.test(name) && (kind === 'roster' || kind === 'prose');
  return wasReadAsRoster ? undefined : message('file.foreign', name, kind);
}

/** The file that `rgby serve FILE` offers beside the page. */
export async function fetchServedFile(name: string): Promise<File> {
  const response = await fetch(`./file/${encodeURIComponent(name)}`).catch(() => undefined);
  if (!response?.ok) throw new InputError(message('file.notServed', name));
  return new File([await response.blob()], name);
}
