/**
 * What a file holds, going by its content: a pasted file has no telling name, and a pipe has none.
 * The page and the command both ask here, to route a file or to say why it does not open.
 */
import { filetypemime } from 'magic-bytes.js';
import { decodeText } from '#shared/decode-text.ts';
import { asResult } from '#shared/result.ts';
import { startsAsSession } from '#shared/session/signature.ts';
import { readAnswers } from './read-answers.ts';
import { sceneStart } from './read-scene.ts';
import { UNDECODED, type TextSource } from './text.ts';

/** A scene, answers, a roster or a session may still be faulty. Its reader says how. */
export type FileKind = 'scene' | 'answers' | 'roster' | 'session' | 'bitmap' | 'svg' | ForeignKind;

/** `blank` starts with zeros, as a disk image does. `prose` is text without a row of numbers. */
type ForeignKind = SignedKind | 'empty' | 'blank' | 'markup' | 'json' | 'prose' | 'unknown';

type SignedKind = 'pdf' | 'video' | 'rtf' | 'zip' | 'archive';

/** Only signatures that the start of a scene could not be mistaken for. */
const SIGNED: readonly [SignedKind, mimeType: RegExp][] = [
  ['pdf', /^application\/pdf$/],
  ['video', /^video\/(mp4|webm|quicktime)$/],
  ['rtf', /^application\/rtf$/],
  ['zip', /^application\/zip$/],
  ['archive', /^application\/(gzip|x-7z-compressed|vnd\.rar|x-xz)$/],
];

const HEAD_BYTES = 2 ** 20;
/** The page asks on its main thread, and a log is slow to read. An even number, for UTF-16. */
const SAMPLE_BYTES = 2 ** 17;
/** Comments and entities may hold a whole licence, or an image. */
const XML_PROLOG_BYTES = 2 ** 23;
const BLANK_BYTES = 1024;
const ROSTER_FIELDS = ['brothers', 'demons', 'field'];

/** One of the things that may stand before the first element of an XML file. */
const XML_PROLOG_PART = new RegExp(
  [
    /\s+/,
    /<\?.*?\?>/,
    /<!--.*?-->/,
    // A declaration, whose strings may hold markup. A doctype's own declarations are in brackets.
    /<!(?!--)[^"'>[]*(?:(?:"[^"]*"|'[^']*')[^"'>[]*)*[>[]/,
    /]\s*>/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsy',
);

/** The start of a file is enough. Given the `whole` too, it finds a scene below any preface. */
export function kindOfFile(bytes: Uint8Array, whole?: TextSource): FileKind {
  const head = bytes.subarray(0, HEAD_BYTES);
  if (startsAsSession(head)) return 'session';
  const mimeTypes = filetypemime(head);
  // A scene's title may begin like a short signature, such as BM, but text has no zero bytes.
  if (head.includes(0) && mimeTypes.some((type) => type.startsWith('image/'))) return 'bitmap';
  const signed = SIGNED.find(([, pattern]) => mimeTypes.some((type) => pattern.test(type)));
  if (signed) return signed[0];

  const text = decodeText(head).trim();
  if (head.length < HEAD_BYTES && /^[\s\0]*$/.test(text)) return 'empty';
  if (head.subarray(0, BLANK_BYTES).every((byte) => byte === 0)) return 'blank';
  if (text.startsWith('<') && isSvg(bytes)) return 'svg';
  if (/^<(!doctype html|html|\?xml)/i.test(text)) return 'markup';

  const json = parseObject(text);
  if (json && ROSTER_FIELDS.some((field) => field in json)) return 'roster';
  const kind = sceneOrAnswers(head.subarray(0, SAMPLE_BYTES), whole);
  if (kind ?? json) return kind ?? 'json';
  const hasRow = /^[^\p{L}\n]{0,80}\p{Nd}/mu.test(text);
  return hasRow || text.includes('\0') || text.includes(UNDECODED) ? 'unknown' : 'prose';
}

function sceneOrAnswers(sample: Uint8Array, whole?: TextSource): 'scene' | 'answers' | undefined {
  const start = sceneStart(whole ?? sample);
  if (start === 'cell') return 'scene';
  const read = asResult(() => readAnswers(sample));
  if (!read.ok) return start && 'scene';
  const { x, hasCellRow } = read.value;
  const readable = x.filter(Number.isFinite).length;
  // A program may print parts of its scene, but a scene's faulty row is no list of answers.
  const isList = readable >= 2 && 2 * readable > x.length;
  if (start === 'header' || hasCellRow ? isList : x.length > 0) return 'answers';
  return start && 'scene';
}

/** Markup whose first element is `svg`. */
function isSvg(bytes: Uint8Array): boolean {
  const text = decodeText(bytes.subarray(0, XML_PROLOG_BYTES));
  return /^<([\w.-]+:)?svg[\s/>]/i.test(text.replace(XML_PROLOG_PART, ''));
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
