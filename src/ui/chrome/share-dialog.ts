import { sayMessage } from '#messages/say.ts';
import { checkedAddress, type LinkChoice } from '#shared/link-address.ts';
import { button, element, openDialog, segmented, type ButtonOptions } from '#ui/kit/index.ts';

/** Servers refuse a long query, and the title of a generated world is part of that. */
const LONGEST_TITLE = 200;
const UNCOPIED_NOTE = 'Nothing is uploaded.';
const IS_LOCAL = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
const LOCAL_NOTE =
  'This page runs on your own computer, so others cannot follow the link or see the frame. They ' +
  'can paste the link into their own copy. To publish it, put the page on a web server.';

export function showLinks(world: string, title: string, choices: readonly LinkChoice[]): void {
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const description = element('p');
  const link = copyRow('Link address', { label: 'Copy', look: 'primary' }, outcome);
  const html = copyRow('HTML to embed', { label: 'Copy HTML' }, outcome);

  function choose(choice: LinkChoice): void {
    const named = { world, title: title.slice(0, LONGEST_TITLE), ...choice.parameters };
    link.field.value = new URL(checkedAddress(named, choice.fragment), location.href).href;
    html.field.value = frameFor(link.field.value);
    description.textContent = sayMessage(choice.summary);
    outcome.textContent = UNCOPIED_NOTE;
  }
  const usual = choices.find((choice) => choice.isUsual) ?? choices[0];
  const chooser = segmented({
    label: 'Where the link starts',
    choices: choices.map((choice) => ({ label: sayMessage(choice.name), value: choice })),
    value: usual,
    onChange: choose,
  });
  choose(usual);

  openDialog(
    { title: 'Share' },
    choices.length > 1 && chooser.element,
    link.element,
    description,
    element('h3', {}, 'For a blog or a course page'),
    html.element,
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
    allow: 'cross-origin-isolated',
    // A phone held sideways must have some of the page round the frame left to swipe.
    style: 'border: 0; max-width: 640px; max-height: 80vh',
  });
  return frame.outerHTML;
}

function copyRow(
  name: string,
  look: Omit<ButtonOptions, 'onClick'>,
  outcome: HTMLElement,
): { element: HTMLElement; field: HTMLInputElement } {
  const field = element('input', { type: 'text', readonly: true, 'aria-label': name });
  field.addEventListener('focus', () => field.select());

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(field.value);
      outcome.textContent = 'Copied to the clipboard.';
    } catch {
      field.focus();
      outcome.textContent = 'The browser keeps its clipboard closed: copy the selected text.';
    }
  }
  const copyButton = button({ ...look, icon: 'copy', onClick: () => void copy() });
  return { element: element('div', { class: 'link-row' }, field, copyButton), field };
}
