import { element } from '#ui/kit/index.ts';

const LONGEST_STEM = 80;
/** Long enough for any browser to have begun reading the file. */
const ADDRESS_LIFETIME_MS = 60_000;

export function download(fileName: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

/** A file name that every system accepts, from a title that may itself be a file's name. */
export function fileNameFor(title: string, extension: string): string {
  const words = title.replace(/\.[a-z]{2,4}$/i, '').match(/([\p{L}\p{N}_]\p{M}*)+/gu) ?? ['world'];
  return `${words.join('-').slice(0, LONGEST_STEM)}.${extension}`;
}
