import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { openDialog } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';

/** All that it takes to write a program that gives the same answers, for a reader who has only the page. */
export function openExactRules(rule: Rule): void {
  openDialog(
    { title: message('exact.open'), wide: true },
    element(
      'div',
      { class: 'cells-exact' },
      part('exact.input', 'exact.input.text', say('exact.input.code')),
      part('exact.output', 'exact.output.text', say('exact.output.code')),
      part('exact.move', 'exact.move.text', say('exact.move.code')),
      part('exact.recolour', 'exact.recolour.text', say('exact.recolour.code', rule)),
    ),
  );
}

function part(title: Label, text: Label, code: string): HTMLElement {
  const words = [element('h3', {}, say(title)), element('p', {}, say(text))];
  return element('div', { class: 'stack' }, ...words, element('pre', { tabindex: 0 }, code));
}
