import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import { exampleOfRule1, exampleOfRule2, type RuleExample } from '#shared/cells/rule.ts';
import { TICKS_PER_SECOND, type Rule } from '#shared/cells/scene.ts';
import { button, openDialog } from '#ui/kit/controls.ts';
import { element, note, withNodes, type Child } from '#ui/kit/dom.ts';
import { usesTouch } from '#ui/kit/input.ts';
import {
  colourCycle,
  colourName,
  headingList,
  movingFigure,
  ruleFigure,
  seeingFigure,
} from './figures.ts';

/** The whole game in two lines, and a button for the guide. */
export function legend(onClick: () => void): HTMLElement {
  const more = button({ label: say('guide.open'), look: 'quiet', onClick });
  return element(
    'section',
    { class: 'cells-legend', 'aria-label': say('guide.legend') },
    headingList(),
    element('div', {}, element('span', {}, say('guide.summary')), more),
  );
}

/** A short illustrated account of a tick, in the numbers of the open world's rule. */
export function openGuide(rule: Rule): void {
  const [first, second] = ruleSentences((key) =>
    element('strong', {}, say('cellView.figure', rule[key])),
  );
  const steps = [
    step(say('guide.move'), movingFigure(), [say('guide.move.text', TICKS_PER_SECOND)]),
    step(say('guide.look'), seeingFigure(), [say('guide.look.text')], colourCycle()),
    ruleStep(1, first, exampleOfRule1(rule), { counts: RED, becomes: GREEN }),
    ruleStep(2, second, exampleOfRule2(rule), { counts: YELLOW, becomes: YELLOW }),
  ];
  openDialog(
    { title: message('guide.title'), wide: true },
    element('div', { class: 'cells-guide' }, ...steps),
    note(say('guide.next', usesTouch())),
  );
}

/** The two halves of the rule in words, with a node for each of its numbers. */
export function ruleSentences(nodeFor: (key: keyof Rule) => Node): [Child[], Child[]] {
  const percent = (key: keyof Rule): Node =>
    element('span', { class: 'cells-percent' }, nodeFor(key), '%');
  return [
    withNodes(say('guide.rule1'), nodeFor('ownAtLeast'), percent('ownOverPercent')),
    withNodes(say('guide.rule2'), nodeFor('previousAtLeast'), percent('previousUnderPercent')),
  ];
}

function ruleStep(
  half: number,
  sentence: Child[],
  example: RuleExample | undefined,
  { counts, becomes }: { counts: number; becomes: number },
): HTMLElement {
  const drawing = example
    ? ruleFigure(example, counts, becomes)
    : element('div', { class: 'cells-figure' });
  const caption = example
    ? say('guide.example', example, colourName(counts), colourName(becomes))
    : say('guide.neverApplies');
  return step(say('guide.rule', half), drawing, sentence, note(caption));
}

function step(title: string, drawing: Element, text: Child[], after?: HTMLElement): HTMLElement {
  const words = element('div', {}, element('h3', {}, title), element('p', {}, ...text), after);
  return element('div', {}, drawing, words);
}
