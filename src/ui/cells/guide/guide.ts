import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { BLUE, GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import {
  exampleOfRule1,
  exampleOfRule2,
  isSameRule,
  type RuleExample,
} from '#shared/cells/rule.ts';
import { colourName, type Rule } from '#shared/cells/scene.ts';
import { button, openDialog } from '#ui/kit/controls.ts';
import { element, note, svgElement, withNodes, type Child } from '#ui/kit/dom.ts';
import { usesTouch } from '#ui/kit/input.ts';
import { cell, colourCycle, headingList } from './colours.ts';
import { openExactRules } from './exact-rules.ts';

const SIGHT = { x: 50, y: 50, range: 44 };

/** More neighbours than this do not fit in the square, and are given as numbers. */
const MOST_DRAWN = 24;

/** The whole game in two lines, and a button for the guide. */
export function legend(onClick: () => void): HTMLElement {
  const more = button({ label: say('guide.open'), look: 'quiet', onClick });
  return element(
    'section',
    { class: 'row cells-legend', 'aria-label': say('guide.legend') },
    headingList(),
    element('div', {}, element('span', {}, say('guide.summary')), more),
  );
}

/** The whole game with its rule's numbers, for an audience that sees nothing else. */
export function ruleLegend(): { element: HTMLElement; set(rule: Rule): void } {
  const [first, second] = [element('p'), element('p')];
  const lines = element('div', { class: 'cells-rule-lines' }, first, second);
  let shown: Rule | undefined;
  return {
    element: element('div', {}, headingList(), colourCycle(), lines),
    set(rule) {
      if (shown && isSameRule(rule, shown)) return;
      shown = rule;
      first.textContent = say('fullScreen.rule1', rule.ownAtLeast, rule.ownOverPercent);
      second.textContent = say('fullScreen.rule2', rule.previousAtLeast, rule.previousUnderPercent);
    },
  };
}

/** A short illustrated account of a tick, in the numbers of the open world's rule. */
export function openGuide(rule: Rule, testerButton: HTMLElement): void {
  const [first, second] = ruleSentences((key) =>
    element('strong', {}, say('cellView.figure', rule[key])),
  );
  const steps = [
    step(say('guide.move'), movingFigure(), [say('guide.move.text', TICKS_PER_SECOND)]),
    step(say('guide.look'), seeingFigure(), [say('guide.look.text')], colourCycle()),
    ruleStep(1, first, exampleOfRule1(rule)),
    ruleStep(2, second, exampleOfRule2(rule)),
  ];
  openDialog(
    { title: message('guide.title'), wide: true },
    element('div', { class: 'cells-guide' }, ...steps),
    element(
      'div',
      { class: 'row' },
      button({ label: say('exact.open'), onClick: () => openExactRules(rule) }),
      testerButton,
      note(say('guide.next', usesTouch())),
    ),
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

function ruleStep(half: 1 | 2, sentence: Child[], example: RuleExample | undefined): HTMLElement {
  const [counts, becomes] = half === 1 ? [RED, GREEN] : [YELLOW, YELLOW];
  const drawing = example ? ruleFigure(example, counts, becomes) : figure();
  const caption = example
    ? say('guide.example', example, colourName(counts), colourName(becomes))
    : say('guide.neverApplies');
  return step(say('guide.rule', half), drawing, sentence, note(caption));
}

function step(title: string, drawing: Element, text: Child[], after?: HTMLElement): HTMLElement {
  const words = element('div', {}, element('h3', {}, title), element('p', {}, ...text), after);
  return element('div', {}, drawing, words);
}

/** Four moving cells, of which two have met. */
function movingFigure(): SVGElement {
  return figure(
    svgElement('path', { d: 'M20 88V44M140 12V56M40 50H52M120 50H108', class: 'trail' }),
    cell(RED, { x: 20, y: 28, radius: 12 }),
    cell(GREEN, { x: 140, y: 72, radius: 12 }),
    cell(YELLOW, { x: 68, y: 50, radius: 12 }),
    cell(BLUE, { x: 92, y: 50, radius: 12 }),
  );
}

/** A cell that sees three others, one of them only just, and misses two. */
function seeingFigure(): SVGElement {
  const unseen = [
    cell(GREEN, { x: 16, y: 70, radius: 8 }),
    cell(BLUE, { x: 144, y: 24, radius: 8 }),
  ];
  return figure(
    sightSquare({ x: 80, y: 50, range: 38 }),
    cell(RED, { x: 80, y: 50, radius: 11 }),
    cell(BLUE, { x: 58, y: 27, radius: 8 }),
    cell(RED, { x: 62, y: 73, radius: 8 }),
    cell(YELLOW, { x: 123, y: 66, radius: 8 }),
    svgElement('g', { opacity: 0.25 }, ...unseen),
  );
}

/** A red cell among `counted` of the colour that it `counts` and some blue ones, and what it `becomes`. */
function ruleFigure({ counted, seen }: RuleExample, counts: number, becomes: number): SVGElement {
  const radius = Math.min(8, 90 / seen);
  const neighbours =
    seen > MOST_DRAWN
      ? [tally(counts, counted, 22), seen > counted && tally(BLUE, seen - counted, 78)]
      : Array.from({ length: seen }, (_, at) => {
          const angle = 2 * Math.PI * (at / seen + 1 / 8);
          const [x, y] = [SIGHT.x + 32 * Math.sin(angle), SIGHT.y - 32 * Math.cos(angle)];
          return cell(at < counted ? counts : BLUE, { x, y, radius });
        });
  return figure(
    sightSquare(SIGHT),
    ...neighbours,
    cell(RED, { ...SIGHT, radius: 12 }),
    svgElement('path', { d: 'M103 50H123M118 45l5 5-5 5' }),
    cell(becomes, { x: 143, y: 50, radius: 12 }),
  );
}

function figure(...parts: (SVGElement | false)[]): SVGElement {
  const attributes = { class: 'cells-figure', viewBox: '0 0 160 100', 'aria-hidden': 'true' };
  return svgElement('svg', attributes, ...parts);
}

function tally(colour: number, count: number, y: number): SVGElement {
  const text = svgElement('text', { x: 27, y: y + 3.5 }, say('guide.tally', count));
  return svgElement('g', {}, cell(colour, { x: 17, y, radius: 7 }), text);
}

function sightSquare({ x, y, range }: typeof SIGHT): SVGElement {
  const side = 2 * range;
  return svgElement('rect', { x: x - range, y: y - range, width: side, height: side });
}
