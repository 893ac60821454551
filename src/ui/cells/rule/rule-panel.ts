import { say, sayMessage } from '#messages/say.ts';
import {
  NAMED_RULES,
  NAMED_RULES_NEED_SEEN,
  RULE_KEYS,
  RULE_MAXIMA,
  isDefaultRule,
  isSameRule,
  namedRule,
  type NamedRule,
  type Surprise,
} from '#shared/cells/rule.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { button, foldedSection, setEnabled } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { numberField, selectField, type Field } from '#ui/kit/fields.ts';
import { Job } from '#ui/kit/job.ts';
import { Asked } from '#ui/shell/playback.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Editor } from '../edit/workbench.ts';
import { randomWorld } from '../gallery/new-worlds.ts';
import { colourCycle } from '../guide/figures.ts';
import { ruleSentences } from '../guide/guide.ts';
import type { Panel, Shown } from '../viewport/viewport.ts';
import './rule.css';
import { crowdingFor, sightNote, type SightNote } from './sight.ts';

/** The rule as two sentences with its numbers to change, and two ways to find another. */
export class RulePanel implements Panel {
  readonly element: HTMLDetailsElement;
  readonly #editor: Editor;
  readonly #fields = RULE_KEYS.map((key) => this.#numberField(key));
  readonly #names = selectField<NamedRule | undefined>({
    label: say('rulePanel.knownAs'),
    choices: [
      ...NAMED_RULES.map((value) => ({ value, label: say(`namedRule.${value.id}`) })),
      { value: undefined, label: say('rulePanel.noName') },
    ],
    value: undefined,
    onChange: (named) => void this.#change(named?.rule ?? this.#latest),
  });
  readonly #description = note();
  readonly #reset = button({
    label: say('rulePanel.reset'),
    onClick: () => void this.#change(DEFAULT_RULE),
  });
  readonly #sight: SightNote;
  readonly #surprise: SurpriseBox;
  readonly #asked = new Asked<Rule>();
  #shown: Rule = DEFAULT_RULE;

  constructor(shell: Shell<CellTypes>, editor: Editor) {
    this.#editor = editor;
    this.#sight = sightNote(shell);
    const openRandomWorld = (): Promise<boolean> =>
      shell.open(randomWorld(this.#latest, crowdingFor(this.#latest)));
    this.#surprise = surpriseBox(shell, (rule) => this.#change(rule), openRandomWorld);
    this.#names.control.lastElementChild?.setAttribute('disabled', '');
    const tryOut = button({
      label: say('rulePanel.tryOut'),
      look: 'quiet',
      icon: 'play',
      onClick: () => void openRandomWorld(),
    });
    const sentences = ruleSentences((key) => this.#fields[RULE_KEYS.indexOf(key)].control);
    const items = sentences.map((parts) => element('li', {}, ...parts));
    this.element = foldedSection(
      say('rulePanel.title'),
      element('ol', { class: 'cells-rule' }, ...items),
      element('div', { class: 'field muted' }, say('rulePanel.colourOrder'), colourCycle()),
      this.#names.element,
      this.#description,
      this.#sight.element,
      element('div', { class: 'row cells-rule-actions' }, this.#surprise.button, this.#reset),
      this.#surprise.element,
      tryOut,
    );
    this.element.addEventListener('toggle', () => this.#measureSight());
  }

  opened(): void {
    this.#sight.reset();
    this.#surprise.reset();
  }

  update({ readouts: { rule } }: Shown): void {
    // A rule that the user has chosen is not to be overwritten by a search, or described as its find.
    if (!isSameRule(rule, this.#shown) && !this.#surprise.hasFound(rule)) this.#surprise.reset();
    this.#shown = rule;
    this.#fill();
    this.#measureSight();
  }

  #measureSight(): void {
    if (this.element.open) this.#sight.measure();
  }

  /** The next field may be committed before a frame shows the last one's rule. */
  get #latest(): Rule {
    return this.#asked.value ?? this.#shown;
  }

  #fill(): void {
    this.#asked.noteFrame();
    const rule = this.#latest;
    RULE_KEYS.forEach((key, at) => this.#fields[at].set(rule[key]));
    const named = namedRule(rule);
    this.#names.set(named);
    setText(this.#description, named ? say(`namedRule.${named.id}.effect`) : '');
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
    if (!isTaken) this.#fill();
    return isTaken;
  }

  /** The sentence around it says what it is for, so its label is for screen readers alone. */
  #numberField(key: keyof Rule): Field<number | undefined> {
    const label = say(`rulePanel.${key}`);
    const field = numberField({
      label,
      min: 0,
      max: RULE_MAXIMA[key],
      onCommit: (value) => void this.#change({ ...this.#latest, [key]: value }),
    });
    field.control.ariaLabel = label;
    return field;
  }
}

interface SurpriseBox {
  button: HTMLElement;
  /** The search's progress, and how it ended. */
  element: HTMLElement;
  /** Ends any search, and forgets what the last one found. */
  reset(): void;
  hasFound(rule: Rule): boolean;
}

/** Surprise me: the search for a lively rule. Each callback resolves to whether it succeeded. */
function surpriseBox(
  shell: Shell<CellTypes>,
  useRule: (rule: Rule) => Promise<boolean>,
  openRandomWorld: () => Promise<boolean>,
): SurpriseBox {
  const job = new Job({ label: say('surprise.bar'), signal: shell.signal, onChange: showState });
  const start = button({ label: say('surprise.start'), once: true, onClick: () => void search() });
  const stop = button({ label: say('surprise.stop'), onClick: reset });
  const searching = element('div', { class: 'field' }, job.bar, stop);
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const offer = button({
    label: say('surprise.elsewhere'),
    once: true,
    onClick: () => void searchElsewhere(),
  });
  const box = element('div', { class: 'stack cells-surprise' }, searching, outcome, offer);
  let found: Rule | null = null;

  function showState(): void {
    if (box.contains(document.activeElement)) start.focus();
    searching.hidden = !job.isRunning;
    offer.hidden = true;
    setEnabled(start, !job.isRunning);
  }

  function reset(): void {
    job.cancel();
    showState();
    found = null;
    setText(outcome, '');
  }

  async function search(): Promise<void> {
    setText(outcome, say('surprise.trying'));
    const result = await job.run((context) =>
      shell.simulation.runJob('surprise', randomSeed(), context),
    );
    if (!result) return;
    reset();
    if (result.ok) await take(result.value);
    else setText(outcome, sayMessage(result.reason));
  }

  async function searchElsewhere(): Promise<void> {
    if (await openRandomWorld()) await search();
  }

  async function take({ rule, tried, cells, seen }: Surprise): Promise<void> {
    found = rule;
    if (!rule) {
      const seesTooFew = Math.round(seen) < NAMED_RULES_NEED_SEEN;
      setText(outcome, say('surprise.none', tried, cells, seesTooFew ? seen : undefined));
      offer.hidden = false;
    } else if (await useRule(rule)) {
      setText(outcome, say('surprise.found', tried, cells));
    }
  }

  showState();
  const hasFound = (rule: Rule): boolean => found !== null && isSameRule(rule, found);
  return { button: start, element: box, reset, hasFound };
}
