/** What the user drops or pastes anywhere on the page. */
import { say } from '#messages/say.ts';
import { findLink, type LinkAddress } from '#shared/link.ts';
import { element, setText } from '#ui/kit/dom.ts';
import { TEXT_FIELDS } from '#ui/kit/input.ts';
import { filesInFolders } from '#ui/opening/dropped-files.ts';

export function watchDrops(onFiles: (files: File[], inFolders: File[]) => void): void {
  const sheet = element('div', { class: 'drop-sheet', hidden: true });
  document.body.append(sheet);

  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.some((type) => type === 'Files')) return;
    event.preventDefault();
    setText(sheet, say('open.drop'));
    sheet.hidden = false;
  });
  sheet.addEventListener('dragleave', () => (sheet.hidden = true));
  addEventListener('drop', (event) => {
    sheet.hidden = true;
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    void filesInFolders(event.dataTransfer).then((inFolders) => onFiles(files, inFolders));
  });
}

/** Takes a pasted link, file or text, unless the text is for a field. */
export function watchPastes(
  onFiles: (files: File[]) => void,
  onLink: (link: LinkAddress) => void,
): void {
  addEventListener('paste', ({ clipboardData, target, defaultPrevented }) => {
    if (!clipboardData || defaultPrevented) return;
    const text = clipboardData.getData('text/plain');
    if (text !== '' && target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const files = [...clipboardData.files];
    const link = files.length === 0 && findLink(text, location.origin + location.pathname);
    if (link) onLink(link);
    else if (files.length > 0) onFiles(files);
    else if (text.trim() !== '') onFiles([new File([text], say('open.pastedText'))]);
  });
}
