import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { element } from '#ui/kit/index.ts';
import { SLICE_BYTES } from '#ui/kit/slices.ts';

/** Hands over whatever is dropped on the page, or pasted outside a field. */
export function watchDropsAndPastes(onFiles: (files: File[]) => void): void {
  const sheet = element('div', { class: 'drop-sheet', hidden: true }, 'Drop to open');
  document.body.append(sheet);

  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    sheet.hidden = false;
  });
  sheet.addEventListener('dragleave', () => (sheet.hidden = true));
  addEventListener('drop', (event) => {
    sheet.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });

  addEventListener('paste', (event) => {
    const { clipboardData, target } = event;
    if (!clipboardData || event.defaultPrevented) return;
    if (target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const text = clipboardData.getData('text/plain');
    if (clipboardData.files.length > 0) onFiles([...clipboardData.files]);
    else if (text.trim() !== '') onFiles([new File([text], 'Pasted text')]);
  });
}

const TEXT_FIELDS = 'input[type=text], input[type=number], textarea';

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
