/**
 * A world inside the page's one-file build. It is data in elements that no browser runs:
 *
 *     <script id="rgby-world" type="application/json">its label</script>
 *     <script class="rgby-session" type="text/plain">a slice of its session, in gzip and base64</script>
 */
import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { hashInSteps } from './hash.ts';
import { joinBytes } from './join-bytes.ts';
import type { Steps } from './steps.ts';

/** The build's name, beside `index.html`. */
export const ONE_FILE_NAME = 'one-file.html';
export const SCRIPT_ID = 'rgby-script';
export const NOTICES_ID = 'rgby-notices';
export const LABEL_ID = 'rgby-world';
export const SLICE_CLASS = 'rgby-session';

/** It is read only by the script that travels with it. */
export const LabelSchema = v.object({
  world: v.string(),
  title: v.string(),
  /** The title as a message, if the page made it up, so that each reader has it in their language. */
  titleMessage: v.optional(v.unknown()),
  /** Of the session. */
  hash: v.number(),
});

export interface ExportedWorld extends Omit<v.InferOutput<typeof LabelSchema>, 'hash'> {
  session: Uint8Array;
}

/** A slice packs in about a frame. The largest sessions are also too long for one string. */
const SLICE_BYTES = 2 ** 18;
/** Sessions are mostly coordinates, which harder work would hardly shrink. */
const PACKING = { level: 1, mtime: 0 } as const;

/** It overrules a web server that names another encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** The text of the file, in pieces. `page` is the one-file build. */
export function* writeOneFile(page: string, exported?: ExportedWorld): Steps<string[]> {
  const end = page.lastIndexOf('</body>');
  const elements = exported ? yield* elementsOf(exported) : [];
  return [BYTE_ORDER_MARK, page.slice(0, end), ...elements, page.slice(end)];
}

function* elementsOf({ session, ...described }: ExportedWorld): Steps<string[]> {
  const label = JSON.stringify({ ...described, hash: yield* hashInSteps(session) });
  const elements = [
    `<script id="${LABEL_ID}" type="application/json">${label.replaceAll('<', '\\u003c')}</script>\n`,
  ];
  for (let start = 0; start < session.length; start += SLICE_BYTES) {
    const packed = gzipSync(session.subarray(start, start + SLICE_BYTES), PACKING);
    const text = btoa(strFromU8(packed, true));
    elements.push(`<script class="${SLICE_CLASS}" type="text/plain">${text}</script>\n`);
    yield;
  }
  return elements;
}

/** Takes the text of each slice, and the label's hash. Throws if the file is cut off or altered. */
export function* readSlices(slices: readonly string[], hash: number): Steps<Uint8Array> {
  const parts: Uint8Array[] = [];
  for (const slice of slices) {
    parts.push(gunzipSync(strToU8(atob(slice), true), { out: new Uint8Array(SLICE_BYTES) }));
    yield;
  }
  const session = joinBytes(parts);
  if ((yield* hashInSteps(session)) !== hash) throw new Error('The slices do not match the label.');
  return session;
}
