import { RULE_KEYS, RULE_MAXIMA, isDefaultRule, isSameRule } from '#shared/cells/rule-numbers.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import { button, element, foldedSection, numberField, setEnabled } from '#ui/kit/index.ts';
import type { Editor } from '../edit/editor.ts';

const LABELS: Record<keyof Rule, string> = {
  ownAtLeast: 'Own colour, at least',
  ownOverPercent: 'Own share over, %',
  previousAtLeast: 'Previous colour, at least',
  previousUnderPercent: 'Previous share under, %',
};

export function rulePanel(editor: Editor): { element: HTMLElement; show(rule: Rule): void } {
  let current: Rule = DEFAULT_RULE;
  let shown: Rule | undefined;

  async function change(rule: Rule): Promise<void> {
    if (isSameRule(rule, current)) return;
    // Remembered at once, because the next field may be committed before a frame shows this change.
    current = rule;
    if (!(await editor.edit({ type: 'setRule', rule }, []))) current = shown ?? DEFAULT_RULE;
  }

  const fields = RULE_KEYS.map((key) =>
    numberField({
      label: LABELS[key],
      min: 0,
      max: RULE_MAXIMA[key],
      onCommit: (value) => void change({ ...current, [key]: value }),
    }),
  );
  const reset = button({
    label: 'Use the standard rule',
    onClick: () => void change(DEFAULT_RULE),
  });
  const [ownCount, ownShare, previousCount, previousShare] = fields.map((field) => field.element);

  return {
    element: foldedSection(
      'Rule',
      element('p', {}, 'A cell takes the next colour (red, green, blue, yellow) when it sees:'),
      ownCount,
      ownShare,
      element('p', {}, 'Otherwise it takes the previous colour when it sees:'),
      previousCount,
      previousShare,
      reset,
    ),
    show(rule) {
      if (shown && isSameRule(rule, shown)) return;
      current = shown = rule;
      RULE_KEYS.forEach((key, at) => fields[at].set(rule[key]));
      setEnabled(reset, !isDefaultRule(rule));
    },
  };
}
