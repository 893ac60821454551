import { button, element, openDialog, type ButtonOptions } from '#ui/kit/index.ts';

const IS_LOCAL = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
const LOCAL_NOTE =
  'This page runs on your own computer, so others cannot follow the link or see the frame. They ' +
  'can paste the link into their own copy. To publish it, put the page on a web server.';

export function showLink(link: string, description = 'The link holds the world itself.'): void {
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' }, 'Nothing is uploaded.');
  openDialog(
    { title: 'Share' },
    copyRow('Link address', link, { label: 'Copy', look: 'primary' }, outcome),
    element('p', {}, description),
    element('h3', {}, 'For a blog or a course page'),
    copyRow('HTML to embed', frameFor(link), { label: 'Copy HTML' }, outcome),
    IS_LOCAL && element('p', { class: 'muted' }, LOCAL_NOTE),
    outcome,
  );
}

function frameFor(link: string): string {
  const address = new URL(link);
  address.search += '&embed&play';
  const frame = element('iframe', {
    src: address.href,
    title: 'RGBY Cell Life',
    width: '100%',
    height: 400,
    loading: 'lazy',
    // A phone held sideways must have some of the page round the frame left to swipe.
    style: 'border: 0; max-width: 640px; max-height: 80vh',
  });
  return frame.outerHTML;
}

function copyRow(
  name: string,
  text: string,
  look: Omit<ButtonOptions, 'onClick'>,
  outcome: HTMLElement,
): HTMLElement {
  const field = element('input', { type: 'text', readonly: true, 'aria-label': name });
  field.value = text;
  field.addEventListener('focus', () => field.select());

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = 'Copied to the clipboard.';
    } catch {
      field.focus();
      outcome.textContent = 'The browser keeps its clipboard closed: copy the selected text.';
    }
  }
  const copyButton = button({ ...look, icon: 'copy', onClick: () => void copy() });
  return element('div', { class: 'link-row' }, field, copyButton);
}
