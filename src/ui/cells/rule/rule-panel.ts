import { NAMED_RULES, namedRule, type NamedRule } from '#shared/cells/named-rules.ts';
import { RULE_KEYS, RULE_MAXIMA, isDefaultRule, isSameRule } from '#shared/cells/rule-numbers.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import {
  button,
  element,
  foldedSection,
  numberField,
  selectField,
  setAttribute,
  setEnabled,
  setText,
  type Field,
} from '#ui/kit/index.ts';
import { Asked } from '#ui/shell/asked.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Editor } from '../edit/editor.ts';
import { colourCycle } from '../guide/legend.ts';
import { randomWorld } from '../random-world.ts';
import './rule.css';
import { ruleSentences } from './sentences.ts';
import { crowdingFor } from './sight-needs.ts';
import { SightNote } from './sight-note.ts';
import { SurpriseBox } from './surprise-box.ts';

const LABELS: Record<keyof Rule, string> = {
  ownAtLeast: 'Own colour, at least',
  ownOverPercent: 'Own share over, %',
  previousAtLeast: 'Previous colour, at least',
  previousUnderPercent: 'Previous share under, %',
};

/** The rule as two sentences with its numbers to change, and two ways to find another. */
export class RulePanel {
  readonly element: HTMLDetailsElement;
  readonly #editor: Editor;
  readonly #fields = RULE_KEYS.map((key) => this.#numberField(key));
  readonly #names = selectField<NamedRule | undefined>({
    label: 'Known as',
    choices: [
      ...NAMED_RULES.map((value) => ({ value, label: value.name })),
      { value: undefined, label: 'No name' },
    ],
    value: undefined,
    onChange: (named) => void this.#change(named?.rule ?? this.#latest),
  });
  readonly #description = element('p', { class: 'muted' });
  readonly #reset = button({
    label: 'Use the standard rule',
    onClick: () => void this.#change(DEFAULT_RULE),
  });
  readonly #sight: SightNote;
  readonly #surprise: SurpriseBox;
  readonly #asked = new Asked<Rule>();
  #shown: Rule = DEFAULT_RULE;

  constructor(shell: Shell<CellTypes>, editor: Editor) {
    this.#editor = editor;
    this.#sight = new SightNote(shell);
    const openRandomWorld = (): Promise<boolean> =>
      shell.open(randomWorld({ rule: this.#latest, crowding: crowdingFor(this.#latest) }));
    this.#surprise = new SurpriseBox(shell, (rule) => this.#change(rule), openRandomWorld);
    this.#names.control.lastElementChild?.setAttribute('disabled', '');
    const tryOut = button({
      label: 'Watch it in a random world',
      look: 'quiet',
      icon: 'play',
      onClick: () => void openRandomWorld(),
    });
    const sentences = ruleSentences((key) => this.#fields[RULE_KEYS.indexOf(key)].element);
    this.element = foldedSection(
      'Rule',
      element(
        'ol',
        { class: 'cells-rule' },
        ...sentences.map((parts) => element('li', {}, ...parts)),
      ),
      element('div', { class: 'field muted' }, 'Colours in order', colourCycle()),
      this.#names.element,
      this.#description,
      this.#sight.element,
      element('div', { class: 'row cells-rule-actions' }, this.#surprise.button, this.#reset),
      this.#surprise.element,
      tryOut,
    );
    this.element.addEventListener('toggle', () => this.#measureSight());
  }

  /** Call as another world opens. */
  reset(): void {
    this.#sight.reset();
    this.#surprise.reset();
  }

  show(rule: Rule): void {
    if (!isSameRule(rule, this.#shown)) this.#surprise.noteRule(rule);
    this.#shown = rule;
    this.#asked.noteFrame();
    this.#fill(this.#latest);
    this.#measureSight();
  }

  #measureSight(): void {
    if (this.element.open) this.#sight.measure();
  }

  /** The next field may be committed before a frame shows the last one's rule. */
  get #latest(): Rule {
    return this.#asked.value ?? this.#shown;
  }

  #fill(rule: Rule): void {
    RULE_KEYS.forEach((key, at) => this.#fields[at].set(rule[key]));
    const named = namedRule(rule);
    this.#names.set(named);
    setText(this.#description, named ? `In a random world, ${named.effect}` : '');
    setAttribute(this.#description, 'hidden', !named);
    // A rule that has kept a copy of this world alive suits it, however few its cells see.
    this.#sight.setRule(this.#surprise.hasFound(rule) ? undefined : rule);
    setEnabled(this.#reset, !isDefaultRule(rule));
  }

  /** Resolves to whether the world now has this rule. */
  async #change(rule: Rule): Promise<boolean> {
    if (isSameRule(rule, this.#latest)) return true;
    const editing = this.#editor.edit({ type: 'setRule', rule }, []);
    await this.#asked.ask(rule, () => editing.then(() => undefined));
    const isTaken = await editing;
    // No frame follows a refusal.
    if (!isTaken) this.show(this.#shown);
    return isTaken;
  }

  /** The sentence round it says what it is for, so its label is for screen readers alone. */
  #numberField(key: keyof Rule): Field<number | undefined> {
    const field = numberField({
      label: LABELS[key],
      min: 0,
      max: RULE_MAXIMA[key],
      onCommit: (value) => void this.#change({ ...this.#latest, [key]: value }),
    });
    field.control.ariaLabel = LABELS[key];
    return { ...field, element: field.control };
  }
}
