import { filetypemime } from 'magic-bytes.js';

const WHAT_OPENS =
  "This page opens a scene or its answers (text or CSV), an image, a battle's roster (.json), and a saved session (.rgby).";

/** Only signatures that the start of a scene could not be mistaken for. */
const KINDS: readonly [mimeType: RegExp, description: string][] = [
  [/^application\/pdf$/, 'a PDF document'],
  [/^video\/(mp4|webm|quicktime)$/, 'a video'],
  [/^application\/rtf$/, 'a formatted document (RTF)'],
  [/^application\/zip$/, 'a ZIP archive, or a workbook or document from an office program'],
  [/^application\/(gzip|x-7z-compressed|vnd\.rar|x-xz)$/, 'a compressed archive'],
];

const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;

const HEAD_BYTES = 2 ** 20;
/** A disk image, say, starts with this many zeros. */
const BLANK_BYTES = 1024;
const ROSTER_FIELDS = ['brothers', 'demons', 'field'];

/**
 * For a file that was refused: what it seems to be instead, if it is nothing that the page opens. A
 * reader's complaint about its first line would only mislead.
 */
export function describeForeignFile(name: string, bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  const verdict = judgeBySignature(head) ?? judgeByText(name, head);
  return verdict && `${name} ${verdict}. ${WHAT_OPENS}`;
}

/** The same for a file that no reader has seen yet, if it is certainly no text. */
export function describeBinaryFile(name: string, start: Uint8Array): string | undefined {
  const isBlank = start.subarray(0, BLANK_BYTES).every((byte) => byte === 0);
  const verdict = judgeBySignature(start) ?? (isBlank ? 'is not a text file' : undefined);
  return verdict && `${name} ${verdict}. ${WHAT_OPENS}`;
}

function judgeBySignature(head: Uint8Array): string | undefined {
  const mimeTypes = filetypemime(head);
  const kind = KINDS.find(([pattern]) => mimeTypes.some((type) => pattern.test(type)));
  return kind && `seems to be ${kind[1]}`;
}

function judgeByText(name: string, head: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(head).trim();
  // An empty file in UTF-16 is two bytes that are no UTF-8.
  if (/^\uFFFD{0,2}[\s\0]*$/.test(text) && head.length < HEAD_BYTES) return 'is empty';
  if (/^<(!doctype html|html|\?xml)/i.test(text)) return 'seems to be a web page or XML';
  if (IMAGE_NAME.test(name)) return 'is named as an image, but is damaged or holds none';

  const isNamedJson = /\.json$/i.test(name);
  const json = parseJson(text);
  if (json && !ROSTER_FIELDS.some((field) => field in json))
    return 'seems to be JSON, but no roster';
  if (isNamedJson) return undefined;
  if (json) return 'seems to be a roster, whose name must end in .json';

  const isText = !/[\0\uFFFD]/.test(text);
  const hasRow = /^[^\p{L}\n]{0,80}\p{Nd}/mu.test(text);
  return isText && !hasRow ? 'seems to be text with no scene in it' : undefined;
}

function parseJson(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
