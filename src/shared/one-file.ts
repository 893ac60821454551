/**
 * A world inside the page's one-file build. It is data in elements that no browser runs:
 *
 *     <script id="rgby-world" type="application/json">its label</script>
 *     <script class="rgby-session" type="text/plain">a slice of its session, in gzip and base64</script>
 */
import { strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { hashBytes } from './hash.ts';

/** The build's name, beside `index.html`. */
export const ONE_FILE_NAME = 'one-file.html';
export const SCRIPT_ID = 'rgby-script';
export const NOTICES_ID = 'rgby-notices';
export const LABEL_ID = 'rgby-world';
export const SLICE_CLASS = 'rgby-session';

/** A stored format, but read only by the script that travels with it. */
export const LabelSchema = v.object({ world: v.string(), title: v.string(), hash: v.number() });

export interface ExportedWorld {
  world: string;
  title: string;
  session: Uint8Array<ArrayBuffer>;
}

/** The largest sessions are too long for one string. */
const SLICE_BYTES = 3 * 2 ** 18;

/** It overrules a web server that names another encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** The text of the file, in pieces. `page` is the one-file build. */
export async function writeOneFile(page: string, exported?: ExportedWorld): Promise<string[]> {
  const end = page.lastIndexOf('</body>');
  const elements = exported ? await elementsOf(exported) : [];
  return [BYTE_ORDER_MARK, page.slice(0, end), ...elements, page.slice(end)];
}

async function elementsOf({ world, title, session }: ExportedWorld): Promise<string[]> {
  const label = JSON.stringify({ world, title, hash: hashBytes(session) });
  const elements = [
    `<script id="${LABEL_ID}" type="application/json">${label.replaceAll('<', '\\u003c')}</script>\n`,
  ];
  const packed = await through(new CompressionStream('gzip'), [session]);
  for (let start = 0; start < packed.length; start += SLICE_BYTES) {
    const slice = btoa(strFromU8(packed.subarray(start, start + SLICE_BYTES), true));
    elements.push(`<script class="${SLICE_CLASS}" type="text/plain">${slice}</script>\n`);
  }
  return elements;
}

/** Takes the text of each slice. Rejects if any is missing or altered. */
export async function readSlices(slices: readonly string[]): Promise<Uint8Array<ArrayBuffer>> {
  const packed = slices.map((slice) => strToU8(atob(slice), true));
  return through(new DecompressionStream('gzip'), packed);
}

async function through(
  transform: GenericTransformStream,
  parts: BlobPart[],
): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Blob(parts).stream().pipeThrough<Uint8Array>(transform);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
