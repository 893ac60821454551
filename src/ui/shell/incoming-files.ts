import { findLink, type LinkAddress } from '#shared/link-address.ts';
import { TEXT_FIELDS, element } from '#ui/kit/index.ts';

/** Hands over whatever is dropped on the page, or pasted, unless that is text for a field. */
export function watchDropsAndPastes(
  onFiles: (files: File[]) => void,
  onLink: (address: LinkAddress) => void,
): void {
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
    const text = clipboardData.getData('text/plain');
    if (text !== '' && target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const files = [...clipboardData.files];
    const link = files.length === 0 && findLink(text, location.origin + location.pathname);
    if (link) onLink(link);
    else if (files.length > 0) onFiles(files);
    else if (text.trim() !== '') onFiles([new File([text], 'Pasted text')]);
  });
}
