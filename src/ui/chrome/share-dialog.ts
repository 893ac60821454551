import { button, element, openDialog } from '#ui/kit/index.ts';

export function showLink(link: string, description = 'The link holds the world itself.'): void {
  const field = element('input', { type: 'text', readonly: true, 'aria-label': 'Link address' });
  field.value = link;
  field.addEventListener('focus', () => field.select());
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  outcome.textContent = 'Nothing is uploaded.';

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = 'Copied to the clipboard.';
    } catch {
      field.focus();
      outcome.textContent = 'The browser keeps its clipboard closed: copy the selected text.';
    }
  }
  const copyButton = button({
    label: 'Copy',
    icon: 'copy',
    look: 'primary',
    onClick: () => void copy(),
  });
  openDialog(
    { title: 'Share' },
    element('div', { class: 'link-row' }, field, copyButton),
    element('p', {}, description),
    outcome,
  );
}
