import type { Rule } from '#shared/cells/scene.ts';
import { element, type Child } from '#ui/kit/index.ts';

/** The two halves of the rule in words, round whatever stands for each of its numbers. */
export function ruleSentences(slot: (key: keyof Rule) => Node): [Child[], Child[]] {
  const percent = (key: keyof Rule): Node =>
    element('span', { class: 'cells-percent' }, slot(key), '%');
  return [
    [
      'If a cell sees at least ',
      slot('ownAtLeast'),
      ' of its own colour, and they are over ',
      percent('ownOverPercent'),
      ' of all it sees, it takes the next colour.',
    ],
    [
      'Otherwise, if it sees at least ',
      slot('previousAtLeast'),
      ' of the previous colour, and they are under ',
      percent('previousUnderPercent'),
      ' of all it sees, it takes that colour.',
    ],
  ];
}
