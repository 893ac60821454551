/** The dialogs Keys and Share. */
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { checkedAddress, type LinkChoice } from '#shared/link.ts';
import type { Work } from '#ui/autosave/entry.ts';
import { copyButton, openDialog, segmented, type ButtonOptions } from '#ui/kit/controls.ts';
import { element, note, withNodes } from '#ui/kit/dom.ts';
import type { MountedView } from '#ui/opening/world-opener.ts';
import { addressOfNotices } from '#ui/shell/one-file.ts';
import type { KeyBinding } from '#ui/shell/view.ts';

const ARROWS: Partial<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

/** Lists a view's keys, and those of the page's that the view has not taken. */
export function showKeyList(mounted: MountedView | undefined, pageKeys: KeyBinding[]): void {
  const viewKeys = mounted?.view.keys ?? [];
  const taken = viewKeys.flatMap((binding) => (binding.when ? [] : binding.keys));
  const left = pageKeys.filter((binding) => !binding.keys.every((key) => taken.includes(key)));
  const link = { href: addressOfNotices(), target: '_blank' };
  const notices = element('a', link, say('keys.librariesLink'));
  openDialog(
    { title: message('keys.title'), wide: true },
    element(
      'div',
      { class: 'key-groups' },
      mounted && viewKeys.length > 0 && keyGroup(mounted.title, viewKeys),
      keyGroup(say('keys.everyWorld'), left),
    ),
    note(...withNodes(say('keys.libraries'), notices)),
  );
}

function keyGroup(title: string, bindings: readonly KeyBinding[]): HTMLElement {
  const rows = bindings.flatMap(({ keys, description }) => [
    element('dt', {}, sayMessage(description)),
    element('dd', {}, ...keys.map((key) => element('kbd', {}, keyCap(key)))),
  ]);
  return element('div', { class: 'stack' }, element('h3', {}, title), element('dl', {}, ...rows));
}

function keyCap(name: string): string {
  const key = name.replace(/^(Ctrl\+)?(Shift\+)?/, '');
  const modifiers = name.slice(0, name.length - key.length).replaceAll('+', ' ');
  if (key === ' ') return modifiers + say('keys.space');
  if (key === 'Escape') return modifiers + say('keys.escape');
  return modifiers + (ARROWS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}

/** Servers refuse a long query, and the title of a generated world is part of that. */
const LONGEST_TITLE = 200;
/** Otherwise it was opened from a disk or an app, and its address means nothing to others. */
const IS_ON_WEB = location.protocol.startsWith('http');
const IS_LOCAL = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);

/** A title that the page made up is left out, so that a link is the same in every language. */
export function showLinks(work: Work, choices: readonly LinkChoice[]): void {
  const title = !work.titleMessage && { title: work.title.slice(0, LONGEST_TITLE) };
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const description = element('p');
  const link = copyRow(say('share.link'), { label: say('share.copy'), look: 'primary' }, outcome);
  const html = copyRow(say('share.html'), { label: say('share.copyHtml') }, outcome);

  function choose(choice: LinkChoice): void {
    const named = { world: work.world, ...title, ...choice.parameters };
    const address = checkedAddress(named, choice.fragment);
    link.field.value = IS_ON_WEB ? new URL(address, location.href).href : address;
    if (IS_ON_WEB) html.field.value = frameFor(link.field.value);
    description.textContent = sayMessage(choice.summary);
    outcome.textContent = say('share.nothingUploaded');
  }
  const usual = choices.find((choice) => choice.isUsual) ?? choices[0];
  const chooser = segmented({
    label: say('share.start'),
    choices: choices.map((choice) => ({ label: sayMessage(choice.name), value: choice })),
    value: usual,
    onChange: choose,
  });
  choose(usual);

  openDialog(
    { title: message('share.title') },
    choices.length > 1 && chooser.element,
    link.element,
    description,
    IS_ON_WEB ? element('h3', {}, say('share.forPage')) : note(say('oneFile.share')),
    IS_ON_WEB && html.element,
    IS_LOCAL && note(say('share.local')),
    outcome,
  );
}

function frameFor(link: string): string {
  const address = new URL(link);
  address.search += '&embed&play';
  const frame = element('iframe', {
    src: address.href,
    title: say('page.product'),
    width: '100%',
    height: 400,
    loading: 'lazy',
    allow: 'cross-origin-isolated; fullscreen',
    // A phone held sideways must have some of the page around the frame left to swipe.
    style: 'border: 0; max-width: 640px; max-height: 80vh',
  });
  return frame.outerHTML;
}

function copyRow(
  name: string,
  look: ButtonOptions,
  outcome: HTMLElement,
): { element: HTMLElement; field: HTMLInputElement } {
  const field = element('input', { type: 'text', readonly: true, 'aria-label': name });
  return {
    element: element('div', { class: 'link-row' }, field, copyButton(look, field, outcome)),
    field,
  };
}
