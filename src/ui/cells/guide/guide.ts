import { GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import { exampleOfRule1, exampleOfRule2, type RuleExample } from '#shared/cells/rule-examples.ts';
import { COLOUR_NAMES, TICKS_PER_SECOND, type Rule } from '#shared/cells/scene.ts';
import { figure } from '#shared/counted.ts';
import { CLICK, element, openDialog, type Child } from '#ui/kit/index.ts';
import { ruleSentences } from '../rule/sentences.ts';
import { movingFigure, ruleFigure, seeingFigure } from './figures.ts';
import { colourCycle } from './legend.ts';

/** A short illustrated account of a tick, in the numbers of the open world's rule. */
export function openGuide(rule: Rule): void {
  const [first, second] = ruleSentences((key) => element('strong', {}, figure(rule[key])));
  const steps = [
    step(
      'Cells move',
      movingFigure(),
      paragraph(
        `Red goes up, green down, blue left and yellow right: one step a tick, ${TICKS_PER_SECOND} ` +
          'ticks a second. A cell waits while another, or a wall, is in its way.',
      ),
    ),
    step(
      'Cells look',
      seeingFigure(),
      paragraph(
        'Each sees the cells that touch a square round it. Two rules may then give it the next colour or the previous one:',
      ),
      colourCycle(),
    ),
    ruleStep('Rule 1', first, exampleOfRule1(rule), { counts: RED, becomes: GREEN }),
    ruleStep('Rule 2', second, exampleOfRule2(rule), { counts: YELLOW, becomes: YELLOW }),
  ];
  openDialog(
    { title: 'How Cell Life works', wide: true },
    element('div', { class: 'cells-guide' }, ...steps),
    element(
      'p',
      { class: 'muted' },
      `${CLICK} any cell to see why it acts. Change the numbers under Rule, in the side panel.`,
    ),
  );
}

function ruleStep(
  title: string,
  sentence: Child[],
  example: RuleExample | undefined,
  { counts, becomes }: { counts: number; becomes: number },
): HTMLElement {
  const caption = example
    ? `A red cell sees ${figure(example.counted)} ${COLOUR_NAMES[counts]} among ` +
      `${figure(example.seen)}, and turns ${COLOUR_NAMES[becomes]}.`
    : 'With these numbers it never applies.';
  return step(
    title,
    example ? ruleFigure(example, counts, becomes) : element('div', { class: 'cells-figure' }),
    paragraph(...sentence),
    element('p', { class: 'muted' }, caption),
  );
}

function step(title: string, drawing: Element, ...text: HTMLElement[]): HTMLElement {
  return element('div', {}, drawing, element('div', {}, element('h3', {}, title), ...text));
}

function paragraph(...parts: Child[]): HTMLElement {
  return element('p', {}, ...parts);
}
