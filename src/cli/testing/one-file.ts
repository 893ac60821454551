import { gunzipSync } from 'node:zlib';

/** The label's fields and the session in an exported page, read without the page's own code. */
export function worldIn(html) {
  const elements = html.matchAll(/^<script \w+="rgby-(?:world|session)".*?>(.*)<\/script>$/gm);
  const [label, ...slices] = Array.from(elements, ([, text]) => text);
  if (!label) return {};
  const session = Buffer.concat(slices.map((slice) => gunzipSync(Buffer.from(slice, 'base64'))));
  return { ...JSON.parse(label), session };
}
