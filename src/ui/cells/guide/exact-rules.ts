import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { openDialog } from '#ui/kit/controls.ts';
import { element, icon, note } from '#ui/kit/dom.ts';

const SAMPLE_SCENE = '10 2\n2\n1 1.5 0.5 5 y\n5 1.5 0.5 0 r\n2\n100 0\n0.1 0';
const SAMPLE_ANSWERS = '4.000 1.500 y\n1.067 1.500 y';

/** All that it takes to write a program that gives the same answers, for a reader who has only the page. */
export function openExactRules(rule: Rule): void {
  openDialog(
    { title: message('exact.open'), wide: true },
    element(
      'div',
      { class: 'cells-exact' },
      part('exact.input', 'exact.input.text', code(say('exact.input.code'))),
      part(
        'exact.output',
        'exact.output.text',
        note(say('exact.sample')),
        element(
          'div',
          { class: 'cells-sample' },
          code(SAMPLE_SCENE),
          icon('right'),
          code(SAMPLE_ANSWERS),
        ),
      ),
      part('exact.move', 'exact.move.text', code(say('exact.move.code'))),
      part('exact.recolour', 'exact.recolour.text', code(say('exact.recolour.code', rule))),
    ),
  );
}

function part(title: Label, text: Label, ...rest: HTMLElement[]): HTMLElement {
  const words = [element('h3', {}, say(title)), element('p', {}, say(text))];
  return element('div', { class: 'stack' }, ...words, ...rest);
}

function code(text: string): HTMLElement {
  return element('pre', {}, element('code', {}, text));
}
